//! Whether a side can still mate by any series of legal moves, however badly the other plays.
//!
//! The method follows Miguel Ambrona's "A Practical Algorithm for Chess Unwinnability" (2022) in
//! outline: a static proof from the mobility of the pieces, and a search for a helpmate that the
//! proof prunes.

mod guide;
mod helpmate;
mod mating_squares;
mod mobility;
mod queue;
mod quick;
mod seen;

use alloc::vec::Vec;

use self::helpmate::HelpmateSearch;
use crate::chess::{Color, Move, Position};
use crate::game::Search;

/// A search for one side ends at so many positions, which take about a gigabyte.
const MOST_NODES: usize = 10_000_000;

/// Whether one side can still give mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Winnability {
    /// It can, as by these moves. They need not be the fewest.
    Winnable(Vec<Move>),
    /// It cannot.
    Unwinnable,
    /// The search was stopped first.
    Unknown,
}

impl Position {
    /// Whether White can still mate, and whether Black can, as far as the limits of `search` allow.
    /// If neither can, the position is dead. Draws by repetition or by the move count are left aside.
    ///
    /// ```
    /// use rankfile::chess::{Position, Winnability};
    /// use rankfile::game::Search;
    ///
    /// let locked = Position::from_fen("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1")?;
    /// assert_eq!(locked.winnability(&mut Search::new()), [Winnability::Unwinnable, Winnability::Unwinnable]);
    /// # Ok::<(), rankfile::chess::FenError>(())
    /// ```
    pub fn winnability(&self, search: &mut Search<'_>) -> [Winnability; 2] {
        let mut sides = Color::ALL.map(|winner| HelpmateSearch::new(self, winner));
        // They take turns, so that a hard side leaves time for an easy one.
        loop {
            let open = sides
                .iter_mut()
                .filter(|(it, answer)| *answer == Winnability::Unknown && it.size() < MOST_NODES);
            match open.min_by_key(|(side, _)| side.size()) {
                Some((side, answer)) if search.visit().is_ok() => *answer = side.step(),
                _ => return sides.map(|(_, answer)| answer),
            }
        }
    }

    /// Whether a quick test proves that `winner` can never mate. It takes a few moves' time
    /// unless the position looks closed, and misses some proofs that
    /// [`winnability`](Self::winnability) finds.
    pub fn is_unwinnable(&self, winner: Color) -> bool {
        quick::is_unwinnable(self, winner)
    }
}
