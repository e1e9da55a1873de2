//! What stands among the moves and is none: comments, NAGs, punctuation and results.

use std::ops::Range;

use super::Walker;
use crate::diagnostic::quoted;
use crate::replay::{Comment, Visitor};
use crate::syntax::lexer::{self, Token};
use crate::syntax::{closing_words, result};
use crate::{Code, GameResult, Glyph};

impl<V: Visitor> Walker<'_, V> {
    pub(super) fn take_annotation(&mut self, token: Token, span: Range<usize>) {
        let written = &self.text[span.clone()];
        if let Token::Glyph(glyph) = token {
            let is_suffix =
                glyph <= Glyph::DUBIOUS_MOVE && written.is_ascii() && written.len() <= 2;
            let mut glyph = glyph;
            if written[0] != b'$' && !is_suffix {
                if self.line.has_move {
                    glyph = glyph.for_mover(!self.line.position.turn());
                }
                self.warn_of_sign(span, &glyph.to_string());
            }
            return self.visitor.glyph(glyph);
        }
        let inside = match written[0] {
            b'{' => {
                if written[1..].contains(&b'{') {
                    self.doubtful_comment = Some(span.clone());
                    self.diagnostics.warn(self.game, Code::BraceInComment, span.start..span.start + 1, || {
                        "this comment holds another `{`; if it lacks its `}`, moves are lost in it".into()
                    });
                }
                span.start + 1..span.end - 1
            }
            b';' => span.start + 1..span.end,
            _ => {
                self.warn_of_sign(span.clone(), "a comment");
                span
            }
        };
        self.visitor.comment(Comment::in_game(self.game, inside));
    }

    pub(super) fn warn_of_sign(&mut self, span: Range<usize>, standard: &str) {
        let game = self.game;
        self.diagnostics.warn(game, Code::NonstandardSign, span.clone(), || {
            format!("{} is not standard PGN, which has {standard}", quoted(&game.decode(span)))
        });
    }

    pub(super) fn take_filler(&mut self, span: Range<usize>) {
        match self.text[span.start] {
            b'e' => self.diagnostics.warn(self.game, Code::NonstandardMove, span, || {
                "`e.p.` is not part of a move in PGN".into()
            }),
            b',' => self.warn_of_sign(span, "spaces between moves"),
            0x80.. => self.warn_of_sign(span, "ASCII"),
            _ => {}
        }
    }

    /// Takes a word that is no move, if it is a NAG or starts the closing words.
    pub(super) fn take_other_word(&mut self, span: Range<usize>) -> bool {
        // In `2. N f3`, and where the input is cut off, the letter is part of a move.
        let is_of_move = self.text[..span.start].trim_ascii_end().ends_with(b".")
            || span.end == self.game.text().len();
        match Glyph::from_letter(&self.text[span.clone()]) {
            Some(glyph) if !is_of_move => self.take_annotation(Token::Glyph(glyph), span),
            _ => match closing_words::end(self.text, span.start) {
                Some(end) => self.take_closing_words(span.start..end),
                None => return false,
            },
        }
        true
    }

    pub(super) fn take_closing_words(&mut self, words: Range<usize>) {
        self.at = words.end;
        self.warn_of_sign(words.clone(), "such words in a comment");
        self.visitor.comment(Comment::in_game(self.game, words));
    }

    /// Whether this is a forfeit's result, rather than castling or an evaluation.
    pub(super) fn is_forfeit(&self, span: &Range<usize>) -> bool {
        let written = &self.text[span.clone()];
        let is_tagged =
            || self.game.find_tag("Result").is_some_and(|tag| tag.raw_value() == written);
        (written == b"0-0" || result::forfeit(written).is_some())
            && lexer::tokens(self.text, span.end).all(|(token, _)| token == Token::Comment)
            && (self.game.frame.marker.is_some() || is_tagged())
    }

    pub(super) fn take_marker(&mut self, span: Range<usize>) {
        let (written, before) = (&self.text[span.clone()], self.text[span.start.max(1) - 1]);
        let result = self.game.frame.marker.unwrap_or_else(|| self.game.result());
        if written != result.as_str().as_bytes() {
            self.warn_of_sign(span.clone(), result.as_str());
            // No result of PGN's says what `1/2-0` does.
            let is_tagged =
                || self.game.find_tag("Result").is_some_and(|tag| tag.raw_value() == written);
            if result == GameResult::Unknown && !is_tagged() {
                self.visitor.comment(Comment::in_game(self.game, span.clone()));
            }
        } else if written != b"*"
            && span.start > self.game.frame.movetext
            && (before.is_ascii_alphanumeric() || before == b'#' || before == b'+')
        {
            self.warn_of_sign(span.clone(), "a space before the result");
        }
        self.marker = Some(span);
    }
}
