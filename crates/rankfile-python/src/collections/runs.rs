//! Samples for training as they wait: moves, whose positions are made when their arrays are.

use std::collections::VecDeque;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Move, Position};
use rankfile_pgn::{Game, GameResult, Record, pipeline};

/// Moves of one game that follow each other. Each is a sample, with the position before it.
#[derive(Default)]
pub(super) struct Run {
    start: Position,
    pub(super) moves: VecDeque<Move>,
    pub(super) game: u64,
    /// The plies before the first move.
    pub(super) plies: u32,
    pub(super) result: GameResult,
}

impl Run {
    /// One sample, whose move means nothing.
    pub(super) fn of_position(start: Position) -> Self {
        Self { start, moves: [Move::NULL].into(), ..Self::default() }
    }

    /// Gives `take` the moves of a sound game, but for null moves.
    pub(super) fn for_each_in(
        game: &Game<'_>,
        number: u64,
        mut take: impl FnMut(Self),
    ) -> Result<(), pipeline::Fault> {
        let (line, result) = (game.main_line_or_diagram()?, game.result());
        let VariantPosition::Chess(mut start) = *line.start() else {
            let variant = line.start().variant();
            let message =
                format!("the encoding is for chess and Chess960, and this game is {variant}");
            return Err(pipeline::Fault::unsupported(game, "unsupported-variant", message));
        };
        let (mut plies, mut unplayed) = (0, 0);
        for moves in line.moves().split(|&played| played == Move::NULL) {
            line.moves()[unplayed..plies].iter().for_each(|&played| start.play_unchecked(played));
            let run = Vec::from(moves).into();
            take(Self { start, moves: run, game: number, plies: plies as u32, result });
            (unplayed, plies) = (plies, plies + moves.len() + 1);
        }
        Ok(())
    }

    /// Shows the position before each move, and returns the last one.
    #[inline]
    pub(super) fn for_each_position(&self, mut visit: impl FnMut(&Position)) -> Position {
        let mut position = self.start;
        for &played in &self.moves {
            // In this order, the copy does not wait for the move that was just played.
            let before = position;
            position.play_unchecked(played);
            visit(&before);
        }
        position
    }

    fn split_off_first(&mut self, count: usize) -> Self {
        let first = Self { moves: self.moves.drain(..count).collect(), ..*self };
        (self.start, self.plies) = (first.for_each_position(|_| {}), self.plies + count as u32);
        first
    }
}

/// Runs in their order.
#[derive(Default)]
pub(super) struct Queue {
    runs: VecDeque<Run>,
    samples: usize,
}

impl Queue {
    pub(super) fn len(&self) -> usize {
        self.samples
    }

    pub(super) fn push(&mut self, run: Run) {
        self.samples += run.moves.len();
        self.runs.extend((!run.moves.is_empty()).then_some(run));
    }

    pub(super) fn append(&mut self, later: &mut Self) {
        self.samples += std::mem::take(&mut later.samples);
        self.runs.append(&mut later.runs);
    }

    /// Takes up to `count` samples from the front.
    pub(super) fn take(&mut self, mut count: usize) -> Vec<Run> {
        self.samples = self.samples.saturating_sub(count);
        let mut taken = Vec::new();
        while let Some(first) = self.runs.front_mut().filter(|_| count > 0) {
            if first.moves.len() > count {
                taken.push(first.split_off_first(count));
                break;
            }
            count -= first.moves.len();
            taken.extend(self.runs.pop_front());
        }
        taken
    }
}

impl FromIterator<Run> for Queue {
    fn from_iter<I: IntoIterator<Item = Run>>(runs: I) -> Self {
        let mut queue = Self::default();
        runs.into_iter().for_each(|run| queue.push(run));
        queue
    }
}
