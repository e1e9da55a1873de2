use core::fmt;
use core::ops::Neg;

/// A step on a grid: a change of row and a change of column.
///
/// ```
/// use rankfile::grid::{BoardDirection, BoardPosition};
///
/// let knight_jump = BoardDirection::new(-2, 1);
/// assert_eq!(BoardPosition::new(7, 1) + knight_jump, BoardPosition::new(5, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BoardDirection {
    row_change: i32,
    column_change: i32,
}

/// The eight directions to a neighbour, clockwise from north.
pub const CARDINAL_DIRECTIONS: [BoardDirection; 8] = [
    BoardDirection::NORTH,
    BoardDirection::NORTH_EAST,
    BoardDirection::EAST,
    BoardDirection::SOUTH_EAST,
    BoardDirection::SOUTH,
    BoardDirection::SOUTH_WEST,
    BoardDirection::WEST,
    BoardDirection::NORTH_WEST,
];

impl BoardDirection {
    /// Up: `(-1,0)`.
    pub const NORTH: Self = Self::new(-1, 0);
    /// Up and right: `(-1,1)`.
    pub const NORTH_EAST: Self = Self::new(-1, 1);
    /// Right: `(0,1)`.
    pub const EAST: Self = Self::new(0, 1);
    /// Down and right: `(1,1)`.
    pub const SOUTH_EAST: Self = Self::new(1, 1);
    /// Down: `(1,0)`.
    pub const SOUTH: Self = Self::new(1, 0);
    /// Down and left: `(1,-1)`.
    pub const SOUTH_WEST: Self = Self::new(1, -1);
    /// Left: `(0,-1)`.
    pub const WEST: Self = Self::new(0, -1);
    /// Up and left: `(-1,-1)`.
    pub const NORTH_WEST: Self = Self::new(-1, -1);

    /// The step that goes `row_change` down and `column_change` to the right.
    pub const fn new(row_change: i32, column_change: i32) -> Self {
        Self { row_change, column_change }
    }

    /// How many rows the step goes down.
    pub const fn row_change(self) -> i32 {
        self.row_change
    }

    /// How many columns the step goes to the right.
    pub const fn column_change(self) -> i32 {
        self.column_change
    }
}

impl Neg for BoardDirection {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(self.row_change.saturating_neg(), self.column_change.saturating_neg())
    }
}

impl fmt::Display for BoardDirection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row_change, self.column_change)
    }
}
