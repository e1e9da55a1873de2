use std::io::{self, Write};
use std::ops::ControlFlow;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Fen, Move, Setup};

use super::Exporter;
use super::layout::Layout;
use crate::replay::{CommentText, ExactText};
use crate::{Comment, Diagnostic, GameResult, Glyph, Step, Visitor};

/// A larger game is checked first and written in pieces, rather than held until it is whole.
pub(super) const LARGEST_HELD: usize = 64 << 10;

/// Writes the movetext that the options keep.
pub(super) struct MovetextWriter<'a> {
    options: &'a Exporter,
    layout: Layout<'a>,
    out: &'a mut dyn Write,
    may_write_early: bool,
    failure: Option<io::Error>,
    /// The FEN comment of the last move, which follows its glyphs.
    fen: Option<Fen>,
    warnings: Vec<Diagnostic>,
    /// The moves so far, if they are wanted.
    pub(super) main_line: Option<Vec<Move>>,
    open_variations: usize,
}

impl<'a> MovetextWriter<'a> {
    pub(super) fn new(
        options: &'a Exporter,
        text: &'a mut Vec<u8>,
        out: &'a mut dyn Write,
        may_write_early: bool,
    ) -> Self {
        Self {
            options,
            layout: Layout::new(text),
            out,
            may_write_early,
            failure: None,
            fen: None,
            warnings: Vec::new(),
            main_line: None,
            open_variations: 0,
        }
    }

    /// Writes the FEN comment that is due, and returns it.
    #[inline(always)]
    fn write_fen(&mut self) -> Option<Fen> {
        if !self.options.fen_comments {
            return None;
        }
        self.fen.take().inspect(|fen| self.layout.comment(fen))
    }

    #[inline(always)]
    fn write_move(&mut self, text: ExactText<'_>, after: &VariantPosition) {
        self.write_fen();
        self.layout.step(text);
        if self.options.fen_comments {
            self.fen = Some(after.fen());
        }
        if self.may_write_early && self.layout.out.len() > LARGEST_HELD {
            self.write_out();
        }
    }

    fn name_and_write(&mut self, before: &VariantPosition, played: Move, after: &VariantPosition) {
        // The longest SAN, such as `Qa1xb2#`, has seven characters.
        let (san, mut bytes) = (before.san(played), [0; 8]);
        bytes[..san.len()].copy_from_slice(san.as_bytes());
        self.write_move(ExactText::new(before, &bytes, san.len()), after);
    }

    fn write_comment(&mut self, text: &str) {
        // A game that has FEN comments already does not get each twice.
        if self.write_fen().is_none_or(|fen| !fen.split(' ').eq(text.split_ascii_whitespace()))
            && self.options.comments
        {
            self.layout.comment(text);
        }
    }

    fn write_out(&mut self) {
        if self.failure.is_none() {
            self.failure = self.out.write_all(self.layout.out).err();
        }
        self.layout.out.clear();
    }

    /// `late_tags` go before all that is held.
    pub(super) fn finish(
        mut self,
        late_tags: &[u8],
        result: GameResult,
    ) -> io::Result<Vec<Diagnostic>> {
        if !late_tags.is_empty() {
            self.out.write_all(late_tags)?;
        }
        self.write_fen();
        self.layout.word(result.as_str().as_bytes());
        self.layout.end_line();
        self.layout.end_line();
        self.write_out();
        self.failure.map_or(Ok(self.warnings), Err)
    }
}

impl Visitor for MovetextWriter<'_> {
    fn enters_variations(&self) -> bool {
        self.options.variations
    }

    fn diagram(&mut self, _: &Setup) -> bool {
        true
    }

    #[inline(always)]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        if let Some(moves) = &mut self.main_line
            && self.open_variations == 0
        {
            moves.push(step.played());
        }
        match step.exact_text {
            Some(text) => self.write_move(text, step.after()),
            None => self.name_and_write(step.before(), step.played(), step.after()),
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn comment(&mut self, comment: Comment<'_>) {
        if !self.options.comments {
            return;
        }
        if let CommentText::InGame { game, inside } = &comment.0
            && !self.options.fen_comments
            && self.layout.plain_comment(game.text(), inside.clone())
        {
            return;
        }
        self.write_comment(&comment.text());
    }

    fn glyph(&mut self, glyph: Glyph) {
        if self.options.glyphs {
            self.layout.glyph(glyph);
        }
    }

    fn begin_variation(&mut self) {
        self.write_fen();
        self.layout.open();
        self.open_variations += 1;
    }

    fn end_variation(&mut self) {
        self.write_fen();
        self.layout.close();
        self.open_variations -= 1;
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }
}
