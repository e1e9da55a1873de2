//! Walks the movetext. Exact moves, expected numbers and comments take a short loop, and
//! every other token goes through the lexer.

mod cuts;
mod moves;
mod numbers;
mod shorthand;
mod signs;
mod variations;

use std::ops::{ControlFlow, Range};

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Language, Move, Processor};

use super::plain::{Turn, Turns};
use super::{Comment, Diagnostics, ExactText, Step, Visitor, start, verdict};
use crate::syntax::lexer::{self, Token};
use crate::syntax::{move_number, tag_pair};
use crate::{Code, Diagnostic, Game};

/// The line that is being played.
#[derive(Clone, Copy)]
// The position comes first and on a cache line, so that no store to its pieces is split.
#[repr(C, align(64))]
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
    language: Language,
    /// Those that are still to come.
    cuts: &'a [Range<usize>],
    /// The batch's text up to the game's end.
    text: &'a [u8],
    at: usize,
    line: Line,
    suspended: Vec<Suspended>,
    marker: Option<Range<usize>>,
    /// The last comment that held a `{`, and where it ended.
    doubtful_comment: Option<Range<usize>>,
    is_set_up: bool,
    is_diagram: bool,
    has_own_endings: bool,
    /// Whether `line.before` can be needed.
    has_variations: bool,
    visitor: &'a mut V,
    diagnostics: &'a mut Diagnostics,
}

type Flow = Result<ControlFlow<()>, Diagnostic>;
const GO_ON: Flow = Ok(ControlFlow::Continue(()));

impl<'a, V: Visitor> Walker<'a, V> {
    /// Replays up to the first error. `cuts` are taken as comments.
    pub(super) fn run(
        game: &'a Game<'a>,
        language: Language,
        cuts: &'a [Range<usize>],
        visitor: &'a mut V,
        diagnostics: &'a mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let start = start::read(game, diagnostics)?;
        let (position, is_diagram) = (start.position, start.diagram.is_some());
        match start.diagram {
            Some(diagram) if !visitor.diagram(&diagram.0) => return Err(diagram.1),
            None if visitor.start(&position, start.is_chess960).is_break() => return Ok(()),
            _ => {}
        }
        let mut walker = Self {
            game,
            language,
            cuts,
            text: &game.text()[..game.frame.bytes.end],
            at: game.frame.movetext,
            line: Line { position, before: position, has_move: false, number_offset: 0 },
            suspended: Vec::new(),
            marker: None,
            doubtful_comment: None,
            is_set_up: start.is_set_up,
            is_diagram,
            has_own_endings: start.has_own_endings,
            has_variations: visitor.enters_variations()
                && memchr::memchr(b'(', &game.text()[game.frame.movetext..game.frame.bytes.end])
                    .is_some(),
            visitor,
            diagnostics,
        };
        walker.walk().inspect_err(|error| walker.cut_the_rest(error))
    }

    /// Replays all that is sound, and returns the errors with the warnings.
    pub(super) fn run_past_errors(
        game: &Game<'_>,
        language: Language,
        visitor: &mut V,
    ) -> Diagnostics {
        let mut diagnostics = Diagnostics::collecting_errors();
        if let Err(error) = Walker::run(game, language, &[], visitor, &mut diagnostics) {
            diagnostics.add_last_error(error);
        }
        diagnostics
    }

    #[inline(always)]
    fn walk(&mut self) -> Result<(), Diagnostic> {
        loop {
            let flow = Processor::run(
                #[inline(always)]
                |processor| match self.has_variations {
                    true => self.take_plain_tokens::<true>(processor),
                    false => self.take_plain_tokens::<false>(processor),
                },
            );
            if flow.is_break() {
                return Ok(());
            }
            let Some((token, span)) = self.next_token() else { return self.finish() };
            match self.take(token, span) {
                Ok(flow) if flow.is_break() => return Ok(()),
                Ok(_) => {}
                Err(error) => self.leave_variation(error)?,
            }
        }
    }

    #[inline(always)]
    fn take_plain_tokens<const HAS_VARIATIONS: bool>(
        &mut self,
        processor: Processor,
    ) -> ControlFlow<()> {
        if self.language != Language::English || !self.cuts.is_empty() {
            return ControlFlow::Continue(());
        }
        let (position, has_result) = (&self.line.position, self.game.frame.marker.is_some());
        let ply = move_number::ply(self.expected_number(), position.turn());
        let mut turns = Turns::new(self.game.text(), self.at..self.text.len(), has_result, ply);
        let mut next = turns.next();
        while let Some(Turn { word, length, at, comment }) = next {
            // Finding a turn and playing one are each a long chain of loads, and this overlaps them.
            next = turns.next();
            if length > 0 {
                // Unless a variation or the visitor needs it, this copy is never made.
                let before = self.line.position;
                let exact_text = Some(ExactText::new(&self.line.position, word, length));
                // The word may be no move at all, as `e.p.` and the `N` of a novelty are.
                let Some(played) =
                    processor.play_exact_san(&mut self.line.position, &word[..length % 8])
                else {
                    self.at = at;
                    return ControlFlow::Continue(());
                };
                if HAS_VARIATIONS {
                    self.line.before = before;
                }
                self.line.has_move = true;
                self.visitor.step(Step {
                    played,
                    before: &before,
                    after: &self.line.position,
                    exact_text,
                })?;
            }
            if let Some(inside) = comment {
                self.visitor.comment(Comment::in_game(self.game, inside));
            }
        }
        self.at = turns.at();
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn record(&mut self, before: VariantPosition, played: Move) -> ControlFlow<()> {
        (self.line.before, self.line.has_move) = (before, true);
        self.visitor.step(Step::new(&self.line.before, played, &self.line.position))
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
            _ if self.take_cut(span.start) => {}
            Token::Word | Token::Glyph(_) if self.is_forfeit(&span) => self.take_marker(span),
            Token::Word => return self.take_word(span),
            Token::Number(number) => self.take_number(number, span)?,
            Token::Comment | Token::Glyph(_) => self.take_annotation(token, span),
            Token::Filler | Token::OddSpace => self.take_filler(span),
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
                self.diagnostics.warn(self.game, Code::NonstandardSign, span, || {
                    "a result inside a variation is dropped".into()
                });
            }
            Token::Result(_) => self.take_marker(span),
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

    fn finish(&mut self) -> Result<(), Diagnostic> {
        if let Some(outermost) = self.suspended.first() {
            return Err(self.unclosed_variation(outermost.open));
        }
        let last = Some(&self.line.position).filter(|_| !self.is_diagram);
        let judged = last.filter(|_| self.has_own_endings);
        verdict::compare(self.game, self.marker.take(), judged, self.diagnostics);
        if !self.game.is_utf8() {
            self.diagnostics.extend(self.game.encoding_doubt());
        }
        last.into_iter().for_each(|last| self.visitor.end(last));
        Ok(())
    }
}
