use core::fmt;

use crate::grid::BoardPosition;
use crate::stones;

/// A move of Reversi. It prints as `f5` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A disc is placed on this cell.
    Place(BoardPosition),
    /// The side to move has no other move.
    Pass,
}

impl Move {
    /// The move to the cell that a bit stands for: a1 is bit 0, and h1 bit 7.
    pub(super) fn of_bit(bit: u64) -> Self {
        let index = bit.trailing_zeros() as i32;
        Self::Place(BoardPosition::new(index / 8, index % 8))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(cell) => f.pad(&stones::cell_name(*cell)),
            Self::Pass => f.pad("pass"),
        }
    }
}
