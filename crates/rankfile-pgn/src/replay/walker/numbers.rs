//! The move numbers that the short loop leaves: loosely written ones, and wrong ones.

use std::ops::Range;

use rankfile::chess::Color;

use super::Walker;
use crate::diagnostic::quoted;
use crate::syntax::lexer::{self, Token};
use crate::syntax::lines;
use crate::{Code, Diagnostic, Visitor};

impl<V: Visitor> Walker<'_, V> {
    pub(super) fn take_number(
        &mut self,
        number: u64,
        span: Range<usize>,
    ) -> Result<(), Diagnostic> {
        let expected = self.expected_number();
        let is_main_line = self.suspended.is_empty();
        let is_first = is_main_line && !self.line.has_move;
        let is_whites = self.line.position.turn() == Color::White;
        let is_for_black = [&b"..."[..], "…".as_bytes()]
            .iter()
            .any(|periods| self.text[span.clone()].ends_with(periods));
        if (number == expected && !(is_whites && is_for_black)) || self.is_diagram {
            return Ok(());
        }
        if let Some(error) = self.swallowing_comment(span.start) {
            return Err(error);
        }
        if is_whites && is_for_black && !is_main_line && !self.line.has_move {
            let message =
                "this variation starts with a move of Black's, but stands in for one of White's";
            return Err(self.game.diagnostic(Code::MisplacedVariation, span, message));
        }
        if is_first && !self.is_set_up && self.game.tags().len() == 0 && number > 1 {
            let message = format!("these moves start at number {number}, but belong to no game");
            return Err(self.game.diagnostic(Code::MissingMoves, span, message));
        }
        let starts_line = lines::start_if_first(self.text, span.start).is_some();
        if is_main_line
            && !is_first
            && starts_line
            && is_whites
            && self.text[span.clone()] == *b"1."
        {
            let message = "the move numbers start again: another game seems to begin here, with no result before it";
            return Err(self.game.diagnostic(Code::MissingMoves, span, message));
        }
        if !self.could_be_move_number(number, &span) {
            let message = format!(
                "{} is neither a move nor the number of move {expected}",
                quoted(&self.game.decode(span.clone()))
            );
            return Err(self.game.diagnostic(Code::UnreadableMove, span, message));
        }
        // Counting on from the writer's number keeps one slip from being many.
        self.line.number_offset =
            self.line.number_offset.wrapping_add(number.wrapping_sub(expected));
        self.diagnostics.warn(self.game, Code::WrongMoveNumber, span, || {
            if number == expected {
                "this is numbered as a move of Black's, but is White's".into()
            } else {
                format!("this is move {expected}, not {number}")
            }
        });
        Ok(())
    }

    /// Whether a number is a slip in counting, rather than a year, a score or a garbled move.
    fn could_be_move_number(&self, number: u64, span: &Range<usize>) -> bool {
        const LARGEST_SLIP: u64 = 2;
        let mut later = lexer::tokens(self.text, span.end).peekable();
        let has_period = !self.text[span.end - 1].is_ascii_digit()
            || later.peek().is_some_and(|(_, next)| self.text[next.start] == b'.');
        let is_passed_over =
            |token: Token| matches!(token, Token::Filler | Token::OddSpace | Token::Comment);
        let next = later.map(|(token, _)| token).find(|&token| !is_passed_over(token));
        let slip = number.abs_diff(self.expected_number());
        match next {
            _ if slip == 0 => true,
            Some(Token::Word) if has_period => true,
            // A game from a set-up position may count from anywhere.
            Some(Token::Word) if self.is_set_up && !self.line.has_move => number < 1000,
            Some(Token::Word) => slip <= LARGEST_SLIP && self.line.position.turn() == Color::White,
            _ => has_period && slip <= LARGEST_SLIP && number > 0,
        }
    }
}
