//! Games as they lie in the input: their bytes, tags, encoding and places. Their moves are read
//! by the modules above this one.

mod batch;
mod decoding;
mod place;
mod tag;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

use encoding_rs::Encoding;
use rankfile::chess::Language;

pub use self::batch::Batch;
pub(crate) use self::batch::Progress;
pub use self::tag::Tag;
use crate::frame::Frame;
use crate::{Diagnostic, GameResult, ReadOptions};

/// One game of the input: its bytes and its place. Nothing is parsed until it is asked for,
/// so it is not yet known to be sound.
#[derive(Clone)]
pub struct Game<'a> {
    batch: &'a Batch,
    pub(crate) frame: &'a Frame,
    number: u64,
    is_utf8: OnceCell<bool>,
    /// The encoding that it seems to be in, if that is not the one that it is read in.
    other_encoding: OnceCell<Option<&'static Encoding>>,
    pub(crate) plan: OnceCell<Box<Result<Plan, Diagnostic>>>,
}

/// What trial replays have found out, for the options that need them.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) language: Language,
    /// The faulty parts of the movetext that are salvaged as comments, in order.
    pub(crate) cuts: Vec<Range<usize>>,
    /// The errors in those.
    pub(crate) errors: Vec<Diagnostic>,
}

impl<'a> Game<'a> {
    #[inline]
    pub(crate) fn new(batch: &'a Batch, index: usize) -> Self {
        let number = batch.before.games + index as u64 + 1;
        let (is_utf8, other_encoding, plan) = Default::default();
        Self { batch, frame: &batch.frames.games[index], number, is_utf8, other_encoding, plan }
    }

    /// The game's number in the input, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// How many bytes of input come before it. UTF-16, and a named encoding of several bytes a
    /// character, are counted as the UTF-8 that they become.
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
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.decode(self.frame.bytes.clone());
        f.debug_struct("Game").field("number", &self.number).field("text", &text).finish()
    }
}
