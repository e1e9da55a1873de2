//! Results under the fifty-move rule, for a position and for each of its moves.

use std::cmp::Reverse;

use rankfile::chess::{Move, Position, RepetitionKey};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::search::{after, is_zeroing, refuse_uncovered};
use crate::{TablebaseErrorKind, Tablebases, Wdl};

/// The search for the ply that a table has rounded away stops at so many positions.
const MOST_SEARCHED: usize = 50_000;

/// For each position that was searched, whether its rounded distance is its true one.
type Settled = FxHashMap<RepetitionKey, bool>;

/// What the tablebases say of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    wdl: Wdl,
    dtz: Option<i32>,
}

impl Probe {
    /// The result. A win is cursed if the halfmove clock has run too far for it, but without a
    /// [`dtz`](Self::dtz) that cannot be known, and the clock is taken as 0.
    pub fn wdl(self) -> Wdl {
        self.wdl
    }

    /// As [`Tablebases::dtz`], or `None` if a table for it is missing.
    pub fn dtz(self) -> Option<i32> {
        self.dtz
    }
}

/// A legal move, with what comes of it for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbedMove {
    played: Move,
    outcome: Probe,
    is_checkmate: bool,
    is_zeroing: bool,
    later_dtz: Option<i32>,
}

impl ProbedMove {
    /// The move.
    pub fn played(self) -> Move {
        self.played
    }

    /// The result for the side that plays it, as [`Probe::wdl`].
    pub fn wdl(self) -> Wdl {
        self.outcome.wdl
    }

    /// The distance to zeroing if this move is chosen, which counts as its first ply.
    pub fn dtz(self) -> Option<i32> {
        self.outcome.dtz
    }

    /// Whether it mates.
    pub fn is_checkmate(self) -> bool {
        self.is_checkmate
    }

    /// Whether it captures or moves a pawn.
    pub fn is_zeroing(self) -> bool {
        self.is_zeroing
    }

    /// Smaller is better: the winner hurries, and the loser holds out.
    fn rank(self) -> impl Ord {
        let unknown = if self.wdl() > Wdl::Draw { i32::MAX } else { i32::MIN };
        let dtz = self.dtz().unwrap_or(unknown);
        (Reverse(self.wdl()), !self.is_checkmate, dtz, Reverse(self.later_dtz))
    }
}

impl Tablebases {
    /// The result of a position with its halfmove clock, and the distance to zeroing.
    ///
    /// # Errors
    ///
    /// If the WDL tables do not cover the position, or a table is damaged or cannot be read.
    pub fn probe(&self, position: &Position) -> Result<Probe> {
        self.probe_with(position, &mut Settled::default())
    }

    fn probe_with(&self, position: &Position, known: &mut Settled) -> Result<Probe> {
        refuse_uncovered(position)?;
        let resolved = self.resolve(position)?;
        let (wdl, clock) = (resolved.wdl, position.halfmove_clock());
        if wdl == Wdl::Loss && position.is_checkmate() {
            return Ok(Probe { wdl, dtz: Some(-1) });
        }
        let distance = match self.distance(position, resolved) {
            Err(error) if error.kind() == TablebaseErrorKind::Missing => None,
            other => Some(other?),
        };
        let plies_left = 100_u32.saturating_sub(clock);
        let is_in_time = match distance {
            _ if clock == 0 || !matches!(wdl, Wdl::Win | Wdl::Loss) => true,
            Some(distance) => match distance.is_within(plies_left) {
                Some(answer) => answer,
                None => self.zeroes_within(position, plies_left, known)?,
            },
            None => plies_left > 0,
        };
        let wdl = match wdl {
            Wdl::Win if !is_in_time => Wdl::CursedWin,
            Wdl::Loss if !is_in_time => Wdl::BlessedLoss,
            _ => wdl,
        };
        Ok(Probe { wdl, dtz: distance.map(|distance| distance.plies) })
    }

    /// Whether best play zeroes within so many plies in a position that is won or lost. It follows
    /// only the lines that the rounded distances leave in doubt.
    fn zeroes_within(&self, position: &Position, plies: u32, known: &mut Settled) -> Result<bool> {
        if position.is_checkmate() || plies == 0 {
            return Ok(position.is_checkmate());
        }
        let resolved = self.resolve(position)?;
        let sure = self.distance(position, resolved)?.is_within(plies);
        if let Some(answer) = sure.or_else(|| known.get(&position.repetition_key()).copied()) {
            return Ok(answer);
        } else if known.len() > MOST_SEARCHED {
            return Ok(true);
        }
        // The winner needs one move that is in time, and the loser one that is not.
        let is_winner = resolved.wdl == Wdl::Win;
        let mut answer = !is_winner;
        for &quiet in position.legal_moves().iter().filter(|&&it| !is_zeroing(position, it)) {
            let next = after(position, quiet);
            if -self.resolve(&next)?.wdl == resolved.wdl
                && self.zeroes_within(&next, plies - 1, known)? == is_winner
            {
                answer = is_winner;
                break;
            }
        }
        known.insert(position.repetition_key(), answer);
        Ok(answer)
    }

    /// Every legal move, the best first. Always playing the first wins a won position within the
    /// fifty-move rule, if the DTZ tables are there.
    ///
    /// # Errors
    ///
    /// If the WDL tables do not cover the position after some move, or a table is damaged or
    /// cannot be read.
    pub fn moves(&self, position: &Position) -> Result<Vec<ProbedMove>> {
        refuse_uncovered(position)?;
        let known = &mut Settled::default();
        let rate = |&played: &Move| {
            let next = after(position, played);
            let (later, is_checkmate) = (self.probe_with(&next, known)?, next.is_checkmate());
            let is_zeroing = is_zeroing(position, played);
            let dtz = if is_zeroing || is_checkmate {
                Some((-later.wdl).dtz_by_zeroing())
            } else {
                later.dtz.map(|dtz| -dtz - dtz.signum())
            };
            // Once fifty moves are full, the loser claims the draw before any further one.
            let wdl = match -later.wdl {
                Wdl::Win if position.halfmove_clock() >= 100 => Wdl::CursedWin,
                Wdl::Loss if position.halfmove_clock() >= 100 => Wdl::BlessedLoss,
                wdl => wdl,
            };
            let outcome = Probe { wdl, dtz };
            Ok(ProbedMove { played, outcome, is_checkmate, is_zeroing, later_dtz: later.dtz })
        };
        let mut moves = position.legal_moves().iter().map(rate).collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|rated| rated.rank());
        Ok(moves)
    }
}
