use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use super::perft_table::PerftTable;
use super::{Game, after, next_random};

/// The number of sequences of exactly `depth` legal moves, counted on this thread.
///
/// For a depth that comes from a user, take [`Perft`], which refuses absurd ones.
///
/// ```
/// use rankfile::{chess::Position, game::perft};
///
/// assert_eq!(perft(&Position::default(), 4), 197_281);
/// ```
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    game.count_leaves(depth)
}

/// One level of the count; the levels below go through the game's own counter.
pub(crate) fn count_by_listing<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let moves = game.legal_moves();
    if depth == 1 {
        return moves.as_ref().len() as u64;
    }
    moves.as_ref().iter().map(|&legal| after(game, legal).count_leaves(depth - 1)).sum()
}

/// A [`perft`] on several threads, which refuses work that could never finish.
///
/// ```
/// use rankfile::{chess::Position, game::Perft};
///
/// let start = Position::default();
/// assert_eq!(Perft::new(5).threads(2).count(&start), Ok(4_865_609));
/// assert!(Perft::new(30).count(&start).is_err());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Perft {
    depth: u32,
    threads: usize,
    megabytes: usize,
}

/// A subtree, and the index of the first move that leads to it.
struct Branch<G> {
    first_move: usize,
    game: G,
}

impl Perft {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 64;
    /// The greatest estimated count: months of work at a billion nodes a second.
    pub const MAX_NODES: u64 = 10_u64.pow(16);

    /// A count to `depth` on one thread.
    pub fn new(depth: u32) -> Self {
        Self { depth, threads: 1, megabytes: 0 }
    }

    /// Uses up to this many threads, or one without the feature `std`. The result does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Keeps the counts of subtrees in a table of up to this many MiB, which the threads share.
    /// There is none by default, or with 0. Each entry holds all 128 bits of its
    /// [key](Game::transposition_key), so a wrong count is far less likely than a fault of the memory.
    ///
    /// ```
    /// use rankfile::{chess::Position, game::Perft};
    ///
    /// assert_eq!(Perft::new(6).hash(16).count(&Position::default()), Ok(119_060_324));
    /// ```
    #[must_use]
    pub fn hash(self, megabytes: usize) -> Self {
        Self { megabytes, ..self }
    }

    /// As [`count`](Self::count), but on this thread alone, and asking `watcher` every few thousand
    /// positions whether to go on. If it says no, there is no count.
    ///
    /// # Errors
    /// As [`divide`](Self::divide).
    pub fn count_watched<G: Game>(
        &self,
        game: &G,
        mut watcher: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Option<u64>, PerftError> {
        let (table, _) = self.prepare(game)?;
        table.count(game, self.depth, &mut watcher).continue_value().map(unsaturated).transpose()
    }

    /// The table, and the estimated count.
    fn prepare<G: Game>(&self, game: &G) -> Result<(PerftTable, f64), PerftError> {
        if self.depth > Self::MAX_DEPTH {
            return Err(PerftError { kind: PerftErrorKind::TooDeep });
        }
        let estimate = estimate_nodes(game, self.depth);
        if estimate > Self::MAX_NODES as f64 {
            return Err(PerftError { kind: PerftErrorKind::TooManyNodes });
        }
        // Clearing a large table would take longer than a small count.
        let positions = match game.transposition_key().filter(|_| self.megabytes > 0) {
            Some(_) => (estimate_nodes(game, self.depth.saturating_sub(2)) as usize).max(1 << 14),
            None => 0,
        };
        let table = PerftTable::new(self.megabytes.saturating_mul(1 << 20), positions);
        Ok((table.ok_or(PerftError { kind: PerftErrorKind::OutOfMemory })?, estimate))
    }

    /// The number of sequences of legal moves.
    ///
    /// # Errors
    /// As [`divide`](Self::divide).
    pub fn count<G: Game + Sync>(&self, game: &G) -> Result<u64, PerftError> {
        if self.depth == 0 {
            return Ok(1);
        }
        Ok(self.divide(game)?.iter().map(|&(_, nodes)| nodes).sum())
    }

    /// Each legal move with the number of sequences that start with it.
    /// At depth 0 there are none.
    ///
    /// # Errors
    /// If the depth or the estimated count is over its limit, or the table cannot be allocated.
    pub fn divide<G: Game + Sync>(&self, game: &G) -> Result<Vec<(G::Move, u64)>, PerftError> {
        // Below this, starting threads costs more than they save.
        const NODES_WORTH_A_THREAD: f64 = 200_000.0;

        let (table, estimate) = self.prepare(game)?;
        let Some(depth) = self.depth.checked_sub(1) else { return Ok(Vec::new()) };
        let threads = self.threads.min((estimate / NODES_WORTH_A_THREAD) as usize).max(1);

        let mut counts: Vec<_> = game.legal_moves().as_ref().iter().map(|&m| (m, 0_u64)).collect();
        let branches = counts.iter().enumerate();
        let branches = branches
            .map(|(first_move, &(legal, _))| Branch { first_move, game: after(game, legal) });
        let (branches, depth) = split(branches.collect(), depth, threads);
        let count = |branch: &Branch<G>| {
            if self.megabytes == 0 {
                return (branch.first_move, branch.game.count_leaves(depth));
            }
            let nodes = table.count(&branch.game, depth, &mut || ControlFlow::Continue(()));
            (branch.first_move, nodes.continue_value().unwrap_or(u64::MAX))
        };
        let mut total = 0_u64;
        for (first_move, nodes) in count_branches(&branches, threads, count) {
            total = unsaturated(total.saturating_add(nodes))?;
            counts[first_move].1 += nodes;
        }
        Ok(counts)
    }
}

/// The estimate can be far too low, if most lines end early.
fn unsaturated(count: u64) -> Result<u64, PerftError> {
    if count == u64::MAX {
        Err(PerftError { kind: PerftErrorKind::TooManyNodes })
    } else {
        Ok(count)
    }
}

/// Goes deeper until there are enough subtrees for the threads to finish together.
fn split<G: Game>(
    mut branches: Vec<Branch<G>>,
    mut depth: u32,
    threads: usize,
) -> (Vec<Branch<G>>, u32) {
    const BRANCHES_PER_THREAD: usize = 64;
    while threads > 1 && depth > 2 && branches.len() < threads * BRANCHES_PER_THREAD {
        let mut deeper = Vec::new();
        for &Branch { first_move, ref game } in &branches {
            for &legal in game.legal_moves().as_ref() {
                deeper.push(Branch { first_move, game: after(game, legal) });
            }
        }
        branches = deeper;
        depth -= 1;
    }
    (branches, depth)
}

#[cfg(not(feature = "std"))]
fn count_branches<B, T>(branches: &[B], _: usize, count: impl Fn(&B) -> T) -> Vec<T> {
    branches.iter().map(count).collect()
}

#[cfg(feature = "std")]
fn count_branches<B: Sync, T: Send>(
    branches: &[B],
    threads: usize,
    count: impl Fn(&B) -> T + Sync,
) -> Vec<T> {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    let next = AtomicUsize::new(0);
    let work = || {
        let mut counts = Vec::new();
        while let Some(branch) = branches.get(next.fetch_add(1, Ordering::Relaxed)) {
            counts.push(count(branch));
        }
        counts
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        let helpers: Vec<_> = (1..threads)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut counts = work();
        for helper in helpers {
            counts.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        counts
    })
}

/// Knuth's estimate of a tree's size: the mean product of the choices along random paths.
fn estimate_nodes<G: Game>(game: &G, depth: u32) -> f64 {
    const PATHS: u32 = 24;
    let mut random = 1_u64;
    let mut total = 0.0;
    for _ in 0..PATHS {
        let (mut game, mut product) = (game.clone(), 1.0);
        for _ in 0..depth {
            let choice = {
                let moves = game.legal_moves();
                let moves = moves.as_ref();
                product *= moves.len() as f64;
                moves.get(next_random(&mut random) as usize % moves.len().max(1)).copied()
            };
            let Some(legal) = choice else { break };
            game.play_unchecked(legal);
        }
        total += product;
    }
    total / f64::from(PATHS)
}

/// A count that [`Perft`] refuses to start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerftError {
    kind: PerftErrorKind,
}

/// The cause of a [`PerftError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerftErrorKind {
    /// The depth is over [`Perft::MAX_DEPTH`].
    TooDeep,
    /// The tree is estimated to hold over [`Perft::MAX_NODES`].
    TooManyNodes,
    /// The system has no memory for the table.
    OutOfMemory,
}

impl PerftError {
    /// The cause.
    pub fn kind(&self) -> PerftErrorKind {
        self.kind
    }
}

impl fmt::Display for PerftError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            PerftErrorKind::TooDeep => write!(f, "the depth is over the limit of {}", Perft::MAX_DEPTH),
            PerftErrorKind::TooManyNodes => f.write_str(
                "this depth has more than about 10^16 nodes, which would take months; try a smaller one",
            ),
            PerftErrorKind::OutOfMemory => {
                f.write_str("there is not enough memory for the hash table; try a smaller one")
            }
        }
    }
}

impl core::error::Error for PerftError {}
