//! Plays through the movetext of a game by a definition.

use std::borrow::Cow;
use std::ops::Range;

use rankfile::chess::Color;
use rankfile::fairy::{FairyGame, FairyMove, FairyMoveErrorKind, FairyOutcome, FairyPosition};

use crate::diagnostic::quoted;
use crate::replay::{Diagnostics, start, verdict};
use crate::syntax::lexer::{self, Token};
use crate::syntax::{closing_words, tag_pair};
use crate::{Code, Diagnostic, Game, GameResult, Glyph};

/// What a replay meets, in order.
pub(crate) enum Part<'a> {
    Move { before: &'a FairyPosition, played: FairyMove, san: &'a str, after: &'a FairyPosition },
    Comment(Cow<'a, str>),
    Glyph(Glyph),
    Open,
    Close,
}

struct Line {
    position: FairyPosition,
    /// The position before the last move, which a variation starts from.
    before: Option<FairyPosition>,
}

struct Walker<'a> {
    game: &'a Game<'a>,
    text: &'a [u8],
    at: usize,
    line: Line,
    /// The lines that wait for a variation to end, each with the place of its `(`.
    suspended: Vec<(Line, usize)>,
    enters_variations: bool,
    marker: Option<Range<usize>>,
    diagnostics: &'a mut Diagnostics,
    visit: &'a mut dyn FnMut(Part<'_>),
}

/// Shows each part to `visit`, and returns the first and the last position of the main line.
pub(crate) fn replay(
    game: &Game<'_>,
    rules: &FairyGame,
    enters_variations: bool,
    diagnostics: &mut Diagnostics,
    visit: &mut dyn FnMut(Part<'_>),
) -> Result<(FairyPosition, FairyPosition), Diagnostic> {
    let start = start_of(game, rules, diagnostics)?;
    let mut walker = Walker {
        game,
        text: &game.text()[..game.frame.bytes.end],
        at: game.frame.movetext,
        line: Line { position: start.clone(), before: None },
        suspended: Vec::new(),
        enters_variations,
        marker: None,
        diagnostics,
        visit,
    };
    while let Some((token, span)) = lexer::next(walker.text, walker.at) {
        walker.at = span.end;
        walker.take(token, span).or_else(|error| walker.leave_variation(error))?;
    }
    if let Some(&(_, open)) = walker.suspended.first() {
        return Err(walker.unclosed_variation(open));
    }
    let Walker { marker, line: Line { position: end, .. }, .. } = walker;
    let place = marker.clone().unwrap_or(game.frame.bytes.end..game.frame.bytes.end);
    verdict::compare(game, marker, None, diagnostics);
    let result = game.result();
    if let Some((shown, outcome)) =
        final_result(&end).filter(|&(shown, _)| ![shown, GameResult::Unknown].contains(&result))
    {
        diagnostics.warn(game, Code::ResultMismatch, place, || {
            format!("the result is {result}, but the board shows {shown}: {outcome}")
        });
    }
    if !game.is_utf8() {
        diagnostics.extend(game.encoding_doubt());
    }
    Ok((start, end))
}

/// The result that a position allows no other than, and why.
pub(crate) fn final_result(last: &FairyPosition) -> Option<(GameResult, FairyOutcome)> {
    let outcome = last.outcome().filter(|outcome| !outcome.reason().leaves_moves())?;
    Some((result_of(outcome), outcome))
}

pub(crate) fn result_of(outcome: FairyOutcome) -> GameResult {
    match outcome.winner() {
        Some(Color::White) => GameResult::WhiteWins,
        Some(Color::Black) => GameResult::BlackWins,
        None => GameResult::Draw,
    }
}

pub(crate) fn start_of(
    game: &Game<'_>,
    rules: &FairyGame,
    diagnostics: &mut Diagnostics,
) -> Result<FairyPosition, Diagnostic> {
    let start::Tags { fen, set_up, .. } = start::tags(game, diagnostics)?;
    let set_up = set_up.filter(|tag| tag.raw_value() != b"0");
    match (fen, set_up) {
        (Some(tag), None) | (None, Some(tag)) => {
            diagnostics.warn(game, Code::MissingTag, tag.span.name(), || {
                "a FEN tag and [SetUp \"1\"] should come together".into()
            })
        }
        _ => {}
    }
    let Some(tag) = fen else { return Ok(rules.start()) };
    let (text, value) = (tag.value(), tag.span.value());
    rules.position(&text).map_err(|error| {
        // The error's place is in the decoded text, which is the tag's own only if it is plain.
        let inside = value.start + error.span().start..value.start + error.span().end;
        let span = if text.as_bytes() == tag.raw_value() { inside } else { value };
        game.diagnostic(Code::InvalidFen, span, format!("invalid FEN: {error}"))
    })
}

impl Walker<'_> {
    fn take(&mut self, token: Token, span: Range<usize>) -> Result<(), Diagnostic> {
        let (game, written) = (self.game, &self.text[span.clone()]);
        match token {
            Token::Word => return self.take_word(span),
            Token::Number(number) => {
                let expected = self.line.position.fullmove_number();
                if number != u64::from(expected) {
                    self.diagnostics.warn(game, Code::WrongMoveNumber, span, || {
                        format!("this is move {expected}, not {number}")
                    });
                }
            }
            Token::Glyph(glyph) => {
                let is_standard =
                    written[0] == b'$' || written.iter().all(|sign| b"!?".contains(sign));
                let glyph =
                    if is_standard { glyph } else { glyph.for_mover(!self.line.position.turn()) };
                if !is_standard {
                    self.warn_of_sign(span, &glyph.to_string());
                }
                (self.visit)(Part::Glyph(glyph));
            }
            Token::Comment => {
                let is_braced = written[0] == b'{';
                if is_braced && written[1..].contains(&b'{') {
                    self.diagnostics.warn(game, Code::BraceInComment, span.start..span.start + 1, || {
                        "this comment holds another `{`; if it lacks its `}`, moves are lost in it".into()
                    });
                }
                let inside =
                    span.start + usize::from(written[0] != b'(')..span.end - usize::from(is_braced);
                (self.visit)(Part::Comment(game.decode(inside)));
            }
            Token::Filler | Token::OddSpace if b".%".contains(&written[0]) => {}
            Token::Filler | Token::OddSpace => self.warn_of_sign(span, "only spaces between moves"),
            Token::Open => return self.open_variation(span),
            Token::Close if self.suspended.is_empty() => {
                return Err(game.diagnostic(
                    Code::MisplacedVariation,
                    span,
                    "this `)` closes no variation",
                ));
            }
            Token::Close => self.close_variation(),
            Token::Result(_) if !self.suspended.is_empty() => {
                self.warn_of_sign(span, "no result inside a variation")
            }
            Token::Result(result) => {
                if written != result.as_str().as_bytes() {
                    self.warn_of_sign(span.clone(), result.as_str());
                }
                self.marker = Some(span);
            }
            Token::UnclosedComment => return Err(self.unclosed_comment(span.start)),
            Token::Bracket | Token::Binary => match tag_pair::read(self.text, span.start) {
                // The tags go on after a comment among them.
                Some((_, end)) if self.line.before.is_none() => self.at = end,
                _ => {
                    return Err(game.diagnostic(
                        Code::UnreadableMove,
                        span,
                        "this cannot stand among the moves",
                    ));
                }
            },
        }
        Ok(())
    }

    fn warn_of_sign(&mut self, span: Range<usize>, standard: &str) {
        let game = self.game;
        self.diagnostics.warn(game, Code::NonstandardSign, span.clone(), || {
            format!("{} is not standard PGN, which has {standard}", quoted(&game.decode(span)))
        });
    }

    fn take_word(&mut self, span: Range<usize>) -> Result<(), Diagnostic> {
        let (game, text) = (self.game, self.game.decode(span.clone()));
        let played = match (
            self.line.position.parse_san(&text),
            closing_words::end(self.text, span.start),
        ) {
            (Ok(played), _) => played,
            (Err(_), Some(end)) => {
                self.at = end;
                self.warn_of_sign(span.start..end, "such words in a comment");
                (self.visit)(Part::Comment(game.decode(span.start..end)));
                return Ok(());
            }
            (Err(error), None) => {
                let code = match error.kind() {
                    FairyMoveErrorKind::Unreadable if span.end == game.text().len() => {
                        Code::Truncated
                    }
                    FairyMoveErrorKind::Unreadable => Code::UnreadableMove,
                    FairyMoveErrorKind::Ambiguous => Code::AmbiguousMove,
                    _ => Code::IllegalMove,
                };
                return Err(game.diagnostic(code, span, error.to_string()));
            }
        };
        let san = self.line.position.san(played);
        if san != text {
            self.diagnostics.warn(game, Code::NonstandardMove, span, || {
                format!("{} is read as {san}", quoted(&text))
            });
        }
        let before = self.line.before.insert(self.line.position.clone());
        self.line.position.play_unchecked(played);
        (self.visit)(Part::Move { before, played, san: &san, after: &self.line.position });
        Ok(())
    }

    fn open_variation(&mut self, open: Range<usize>) -> Result<(), Diagnostic> {
        let limit = self.game.options().max_variation_depth;
        let refusal = match self.line.before.clone() {
            _ if !self.enters_variations => None,
            _ if self.suspended.len() >= limit => Some((
                Code::VariationTooDeep,
                format!("variations are nested more than {limit} deep"),
            )),
            None => Some((
                Code::MisplacedVariation,
                "this variation has no move before it to stand in for".into(),
            )),
            Some(position) => {
                let outer = std::mem::replace(&mut self.line, Line { position, before: None });
                self.suspended.push((outer, open.start));
                (self.visit)(Part::Open);
                return Ok(());
            }
        };
        self.at = self.variation_end(open.start)?;
        refusal.map_or(Ok(()), |(code, why)| {
            self.diagnostics.tolerate(self.game.diagnostic(code, open, why))
        })
    }

    fn close_variation(&mut self) {
        if let Some((outer, _)) = self.suspended.pop() {
            self.line = outer;
            (self.visit)(Part::Close);
        }
    }

    /// Goes on after the variation that has an error, if errors are being collected.
    fn leave_variation(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        let (Some(&(_, outermost)), Some(&(_, open))) =
            (self.suspended.first(), self.suspended.last())
        else {
            return Err(error);
        };
        // If a `)` is missing, the move that seems illegal belongs to another line.
        self.variation_end(outermost)?;
        self.at = self.variation_end(open)?;
        self.diagnostics.tolerate(error)?;
        self.close_variation();
        Ok(())
    }

    /// Where the variation whose `(` is at `open` ends.
    fn variation_end(&self, open: usize) -> Result<usize, Diagnostic> {
        let mut depth = 0_usize;
        for (token, span) in lexer::tokens(self.text, open) {
            match token {
                Token::Open => depth += 1,
                Token::Close if depth == 1 => return Ok(span.end),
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
}
