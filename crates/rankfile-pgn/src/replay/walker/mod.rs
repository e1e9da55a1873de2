//! Walks the movetext. Exact moves, expected numbers and comments take a short loop, and
//! every other token goes through the lexer.

mod moves;
mod variations;

use std::ops::{ControlFlow, Range};

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Language, Move};

use super::{Comment, Notes, Step, Visitor, plain, start, verdict};
use crate::diagnostic::quoted;
use crate::syntax::lexer::{self, Token};
use crate::syntax::tag_pair;
use crate::{Code, Diagnostic, Game, Glyph};

/// The line that is being played.
#[derive(Clone, Copy)]
struct Line {
    position: VariantPosition,
    /// The position before the last move, which a variation starts from.
    before: VariantPosition,
    has_move: bool,
    /// What the writer's move numbers exceed the position's by, modulo 2^64.
    number_offset: u64,
}

/// A line that waits for its variation to end.
struct Suspended {
    line: Line,
    /// Where the variation's `(` is.
    open: usize,
}

pub(super) struct Walker<'a, V> {
    game: &'a Game<'a>,
    /// The batch's text up to the game's end.
    text: &'a [u8],
    at: usize,
    line: Line,
    suspended: Vec<Suspended>,
    marker: Option<Range<usize>>,
    /// The last comment that held a `{`, and where it ended.
    doubtful_comment: Option<Range<usize>>,
    is_set_up: bool,
    /// Whether `line.before` can be needed.
    has_variations: bool,
    visitor: &'a mut V,
    notes: &'a mut Notes,
}

type Flow = Result<ControlFlow<()>, Diagnostic>;
const GO_ON: Flow = Ok(ControlFlow::Continue(()));

impl<'a, V: Visitor> Walker<'a, V> {
    pub(super) fn run(
        game: &'a Game<'a>,
        visitor: &'a mut V,
        notes: &'a mut Notes,
    ) -> Result<(), Diagnostic> {
        let start::Start { position, is_chess960, is_set_up, .. } = start::read(game, notes)?;
        if visitor.start(&position, is_chess960).is_break() {
            return Ok(());
        }
        let mut walker = Self {
            game,
            text: &game.text()[..game.frame.bytes.end],
            at: game.frame.movetext,
            line: Line { position, before: position, has_move: false, number_offset: 0 },
            suspended: Vec::new(),
            marker: None,
            doubtful_comment: None,
            is_set_up,
            has_variations: visitor.enters_variations()
                && memchr::memchr(b'(', &game.text()[game.frame.movetext..game.frame.bytes.end])
                    .is_some(),
            visitor,
            notes,
        };
        loop {
            if walker.take_plain_tokens().is_break() {
                return Ok(());
            }
            let Some((token, span)) = walker.next_token() else { return walker.finish() };
            match walker.take(token, span) {
                Ok(flow) if flow.is_break() => return Ok(()),
                Ok(_) => {}
                Err(error) => walker.leave_variation(error)?,
            }
        }
    }

    #[inline(always)]
    fn take_plain_tokens(&mut self) -> ControlFlow<()> {
        if self.game.options().language != Language::English {
            return ControlFlow::Continue(());
        }
        let (text, mut at) = (self.text, self.at);
        let eight_at = |at: usize| text.get(at..at.wrapping_add(8))?.first_chunk::<8>();
        // One turn of the loop takes a number, a move and a comment, as far as they are there.
        while let Some(mut eight) = eight_at(at) {
            let start = at;
            if eight[0].is_ascii_digit() {
                let (bytes, turn) = (u64::from_le_bytes(*eight), self.line.position.turn());
                let Some(length) = plain::number_length(bytes, self.expected_number(), turn) else {
                    break;
                };
                at += length;
                let Some(next) = eight_at(at) else { break };
                eight = next;
            }
            if (b'A'..=b'h').contains(&eight[0]) {
                let Some(length) = plain::word_length(u64::from_le_bytes(*eight)) else { break };
                if self.has_variations {
                    // The word may yet turn out to be `e.p.`, which is no move.
                    if eight.starts_with(b"e.") || eight.starts_with(b"ep") {
                        break;
                    }
                    self.line.before = self.line.position;
                }
                // Unless the visitor looks at it, this copy is never made.
                let before = self.line.position;
                let Some(played) = self.line.position.play_exact_san(&eight[..length]) else {
                    break;
                };
                self.line.has_move = true;
                self.visitor.step(Step {
                    played,
                    before: &before,
                    after: &self.line.position,
                    exact_text: Some((eight, length)),
                })?;
                at += length + 1;
            }
            match text.get(at) {
                Some(b'{') => {
                    let Some(close) = plain::closing_brace(text, at) else { break };
                    self.visitor.comment(Comment { game: self.game, inside: at + 1..close });
                    at = close + 1 + usize::from(text.get(close + 1) == Some(&b' '));
                }
                Some(b' ' | b'\n' | b'\r') => at += 1,
                _ if at == start => break,
                _ => {}
            }
        }
        self.at = at;
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn record(&mut self, before: VariantPosition, played: Move) -> ControlFlow<()> {
        (self.line.before, self.line.has_move) = (before, true);
        self.visitor.step(Step {
            played,
            before: &self.line.before,
            after: &self.line.position,
            exact_text: None,
        })
    }

    #[inline(always)]
    fn expected_number(&self) -> u64 {
        u64::from(self.line.position.fullmove_number()).wrapping_add(self.line.number_offset)
    }

    fn next_token(&mut self) -> Option<(Token, Range<usize>)> {
        let (token, span) = lexer::next(self.text, self.at)?;
        self.at = span.end;
        Some((token, span))
    }

    #[inline(never)]
    fn take(&mut self, token: Token, span: Range<usize>) -> Flow {
        match token {
            Token::Word | Token::Glyph(_) if self.is_forfeit(&span) => {
                self.warn_of_sign(span.clone(), "no result for a forfeit");
                self.marker = Some(span);
            }
            Token::Word => return self.take_word(span),
            Token::Number(number) => self.take_number(number, span)?,
            Token::Comment | Token::Glyph(_) => self.take_annotation(token, span),
            Token::Filler if self.text[span.start] == b'e' => {
                self.notes.warn(self.game, Code::NonstandardMove, span, || {
                    "`e.p.` is not part of a move in PGN".into()
                });
            }
            Token::Filler if self.text[span.start].is_ascii() => {}
            Token::Filler | Token::OddSpace => self.warn_of_sign(span, "ASCII"),
            Token::Open => self.open_variation(span.start)?,
            Token::Close if self.suspended.is_empty() => {
                return Err(self.game.diagnostic(
                    Code::MisplacedVariation,
                    span,
                    "this `)` closes no variation",
                ));
            }
            Token::Close => self.close_variation(),
            Token::Result(_) if !self.suspended.is_empty() => {
                self.notes.warn(self.game, Code::NonstandardSign, span, || {
                    "a result inside a variation is dropped".into()
                });
            }
            Token::Result(result) => {
                if self.text[span.clone()] != *result.as_str().as_bytes() {
                    self.warn_of_sign(span.clone(), result.as_str());
                }
                self.marker = Some(span);
            }
            Token::UnclosedComment => return Err(self.unclosed_comment(span.start)),
            Token::Bracket | Token::Binary => match tag_pair::read(self.text, span.start) {
                // The tags go on after a comment among them.
                Some((_, end)) if !self.line.has_move => self.at = end,
                _ => {
                    let message = "a `[` cannot stand among the moves; a variation belongs in parentheses, and a command such as [%clk] in braces";
                    return Err(self.game.diagnostic(Code::UnreadableMove, span, message));
                }
            },
        }
        GO_ON
    }

    fn take_annotation(&mut self, token: Token, span: Range<usize>) {
        let written = &self.text[span.clone()];
        if let Token::Glyph(glyph) = token {
            let is_suffix =
                glyph <= Glyph::DUBIOUS_MOVE && written.is_ascii() && written.len() <= 2;
            if written[0] != b'$' && !is_suffix {
                self.warn_of_sign(span, &glyph.to_string());
            }
            return self.visitor.glyph(glyph);
        }
        let inside = match written[0] {
            b'{' => {
                if written[1..].contains(&b'{') {
                    self.doubtful_comment = Some(span.clone());
                    self.notes.warn(self.game, Code::BraceInComment, span.start..span.start + 1, || {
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
        self.visitor.comment(Comment { game: self.game, inside });
    }

    fn warn_of_sign(&mut self, span: Range<usize>, standard: &str) {
        let game = self.game;
        self.notes.warn(game, Code::NonstandardSign, span.clone(), || {
            format!("{} is not standard PGN, which has {standard}", quoted(&game.decode(span)))
        });
    }

    fn finish(self) -> Result<(), Diagnostic> {
        if let Some(outermost) = self.suspended.first() {
            return Err(self.unclosed_variation(outermost.open));
        }
        verdict::compare(self.game, self.marker, &self.line.position, self.notes);
        self.visitor.end(&self.line.position);
        Ok(())
    }
}
