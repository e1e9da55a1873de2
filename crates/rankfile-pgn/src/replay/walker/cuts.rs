//! The parts of a game that its errors spoil. One replay finds them, and a salvaging one takes
//! them as comments.

use super::Walker;
use crate::Diagnostic;
use crate::replay::{Comment, Visitor};
use crate::syntax::lexer::{self, Token};

impl<V: Visitor> Walker<'_, V> {
    /// Notes that all from an error to the game's result is spoiled.
    #[cold]
    pub(super) fn cut_the_rest(&mut self, error: &Diagnostic) {
        let open = self.suspended.first().map_or(usize::MAX, |outermost| outermost.open);
        let start = self.cut_start(error).min(open);
        let is_result = |token: &Token| matches!(token, Token::Result(_));
        let marker = lexer::tokens(self.text, start).filter(|(token, _)| is_result(token)).last();
        let marker = marker.filter(|_| self.game.frame.marker.is_some());
        let end = marker.map_or(self.text.len(), |(_, span)| span.start);
        self.diagnostics.cut(start..if end > start { end } else { self.text.len() });
    }

    /// Where an error is, or the move number before it.
    pub(super) fn cut_start(&self, error: &Diagnostic) -> usize {
        let (first, at) = (self.game.frame.movetext, self.game.place_of(error));
        let earlier = lexer::tokens(self.text, first).take_while(|(_, span)| span.start < at);
        match earlier.filter(|(token, _)| !matches!(token, Token::Filler | Token::OddSpace)).last()
        {
            Some((Token::Number(_), number)) => number.start,
            _ => at,
        }
    }

    /// If a cut starts at `at`, takes it as a comment.
    #[inline]
    pub(super) fn take_cut(&mut self, at: usize) -> bool {
        // Those in a variation that was passed over are behind.
        while let Some((cut, later)) = self.cuts.split_first().filter(|(cut, _)| cut.start <= at) {
            self.cuts = later;
            if cut.end > at {
                // The text must not end the comment, nor give its clocks to the last sound move.
                let text = self.game.decode(at..cut.end).replace('{', "(").replace('}', ")");
                self.visitor.comment(Comment::new(&text.replace("[%", "[ %")));
                self.at = cut.end;
                return true;
            }
        }
        false
    }
}
