use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rankfile::chess::Color;

use crate::Limit;

/// The time that each side has for a game, written as in PGN: `60`, `10+0.1` or `40/300`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    /// After so many moves, the base time is added again.
    period: Option<u32>,
    base: Duration,
    increment: Duration,
}

/// A text that is no [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeControlError;

impl fmt::Display for TimeControlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a time control is given in seconds, as in 60, 10+0.1 or 40/300")
    }
}

impl std::error::Error for TimeControlError {}

impl TimeControl {
    /// So much time for the game, and so much more with each move.
    pub fn new(base: Duration, increment: Duration) -> Self {
        Self { period: None, base, increment }
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        const LONGEST: f64 = 1e7;
        let seconds = |text: &str| {
            let seconds = text.trim().parse().ok().filter(|it| (0.0..=LONGEST).contains(it))?;
            Some(Duration::from_secs_f64(seconds))
        };
        let read = || {
            let (period, rest) = match text.split_once('/') {
                Some((moves, rest)) => {
                    (Some(moves.trim().parse().ok().filter(|&it| it > 0)?), rest)
                }
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            Some(Self { period, base: seconds(base)?, increment: seconds(increment)? })
        };
        read().filter(|it| !(it.base + it.increment).is_zero()).ok_or(TimeControlError)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.period.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
        write!(f, "{}", self.base.as_secs_f64())?;
        if self.increment.is_zero() {
            Ok(())
        } else {
            write!(f, "+{}", self.increment.as_secs_f64())
        }
    }
}

/// The two clocks of a game.
pub(super) struct Clocks {
    control: TimeControl,
    left: [Duration; 2],
    moves: [u32; 2],
}

impl Clocks {
    pub(super) fn new(control: TimeControl) -> Self {
        let first = if control.base.is_zero() { control.increment } else { control.base };
        Self { control, left: [first; 2], moves: [0; 2] }
    }

    pub(super) fn left(&self, side: Color) -> Duration {
        self.left[side.index()]
    }

    pub(super) fn add_to(&self, mut limit: Limit, turn: Color) -> Limit {
        for side in Color::ALL {
            limit = limit.clock(side, self.left(side)).increment(side, self.control.increment);
        }
        let to_go = self.control.period.map(|moves| moves - self.moves[turn.index()] % moves);
        limit.moves_to_go(to_go.unwrap_or(0))
    }

    /// Ends a side's move, which took so long.
    pub(super) fn press(&mut self, side: Color, used: Duration) {
        let (left, moves) = (&mut self.left[side.index()], &mut self.moves[side.index()]);
        *moves += 1;
        *left = left.saturating_sub(used).saturating_add(self.control.increment);
        if self.control.period.is_some_and(|period| moves.is_multiple_of(period)) {
            *left = left.saturating_add(self.control.base);
        }
    }
}
