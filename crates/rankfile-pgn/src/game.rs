use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

use rankfile::chess::variant::VariantPosition;

use crate::diagnostic::Details;
use crate::frame::Frame;
use crate::replay::{self, start};
use crate::syntax::characters::{count_columns, from_windows_1252, is_no_accident};
use crate::syntax::tag_pair::{self, Oddity, TagSpan};
use crate::syntax::{ascii, lines};
use crate::{Batch, Code, Diagnostic, GameResult, MainLine, ReadOptions, Tree, Visitor};

/// One game of the input: its bytes and its place. Nothing is parsed until it is asked for,
/// so it is not yet known to be sound.
#[derive(Clone)]
pub struct Game<'a> {
    batch: &'a Batch,
    pub(crate) frame: &'a Frame,
    number: u64,
    is_utf8: OnceCell<bool>,
}

/// A tag pair of a [`Game`].
#[derive(Clone, Copy)]
pub struct Tag<'a, 'g> {
    game: &'g Game<'a>,
    pub(crate) span: &'a TagSpan,
}

impl<'a> Tag<'a, '_> {
    /// The name.
    #[inline]
    pub fn name(&self) -> &'a str {
        ascii::as_str(self.raw_name()).unwrap_or_default()
    }

    /// The value, decoded and without its escapes.
    #[inline(always)]
    pub fn value(&self) -> Cow<'a, str> {
        let text = self.game.decode(self.span.value());
        if self.span.is_escaped { tag_pair::unescape(&text).into() } else { text }
    }

    /// Whether an earlier tag of the game has the same name. That one counts.
    #[inline]
    pub fn is_repeat(&self) -> bool {
        self.span.oddity == Some(Oddity::Repeated)
    }

    /// The name as bytes, which costs nothing.
    #[inline]
    pub fn raw_name(&self) -> &'a [u8] {
        &self.game.text()[self.span.name()]
    }

    /// The value as it stands between the quotes, which costs nothing.
    #[inline]
    pub fn raw_value(&self) -> &'a [u8] {
        &self.game.text()[self.span.value()]
    }

    /// Whether it has this name, whatever the case. It is inlined so that a constant name takes
    /// few instructions.
    #[inline(always)]
    pub(crate) fn is_named(&self, name: &str) -> bool {
        let name = name.as_bytes();
        self.span.name().len() == name.len()
            && (self.raw_name() == name || self.raw_name().eq_ignore_ascii_case(name))
    }
}

impl<'a> Game<'a> {
    #[inline]
    pub(crate) fn new(batch: &'a Batch, index: usize) -> Self {
        let number = batch.before.games + index as u64 + 1;
        Self { batch, frame: &batch.frames.games[index], number, is_utf8: OnceCell::new() }
    }

    /// The game's number in the input, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// How many bytes of input come before it. UTF-16 is counted as the UTF-8 that it becomes.
    pub fn offset(&self) -> u64 {
        self.batch.offset + self.frame.bytes.start as u64
    }

    /// The line that it starts on, from 1.
    pub fn line(&self) -> u64 {
        self.line_of(self.frame.bytes.start)
    }

    /// The game as it stands in the input, from its first tag to its result. Of a game that
    /// is over the limit it may be only the start: see [`Batch::overflow`].
    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        &self.text()[self.frame.bytes.clone()]
    }

    /// The game with the white space and any other text around it that is no other game's.
    /// Those of all games make up the input, but for gaps of over 64 KiB between them.
    pub fn bytes_with_surroundings(&self) -> &'a [u8] {
        &self.text()[self.frame.extent.clone()]
    }

    /// The tag pairs, in their order.
    #[inline]
    pub fn tags(&self) -> impl ExactSizeIterator<Item = Tag<'a, '_>> + Clone {
        self.batch.frames.tags[self.frame.tags.clone()].iter().map(|span| Tag { game: self, span })
    }

    /// The value of the tag of this name, whatever its case.
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        self.find_tag(name).map(|tag| tag.value())
    }

    /// The `Result` tag's result, or if that gives none, the one that closes the moves.
    pub fn result(&self) -> GameResult {
        let tagged = self.find_tag("Result").and_then(|tag| GameResult::parse(tag.raw_value()));
        tagged
            .filter(|&result| result != GameResult::Unknown)
            .or(self.frame.marker)
            .unwrap_or_default()
    }

    /// The position that the game starts from, by its `Variant` and `FEN` tags.
    pub fn start(&self) -> Result<VariantPosition, Diagnostic> {
        start::read(self, &mut replay::Notes::default()).map(|start| start.position)
    }

    /// The moves of the main line. It does not look inside variations.
    pub fn main_line(&self) -> Result<MainLine, Diagnostic> {
        MainLine::read(self)
    }

    /// The whole game, to read or edit.
    pub fn tree(&self) -> Result<Tree, Diagnostic> {
        Tree::read(self)
    }

    /// Plays through the game and shows each part to `visitor`, until the first error.
    #[inline]
    pub fn replay(&self, visitor: &mut impl Visitor) -> Result<(), Diagnostic> {
        replay::visit(self, visitor)
    }

    /// Replays the game and every variation, and returns all that is wrong, in order.
    pub fn check(&self) -> Vec<Diagnostic> {
        replay::check(self)
    }

    /// The text around a diagnostic of this game, to show it: part of one line, and where in
    /// that the fault is. It may hold control characters.
    pub fn excerpt(&self, diagnostic: &Diagnostic) -> (String, Range<usize>) {
        const REACH: usize = 60;
        let (text, extent) = (&self.text()[..self.frame.extent.end], &self.frame.extent);
        let place = |offset: u64| {
            (offset.saturating_sub(self.batch.offset) as usize).clamp(extent.start, extent.end)
        };
        let start = place(diagnostic.span().start);
        let (line_start, line_end) =
            (lines::start(text, start).max(extent.start), lines::end(text, start));
        let boundary =
            |at: usize| (at..line_end).take(4).find(|&at| text[at] & 0xc0 != 0x80).unwrap_or(at);
        let from = boundary(start.saturating_sub(REACH)).clamp(line_start, start);
        let end = place(diagnostic.span().end).min(boundary(start + REACH)).min(line_end);
        let to = boundary(end + REACH).min(line_end);

        let mut excerpt = String::from(if from > line_start { "..." } else { "" });
        excerpt += &self.decode(from..start);
        let marked = excerpt.len();
        excerpt += &self.decode(start..end);
        let marked = marked..excerpt.len();
        excerpt += &self.decode(end..to);
        excerpt += if to < line_end { "..." } else { "" };
        (excerpt, marked)
    }

    /// The batch's text, which all of the frame's places are in.
    #[inline]
    pub(crate) fn text(&self) -> &'a [u8] {
        self.batch.text()
    }

    #[inline]
    pub(crate) fn options(&self) -> &ReadOptions {
        &self.batch.options
    }

    #[inline(always)]
    pub(crate) fn find_tag(&self, name: &str) -> Option<Tag<'a, '_>> {
        self.tags().find(
            #[inline(always)]
            |tag| tag.is_named(name),
        )
    }

    /// Whether the input ends within this game.
    pub(crate) fn is_last(&self) -> bool {
        self.frame.extent.end == self.text().len()
    }

    /// A part of the game as text, in the encoding of the whole game.
    #[inline]
    pub(crate) fn decode(&self, part: Range<usize>) -> Cow<'a, str> {
        let bytes = &self.text()[part];
        ascii::as_str(bytes).map_or_else(|| self.decode_wide(bytes), Cow::Borrowed)
    }

    #[inline(never)]
    fn decode_wide(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        // A game that is cut off inside a character is UTF-8 all the same.
        let is_utf8 = || {
            str::from_utf8(self.bytes()).map_or_else(
                |error| error.error_len().is_none() && self.frame.marker.is_none(),
                |_| true,
            )
        };
        match str::from_utf8(bytes) {
            Ok(text) if *self.is_utf8.get_or_init(is_utf8) => text.into(),
            // Some games mix the two, as when a field was cut in the middle of a character.
            Ok(text) if text.chars().all(is_no_accident) => text.into(),
            _ => from_windows_1252(bytes),
        }
    }

    fn line_of(&self, at: usize) -> u64 {
        self.batch.before.lines
            + self.frame.line
            + lines::count(&self.text()[self.frame.extent.start..at])
            + 1
    }

    #[cold]
    pub(crate) fn diagnostic(
        &self,
        code: Code,
        span: Range<usize>,
        message: impl Into<String>,
    ) -> Diagnostic {
        let (text, first) = (self.text(), self.batch.start());
        let column = match lines::start(text, span.start) {
            line_start if line_start < first => {
                self.batch.column + count_columns(&text[first..span.start])
            }
            line_start => count_columns(&text[line_start..span.start]),
        };
        Diagnostic(Box::new(Details {
            code,
            message: message.into(),
            game: self.number,
            line: self.line_of(span.start),
            column: column + 1,
            span: self.batch.offset + span.start as u64..self.batch.offset + span.end as u64,
            occurrences: 1,
            refusal: None,
        }))
    }
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.decode(self.frame.bytes.clone());
        f.debug_struct("Game").field("number", &self.number).field("text", &text).finish()
    }
}

impl fmt::Debug for Tag<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} {:?}]", self.name(), self.value())
    }
}
