//! The moves and numbers that the short loop leaves: loosely written ones, and faulty ones.

use std::ops::Range;

use rankfile::chess::{Color, IllegalReason, Language, Move, MoveError, MoveErrorKind};

use super::{Flow, Walker};
use crate::diagnostic::quoted;
use crate::syntax::lexer::{self, Token};
use crate::syntax::lines;
use crate::{Code, Diagnostic, Visitor};

impl<V: Visitor> Walker<'_, V> {
    pub(super) fn take_word(&mut self, span: Range<usize>) -> Flow {
        let (game, before) = (self.game, self.line.position);
        let (word, language) = (&self.text[span.clone()], game.options().language);
        if language == Language::English
            && let Some(played) = self.line.position.play_exact_san(word)
        {
            return Ok(self.record(before, played));
        }
        let text = self.decode_word(span.clone());
        let played = match before.parse_san_in(&text, language) {
            Ok(played) => played,
            Err(error) if error.reason() == Some(IllegalReason::NullMove) => {
                self.line.position.pass().map_err(|error| self.refusal(error, span.clone()))?;
                self.notes.warn(game, Code::NullMove, span, || {
                    "a null move is not part of chess or of PGN".into()
                });
                return Ok(self.record(before, Move::NULL));
            }
            Err(error) => return Err(self.refusal(error, span)),
        };
        self.line.position.play_unchecked(played);
        // With another language, every piece letter would be warned of. No standard has drops,
        // and a pawn's is as often written with its letter as without.
        let is_pawn_drop = || {
            played.is_drop()
                && text.strip_prefix('P').is_some_and(|rest| before.san(played) == rest)
        };
        if language == Language::English && !is_pawn_drop() {
            self.notes.warn(game, Code::NonstandardMove, span, || {
                format!("{} is read as {}", quoted(&text), before.san(played))
            });
        }
        Ok(self.record(before, played))
    }

    /// A word's text. Figurines are UTF-8 even in a game whose names are not.
    fn decode_word(&self, span: Range<usize>) -> String {
        let text = str::from_utf8(&self.text[span.clone()])
            .map_or_else(|_| self.game.decode(span), Into::into);
        text.replace(['\u{fe0e}', '\u{fe0f}'], "")
    }

    /// Whether this is a forfeit's result, rather than castling or an evaluation.
    pub(super) fn is_forfeit(&self, span: &Range<usize>) -> bool {
        let written = &self.text[span.clone()];
        matches!(written, b"0-0" | b"+/-" | b"-/+" | b"+-" | b"-+")
            && self.game.find_tag("Result").is_some_and(|tag| tag.raw_value() == written)
            && lexer::next(self.text, span.end).is_none()
    }

    /// The error of a comment with a `{` in it, if a fault at `at` comes so soon after that
    /// the comment must have swallowed moves.
    fn swallowing_comment(&self, at: usize) -> Option<Diagnostic> {
        let comment = self.doubtful_comment.as_ref()?;
        let words =
            lexer::tokens(&self.text[..at], comment.end).filter(|(token, _)| *token == Token::Word);
        (words.take(2).count() < 2).then(|| self.unclosed_comment(comment.start))
    }

    #[cold]
    fn refusal(&self, error: MoveError, span: Range<usize>) -> Diagnostic {
        if let Some(error) = self.swallowing_comment(span.start) {
            return error;
        }
        let is_cut = span.end == self.game.text().len();
        let (code, message) = match error.kind() {
            MoveErrorKind::Unreadable if is_cut => {
                (Code::Truncated, format!("the file ends inside a move: {error}"))
            }
            MoveErrorKind::Illegal(_) => (Code::IllegalMove, error.to_string()),
            MoveErrorKind::Ambiguous(_) => (Code::AmbiguousMove, error.to_string()),
            MoveErrorKind::UnknownPieceLetter { .. } => {
                (Code::UnknownPieceLetter, error.to_string())
            }
            _ => (Code::UnreadableMove, error.to_string()),
        };
        let mut diagnostic = self.game.diagnostic(code, span, message);
        diagnostic.0.refusal = Some((error, self.line.position));
        diagnostic
    }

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
        if number == expected && !(is_whites && is_for_black) {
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
        // Counting on from the writer's number keeps one slip from being many.
        self.line.number_offset =
            self.line.number_offset.wrapping_add(number.wrapping_sub(expected));
        self.notes.warn(self.game, Code::WrongMoveNumber, span, || {
            if number == expected {
                "this is numbered as a move of Black's, but is White's".into()
            } else {
                format!("this is move {expected}, not {number}")
            }
        });
        Ok(())
    }
}
