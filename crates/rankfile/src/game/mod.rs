//! What all games share: the [`Game`] trait, and what is written once against it.

mod key;
mod perft;
mod perft_table;
mod search;

pub(crate) use key::wide_key;
pub(crate) use perft::count_by_listing;
pub use perft::{Perft, PerftError, PerftErrorKind, perft};
pub use search::{Evaluate, Search, Solution, Stopped, StoppedKind};

/// One of the two sides, named by who opens the game. In chess, White is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The side that makes the first move of a game.
    First,
    /// The other side.
    Second,
}

impl core::ops::Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How a finished game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// This player won.
    Win(Player),
    /// Neither player won.
    Draw,
}

/// A position in a game for two players who take turns. A pass is a move.
///
/// ```
/// use rankfile::game::{Game, Player, Verdict, perft};
///
/// /// Take one or two matches. Whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Nim(u8, Player);
///
/// impl Game for Nim {
///     type Move = u8;
///
///     fn turn(&self) -> Player {
///         self.1
///     }
///     fn legal_moves(&self) -> impl AsRef<[u8]> {
///         (1..=self.0.min(2)).collect::<Vec<_>>()
///     }
///     fn play_unchecked(&mut self, matches: u8) {
///         *self = Nim(self.0 - matches, !self.1);
///     }
///     fn verdict(&self) -> Option<Verdict> {
///         (self.0 == 0).then_some(Verdict::Win(!self.1))
///     }
/// }
///
/// assert_eq!(perft(&Nim(4, Player::First), 3), 4);
/// ```
pub trait Game: Clone {
    /// A move in this game.
    type Move: Copy + Eq;

    /// Who is to move.
    fn turn(&self) -> Player;

    /// The legal moves, in a fixed order. A finished game has none, except that
    /// chess keeps its moves after a draw by material or by counting.
    fn legal_moves(&self) -> impl AsRef<[Self::Move]>;

    /// Plays one of [`legal_moves`](Self::legal_moves).
    fn play_unchecked(&mut self, legal: Self::Move);

    /// How the game came out, or `None` while it goes on.
    fn verdict(&self) -> Option<Verdict>;

    /// The count that [`perft`] returns. Override it only if the game can count
    /// faster than by listing moves.
    fn count_leaves(&self, depth: u32) -> u64 {
        count_by_listing(self, depth)
    }

    /// A key by which [`Perft::hash`] knows the position again. Two positions of one game may share
    /// it only if the same sequences of moves are legal in both, or by a chance of about 2^-128.
    /// A game that has none is counted without a table.
    fn transposition_key(&self) -> Option<u128> {
        None
    }
}

/// The position after a legal move.
#[inline]
pub(crate) fn after<G: Game>(game: &G, legal: G::Move) -> G {
    let mut next = game.clone();
    next.play_unchecked(legal);
    next
}

/// The next 32 bits of a fixed sequence, which keeps every choice the same from run to run.
pub(crate) fn next_random(state: &mut u64) -> u64 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    *state >> 32
}
