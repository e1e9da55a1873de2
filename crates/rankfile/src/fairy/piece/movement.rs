use alloc::vec::Vec;

use crate::grid::BoardDirection;

/// How a piece goes along one direction, as White's piece does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::fairy) struct Gait {
    pub(in crate::fairy) direction: BoardDirection,
    /// The most steps.
    pub(in crate::fairy) range: u8,
    pub(in crate::fairy) manner: Manner,
    pub(in crate::fairy) moves: bool,
    pub(in crate::fairy) captures: bool,
    pub(in crate::fairy) origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::fairy) enum Manner {
    /// Each step leaps over whatever is in between.
    Free,
    /// A piece in between blocks a step.
    Lame,
    /// It must pass over exactly one piece.
    Hop,
    /// As `Hop`, and it lands right behind that piece.
    Grasshop,
}

/// Where a piece must stand to use a gait. The board or the game says which squares those are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::fairy) enum Origin {
    Anywhere,
    FirstMove,
    TripleStep,
    /// Where xiangqi's soldier may step sideways.
    PastRiver,
}

impl Gait {
    pub(in crate::fairy) const UNLIMITED: u8 = u8::MAX;

    pub(super) fn leap(direction: BoardDirection) -> Self {
        let (manner, origin) = (Manner::Free, Origin::Anywhere);
        Self { direction, range: 1, manner, moves: true, captures: true, origin }
    }
}

/// One way in which a [`FairyPiece`](super::FairyPiece) moves: some directions, and how it goes
/// along them. The directions are White's, for whom north is forward. Black's are turned round.
/// Of `lame`, `hopping` and `grasshopping`, the last that is called counts.
///
/// ```
/// use rankfile::fairy::{FairyPiece, Movement};
/// use rankfile::grid::CARDINAL_DIRECTIONS;
///
/// let hop = Movement::ride(CARDINAL_DIRECTIONS).grasshopping();
/// let grasshopper = FairyPiece::new('G', "grasshopper", [hop])?;
/// # Ok::<(), rankfile::fairy::PieceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Movement {
    directions: Vec<BoardDirection>,
    /// All but the direction.
    gait: Gait,
}

impl Movement {
    /// One step in any of the directions, over whatever is in between.
    pub fn leap(directions: impl IntoIterator<Item = BoardDirection>) -> Self {
        let gait = Gait::leap(BoardDirection::default());
        Self { directions: directions.into_iter().collect(), gait }
    }

    /// Any number of steps in one of the directions, up to the first piece.
    pub fn ride(directions: impl IntoIterator<Item = BoardDirection>) -> Self {
        Self::leap(directions).range(usize::MAX)
    }

    /// At most so many steps.
    pub fn range(mut self, steps: usize) -> Self {
        self.gait.range = u8::try_from(steps).unwrap_or(Gait::UNLIMITED);
        self
    }

    /// Only to capture: Betza's `c`.
    pub fn capturing_only(mut self) -> Self {
        (self.gait.moves, self.gait.captures) = (false, true);
        self
    }

    /// Only to an empty square: Betza's `m`.
    pub fn non_capturing_only(mut self) -> Self {
        (self.gait.moves, self.gait.captures) = (true, false);
        self
    }

    /// Blocked by a piece on the way, which is straight first and then diagonal: Betza's `n`.
    pub fn lame(mut self) -> Self {
        self.gait.manner = Manner::Lame;
        self
    }

    /// Over exactly one piece, as the cannon captures: Betza's `p`.
    pub fn hopping(mut self) -> Self {
        self.gait.manner = Manner::Hop;
        self
    }

    /// Over exactly one piece, to the square right behind it: Betza's `g`.
    pub fn grasshopping(mut self) -> Self {
        self.gait.manner = Manner::Grasshop;
        self
    }

    /// Only from where a pawn may step twice, which on a board is the second row: Betza's `i`.
    pub fn first_move_only(mut self) -> Self {
        self.gait.origin = Origin::FirstMove;
        self
    }

    pub(super) fn gaits(self) -> impl Iterator<Item = Gait> {
        self.directions.into_iter().map(move |direction| Gait { direction, ..self.gait })
    }
}
