//! Looking ahead in any game: for a good move, for a forced win, or for the exact result.

mod exact;
mod forced_win;
mod good_move;
mod table;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::ops::ControlFlow;

use super::{Game, Verdict};

/// What a [`Search`] needs to know of a game beyond its rules. Every method has a default,
/// so an empty `impl` is enough to solve small games.
pub trait Evaluate: Game {
    /// How many of the most urgent moves [`Search::good_move`] looks at in each position.
    const BREADTH: usize = usize::MAX;

    /// A guess at how well the side to move stands, within a million either way.
    fn evaluate(&self) -> i32 {
        0
    }

    /// How early a legal move should be tried. It affects speed, but no exact result.
    fn urgency(&self, _legal: Self::Move) -> i32 {
        0
    }

    /// Whether a legal move changes so much that no position should be judged before it is tried.
    fn is_forcing(&self, _legal: Self::Move) -> bool {
        false
    }

    /// By how much a finished game is won. It matters only to [`Search::solve`].
    fn margin(&self) -> i32 {
        1
    }
}

/// A search, with its limits.
///
/// ```
/// use rankfile::{chess::Position, game::Search, mnk::Mnk};
///
/// assert_eq!(Search::new().solve(&Mnk::tic_tac_toe())?.score(), 0);
///
/// let position: Position = "k7/8/1K6/8/8/8/8/1R6 w".parse().unwrap();
/// let line = Search::new().forced_win(&position, 3)?.unwrap();
/// assert_eq!(line.len(), 3);
/// # Ok::<(), rankfile::game::Stopped>(())
/// ```
#[must_use]
pub struct Search<'a> {
    max_nodes: u64,
    seed: u64,
    watcher: Option<Box<dyn FnMut(u64) -> ControlFlow<()> + 'a>>,
    nodes: u64,
}

impl<'a> Search<'a> {
    /// A search with no limit.
    pub fn new() -> Self {
        Self { max_nodes: u64::MAX, seed: 0, watcher: None, nodes: 0 }
    }

    /// Stops after about this many positions.
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Decides which of several equally good moves [`good_move`](Self::good_move) chooses.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Calls `watcher` with the number of positions so far, every thousand or so.
    /// Breaking stops the search.
    pub fn watch(self, watcher: impl FnMut(u64) -> ControlFlow<()> + 'a) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }

    /// The move that looks best `plies` ahead, or as far as the limits allow. It is `None` only
    /// if there is no legal move.
    pub fn good_move<G: Evaluate>(&mut self, game: &G, plies: u32) -> Option<G::Move> {
        good_move::find(self, game, plies)
    }

    /// The shortest win that the side to move can force in at most `moves` moves of its own,
    /// against the longest defence. In chess that is a mate in so many.
    ///
    /// # Errors
    /// If the search meets its limit first.
    pub fn forced_win<G: Evaluate>(
        &mut self,
        game: &G,
        moves: u32,
    ) -> Result<Option<Vec<G::Move>>, Stopped> {
        forced_win::find(self, game, moves)
    }

    /// The result of best play to the end. The game must be one that always ends.
    ///
    /// # Errors
    /// If the search meets its limit first.
    pub fn solve<G: Evaluate + Hash + Eq>(
        &mut self,
        game: &G,
    ) -> Result<Solution<G::Move>, Stopped> {
        exact::solve(self, game)
    }

    /// Counts a position, and tells whether the search may go on.
    #[inline]
    pub(crate) fn visit(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) { self.check_limits() } else { Ok(()) }
    }

    fn check_limits(&mut self) -> Result<(), Stopped> {
        let is_told_to_stop =
            self.watcher.as_mut().is_some_and(|watcher| watcher(self.nodes).is_break());
        if is_told_to_stop {
            Err(Stopped(StoppedKind::Watcher))
        } else if self.nodes > self.max_nodes {
            Err(Stopped(StoppedKind::NodeLimit))
        } else {
            Ok(())
        }
    }
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}

/// The result of best play by both sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M> {
    pub(crate) score: i32,
    pub(crate) line: Vec<M>,
}

impl<M> Solution<M> {
    /// The margin by which the side to move wins: negative if it loses, and 0 for a draw.
    pub fn score(&self) -> i32 {
        self.score
    }

    /// One line of best play, to the end of the game.
    pub fn line(&self) -> &[M] {
        &self.line
    }
}

/// A search met its limit before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped(StoppedKind);

/// What [`Stopped`] a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoppedKind {
    /// It passed [`Search::max_nodes`].
    NodeLimit,
    /// The function of [`Search::watch`] broke it off.
    Watcher,
}

impl Stopped {
    /// The cause.
    pub fn kind(&self) -> StoppedKind {
        self.0
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search was stopped before it had an answer")
    }
}

impl core::error::Error for Stopped {}

/// The legal moves, the most urgent first.
fn ordered_moves<G: Evaluate>(game: &G) -> Vec<G::Move> {
    let mut moves = game.legal_moves().as_ref().to_vec();
    moves.sort_by_cached_key(|&legal| core::cmp::Reverse(game.urgency(legal)));
    moves
}

/// 1, 0 or -1 for the side to move, if the game is over.
fn result<G: Game>(game: &G) -> Option<i32> {
    game.verdict().map(|verdict| match verdict {
        Verdict::Draw => 0,
        Verdict::Win(winner) if winner == game.turn() => 1,
        Verdict::Win(_) => -1,
    })
}
