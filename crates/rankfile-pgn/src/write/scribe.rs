use std::io::{self, Write};
use std::ops::ControlFlow;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Fen, Move};

use super::Exporter;
use super::layout::Layout;
use crate::{Comment, Diagnostic, GameResult, Glyph, NodeId, Step, Tree, Visitor};

/// A larger game is checked first and written in pieces, rather than held until it is whole.
pub(super) const LARGEST_HELD: usize = 64 << 10;

/// Writes the movetext that the options keep.
pub(super) struct Scribe<'a> {
    options: &'a Exporter,
    layout: Layout<'a>,
    out: &'a mut dyn Write,
    may_write_early: bool,
    failure: Option<io::Error>,
    /// The FEN comment of the last move, which follows its glyphs.
    fen: Option<Fen>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Scribe<'a> {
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
        }
    }

    /// Writes the FEN comment that is due, and returns it.
    #[inline(always)]
    fn write_fen(&mut self) -> Option<Fen> {
        if !self.options.fen_comments {
            return None;
        }
        self.fen.take().inspect(|fen| self.layout.unbroken_comment(fen.as_bytes()))
    }

    #[inline(always)]
    fn write_move(
        &mut self,
        before: &VariantPosition,
        (san, length): (&[u8; 8], usize),
        after: &VariantPosition,
    ) {
        self.write_fen();
        self.layout.step(before, san, length);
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
        self.write_move(before, (&bytes, san.len()), after);
    }

    fn write_comment(&mut self, text: &str) {
        // A game that has FEN comments already does not get each twice.
        if self.write_fen().is_none_or(|fen| fen != text) && self.options.comments {
            self.layout.comment(text);
        }
    }

    pub(super) fn write_node(&mut self, tree: &Tree, id: NodeId) {
        let node = &tree[id];
        node.comments_before().iter().for_each(|comment| self.write_comment(comment));
        if let (Some(parent), Some(played)) = (node.parent(), node.played()) {
            let before = tree[parent].position();
            self.name_and_write(before, played, node.position());
        }
        node.glyphs().iter().for_each(|&glyph| self.glyph(glyph));
        node.comments().iter().for_each(|comment| self.write_comment(comment));
    }

    fn write_out(&mut self) {
        if self.failure.is_none() {
            self.failure = self.out.write_all(self.layout.out).err();
        }
        self.layout.out.clear();
    }

    pub(super) fn finish(mut self, result: GameResult) -> io::Result<Vec<Diagnostic>> {
        self.write_fen();
        self.layout.word(result.as_str().as_bytes());
        self.layout.end_line();
        self.layout.end_line();
        self.write_out();
        self.failure.map_or(Ok(self.warnings), Err)
    }
}

impl Visitor for Scribe<'_> {
    fn enters_variations(&self) -> bool {
        self.options.variations
    }

    #[inline(always)]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        match step.exact_text {
            Some(san) => self.write_move(step.before(), san, step.after()),
            None => self.name_and_write(step.before(), step.played(), step.after()),
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn comment(&mut self, comment: Comment<'_>) {
        if self.options.comments
            && (self.options.fen_comments
                || !self.layout.plain_comment(comment.game.text(), comment.inside.clone()))
        {
            self.write_comment(&comment.text());
        }
    }

    fn glyph(&mut self, glyph: Glyph) {
        if self.options.glyphs {
            self.layout.glyph(glyph);
        }
    }

    fn begin_variation(&mut self) {
        self.write_fen();
        self.layout.open();
    }

    fn end_variation(&mut self) {
        self.write_fen();
        self.layout.close();
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }
}
