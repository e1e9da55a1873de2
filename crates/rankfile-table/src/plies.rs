//! Gathers the moves of a main line, so that each column can go through them in a loop of its own.

use std::ops::{ControlFlow, Range};

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move};
use rankfile_pgn::{Comment, Diagnostic, Game, Step, Visitor};

use crate::cells::Word;
use crate::columns::Needs;

/// So many moves of a game that is known to be sound are handed over at a time.
const CHUNK: usize = 1024;

pub(crate) struct Ply {
    /// Counted from 1.
    pub(crate) number: i32,
    pub(crate) mover: Color,
    pub(crate) played: Move,
    pub(crate) is_chess960: bool,
    pub(crate) san: Word,
    /// The comments after the move, with spaces between them, in the text that comes with it.
    pub(crate) comments: Range<usize>,
}

/// Takes some moves, the positions before them, and the text of their comments.
type Take<'a> = &'a mut dyn FnMut(&[Ply], &[VariantPosition], &str);

/// Buffers that serve one game after another.
pub(crate) struct Plies {
    plies: Vec<Ply>,
    /// The position before each move, and after the last.
    positions: Vec<VariantPosition>,
    comments: String,
    keeps_positions: bool,
    keeps_san: bool,
    keeps_comments: bool,
}

impl Plies {
    pub(crate) fn new(needs: impl Fn(Needs) -> bool) -> Self {
        Self {
            plies: Vec::new(),
            positions: Vec::new(),
            comments: String::new(),
            keeps_positions: needs(Needs::Positions),
            keeps_san: needs(Needs::San),
            keeps_comments: needs(Needs::Comments),
        }
    }

    /// Gives the moves to `take` and returns the warnings. Unless the game `is_sound`, they are
    /// held until it has proved so.
    pub(crate) fn replay(
        &mut self,
        game: &Game<'_>,
        is_sound: bool,
        take: Take<'_>,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.clear();
        self.positions.clear();
        let (number, is_chess960, warnings) = Default::default();
        let most = if is_sound { CHUNK } else { usize::MAX };
        let mut collector = Collector { held: self, most, take, number, is_chess960, warnings };
        game.replay(&mut collector)?;
        collector.hand_over();
        Ok(collector.warnings)
    }

    fn clear(&mut self) {
        self.plies.clear();
        self.comments.clear();
    }
}

struct Collector<'a, 't> {
    held: &'a mut Plies,
    most: usize,
    take: Take<'t>,
    number: i32,
    is_chess960: bool,
    warnings: Vec<Diagnostic>,
}

impl Collector<'_, '_> {
    #[inline(never)]
    fn hand_over(&mut self) {
        (self.take)(&self.held.plies, &self.held.positions, &self.held.comments);
        self.held.positions.drain(..self.held.positions.len().saturating_sub(1));
        self.held.clear();
    }
}

impl Visitor for Collector<'_, '_> {
    fn enters_variations(&self) -> bool {
        false
    }

    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        self.held.positions.push(*position);
        self.is_chess960 = is_chess960;
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        if self.held.plies.len() >= self.most {
            self.hand_over();
        }
        self.number += 1;
        let (san, at) = (self.held.keeps_san.then(|| san(step)), self.held.comments.len());
        self.held.plies.push(Ply {
            number: self.number,
            mover: !step.after().turn(),
            played: step.played(),
            is_chess960: self.is_chess960,
            san: san.unwrap_or_default(),
            comments: at..at,
        });
        // To look at the position before the move would have the replay copy it, needed or not.
        if self.held.keeps_positions {
            self.held.positions.push(*step.after());
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn comment(&mut self, comment: Comment<'_>) {
        let Plies { plies, comments, keeps_comments: true, .. } = self.held else { return };
        if let Some(last) = plies.last_mut() {
            comments.extend((!last.comments.is_empty()).then_some(' '));
            comments.push_str(&comment.text());
            last.comments.end = comments.len();
        }
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }
}

#[inline(always)]
fn san(step: Step<'_>) -> Word {
    step.raw_san().map_or_else(|| Word::new(step.san().as_bytes()), Word::new)
}
