//! Walks the movetext. Exact moves, expected numbers and comments take a short loop, and
//! every other token goes through the lexer.

use std::ops::{ControlFlow, Range};

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, IllegalReason, Language, Move, MoveError, MoveErrorKind};

use super::{Comment, Notes, Step, Visitor, plain, start, verdict};
use crate::diagnostic::quoted;
use crate::syntax::lexer::{self, Token};
use crate::syntax::{lines, tag_pair};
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
                    let message = "a `[` cannot stand among the moves; a command such as [%clk] belongs in braces";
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
            b'{' => span.start + 1..span.end - 1,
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

    fn take_word(&mut self, span: Range<usize>) -> Flow {
        let (game, before) = (self.game, self.line.position);
        let (word, language) = (&self.text[span.clone()], game.options().language);
        if language == Language::English
            && let Some(played) = self.line.position.play_exact_san(word)
        {
            return Ok(self.record(before, played));
        }
        if self.is_double_forfeit(&span) {
            self.warn_of_sign(span.clone(), "* for a game that both sides lost");
            self.marker = Some(span);
            return GO_ON;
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

    /// Whether this word is the result `0-0` rather than castling.
    fn is_double_forfeit(&self, span: &Range<usize>) -> bool {
        let is_zeros = |text: &[u8]| text == b"0-0";
        is_zeros(&self.text[span.clone()])
            && self.game.find_tag("Result").is_some_and(|tag| is_zeros(tag.raw_value()))
            && lexer::next(self.text, span.end).is_none()
    }

    #[cold]
    fn refusal(&self, error: MoveError, span: Range<usize>) -> Diagnostic {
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

    fn take_number(&mut self, number: u64, span: Range<usize>) -> Result<(), Diagnostic> {
        let expected = self.expected_number();
        if number == expected {
            return Ok(());
        }
        let is_main_line = self.suspended.is_empty();
        let is_first = is_main_line && !self.line.has_move;
        let is_whites = self.line.position.turn() == Color::White;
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
            format!("this is move {expected}, not {number}")
        });
        Ok(())
    }

    fn open_variation(&mut self, open: usize) -> Result<(), Diagnostic> {
        if !self.visitor.enters_variations() {
            self.at = self.variation_end(open)?;
            return Ok(());
        }
        if self.take_variation_without_moves() {
            return Ok(());
        }
        let limit = self.game.options().max_variation_depth;
        let (code, message) = if self.suspended.len() >= limit {
            (Code::VariationTooDeep, format!("variations are nested more than {limit} deep"))
        } else if !self.line.has_move {
            (
                Code::MisplacedVariation,
                "this variation has no move before it to stand in for".into(),
            )
        } else {
            self.suspended.push(Suspended { line: self.line, open });
            self.line = Line { position: self.line.before, has_move: false, ..self.line };
            self.visitor.begin_variation();
            return Ok(());
        };
        self.variation_end(open)?;
        Err(self.game.diagnostic(code, open..open + 1, message))
    }

    /// If only annotations stand before the next `)`, takes them as the present line's.
    fn take_variation_without_moves(&mut self) -> bool {
        let text = self.text;
        let tokens = std::iter::successors(lexer::next(text, self.at), |(_, span)| {
            lexer::next(text, span.end)
        });
        let is_annotation = |token: Token| matches!(token, Token::Comment | Token::Glyph(_));
        let is_no_move = |token| {
            is_annotation(token)
                || matches!(token, Token::Number(_) | Token::Filler | Token::OddSpace)
        };
        let Some((Token::Close, close)) = tokens.clone().find(|&(token, _)| !is_no_move(token))
        else {
            return false;
        };
        for (token, span) in tokens
            .take_while(|&(token, _)| is_no_move(token))
            .filter(|&(token, _)| is_annotation(token))
        {
            self.take_annotation(token, span);
        }
        self.at = close.end;
        true
    }

    fn close_variation(&mut self) {
        if let Some(outer) = self.suspended.pop() {
            self.line = outer.line;
            self.visitor.end_variation();
        }
    }

    /// Where the variation whose `(` is at `open` ends.
    fn variation_end(&self, open: usize) -> Result<usize, Diagnostic> {
        let (mut at, mut depth) = (open, 0_usize);
        while let Some((token, span)) = lexer::next(self.text, at) {
            at = span.end;
            match token {
                Token::Open => depth += 1,
                Token::Close if depth == 1 => return Ok(at),
                Token::Close => depth -= 1,
                Token::UnclosedComment => return Err(self.unclosed_comment(span.start)),
                _ => {}
            }
        }
        Err(self.unclosed_variation(open))
    }

    fn unclosed_comment(&self, open: usize) -> Diagnostic {
        self.game.diagnostic(Code::UnclosedComment, open..open + 1, "this comment is not closed")
    }

    fn unclosed_variation(&self, open: usize) -> Diagnostic {
        self.game.diagnostic(
            Code::UnclosedVariation,
            open..open + 1,
            "this variation is not closed",
        )
    }

    /// Goes on after the variation that has an error, if errors are being collected.
    #[cold]
    fn leave_variation(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        let (Some(outermost), Some(innermost)) = (self.suspended.first(), self.suspended.last())
        else {
            return Err(error);
        };
        // If a `)` is missing, the move that seems illegal belongs to another line.
        self.variation_end(outermost.open)?;
        self.at = self.variation_end(innermost.open)?;
        self.notes.tolerate(error)?;
        self.close_variation();
        Ok(())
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
