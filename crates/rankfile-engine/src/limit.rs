use std::time::Duration;

use rankfile::chess::Color;

/// When a search ends: at the first of these that it reaches. With none, it goes on until it is
/// stopped.
///
/// ```
/// use std::time::Duration;
///
/// let limit = rankfile_engine::Limit::new().depth(20).time(Duration::from_secs(5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Limit {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) mate: Option<u32>,
    pub(crate) clocks: [Option<Duration>; 2],
    pub(crate) increments: [Option<Duration>; 2],
    pub(crate) moves_to_go: Option<u32>,
}

impl Limit {
    /// No limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// So many plies deep, and at least one.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies.max(1)), ..self }
    }

    /// So many positions, and at least one.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes.max(1)), ..self }
    }

    /// So long, and at least a millisecond.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Until a mate in so many moves is found.
    pub fn mate(self, moves: u32) -> Self {
        Self { mate: Some(moves.max(1)), ..self }
    }

    /// The time that a side has left. The engine decides how much of it to use.
    pub fn clock(mut self, side: Color, left: Duration) -> Self {
        self.clocks[side.index()] = Some(left);
        self
    }

    /// The time that a side gains with each move.
    pub fn increment(mut self, side: Color, gain: Duration) -> Self {
        self.increments[side.index()] = Some(gain);
        self
    }

    /// The moves until the clock gets more time.
    pub fn moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: Some(moves).filter(|&moves| moves > 0), ..self }
    }

    /// The longest that `turn` may think, if time bounds it.
    pub(crate) fn longest(&self, turn: Color) -> Option<Duration> {
        // Engines differ over which of the two counts.
        self.time.max(self.clocks[turn.index()])
    }

    /// Whether the work is bounded by something other than time.
    pub(crate) fn bounds_work(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.mate.is_some()
    }

    /// The clocks at the next turn of a side that has just used some time.
    pub(crate) fn at_next_turn(mut self, turn: Color, used: Duration) -> Self {
        for (clock, increment) in self.clocks.iter_mut().zip(self.increments) {
            *clock = clock.map(|left| left.saturating_add(increment.unwrap_or_default()));
        }
        let own = &mut self.clocks[turn.index()];
        *own = own.map(|left| left.saturating_sub(used));
        self.moves_to_go(self.moves_to_go.map_or(0, |moves| moves - 1))
    }
}
