//! Geometry on any rectangle. Row 0 is the top row, and north is `(-1,0)`.
//!
//! ```
//! use rankfile::grid::{BoardDirection, BoardPosition, Matrix};
//!
//! let mut board = Matrix::square(3, '.');
//! let corner = BoardPosition::new(2, 0);
//! for position in corner.ray(BoardDirection::NORTH_EAST, 3, 3) {
//!     board[position] = 'x';
//! }
//! assert_eq!(board.values().collect::<String>(), "..x.x....");
//! ```

mod direction;
mod matrix;
mod position;

pub use direction::{BoardDirection, CARDINAL_DIRECTIONS};
pub use matrix::Matrix;
pub use position::{
    BoardPosition, ParsePositionError, ParsePositionErrorKind, rectangular_positions,
};
