//! The moves that the short loop leaves: loosely written ones, and faulty ones.

use std::ops::Range;

use rankfile::chess::{IllegalReason, Language, Move, MoveError, MoveErrorKind};

use super::{Flow, GO_ON, Walker, shorthand};
use crate::diagnostic::quoted;
use crate::syntax::lexer::{self, Token};
use crate::{Code, Diagnostic, Visitor};

impl<V: Visitor> Walker<'_, V> {
    pub(super) fn take_word(&mut self, span: Range<usize>) -> Flow {
        let (game, before) = (self.game, self.line.position);
        let (word, language) = (&self.text[span.clone()], self.language);
        if language == Language::English
            && let Some(played) = self.line.position.play_exact_san(word)
        {
            return Ok(self.record(before, played));
        }
        let text = self.decode_word(span.clone());
        let shorthand = shorthand::expand(&text, &before, language);
        let read = match &shorthand {
            Some(Ok(usual)) => before.parse_san_in(usual, language),
            Some(Err(message)) => return Err(game.diagnostic(Code::AmbiguousMove, span, message)),
            None => before.parse_san_in(&text, language),
        };
        let played = match read {
            Ok(played) => played,
            Err(error) if error.reason() == Some(IllegalReason::NullMove) => {
                self.line.position.pass().map_err(|error| self.refusal(error, span.clone()))?;
                self.diagnostics.warn(game, Code::NullMove, span, || {
                    "a null move is not part of chess or of PGN".into()
                });
                return Ok(self.record(before, Move::NULL));
            }
            Err(_) if self.take_other_word(span.clone()) => return GO_ON,
            Err(error) => return Err(self.refusal(error, span)),
        };
        self.line.position.play_unchecked(played);
        // With another language, every piece letter would be warned of. No standard has drops,
        // and a pawn's is as often written with its letter as without.
        let is_pawn_drop = || {
            played.is_drop()
                && text.strip_prefix('P').is_some_and(|rest| before.san(played) == rest)
        };
        if (language == Language::English && !is_pawn_drop()) || shorthand.is_some() {
            self.diagnostics.warn(game, Code::NonstandardMove, span, || {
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

    /// The error of a comment with a `{` in it, if a fault at `at` comes so soon after that
    /// the comment must have swallowed moves.
    pub(super) fn swallowing_comment(&self, at: usize) -> Option<Diagnostic> {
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
}
