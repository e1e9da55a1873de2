//! What games with two kinds of stones share: their boards as text, and the names of cells.
//!
//! `X` is the first player's stone and `O` the second's. A cell is named by a letter for its
//! column and a number for its row, with `a1` at the top left.

mod diagram;
mod error;

pub use diagram::{StoneDiagram, Stones};
pub(crate) use diagram::{letter, read_cell, read_rows};
pub use error::{PlaceError, PlaceErrorKind, StonesError, StonesErrorKind};

use alloc::format;
use alloc::string::{String, ToString};

use crate::grid::BoardPosition;
use crate::text::is_blank;

/// Columns are named by letters, and there are 26 of those.
pub(crate) const MAX_SIDE: usize = 26;

/// The name of a cell, such as `f5`. One that has no name is written as `(row,column)`.
///
/// ```
/// use rankfile::{grid::BoardPosition, stones};
///
/// assert_eq!(stones::cell_name(BoardPosition::new(4, 5)), "f5");
/// assert_eq!(stones::parse_cell("F5"), stones::parse_cell("(4, 5)"));
/// ```
pub fn cell_name(cell: BoardPosition) -> String {
    if cell.in_square(MAX_SIDE) {
        format!("{}{}", char::from(b'a' + cell.column() as u8), cell.row() + 1)
    } else {
        cell.to_string()
    }
}

/// The cell that a name in either case, or `(row,column)`, stands for.
pub fn parse_cell(text: &str) -> Option<BoardPosition> {
    let text = text.trim_matches(is_blank);
    match text.as_bytes() {
        [column, b'1'..=b'9', ..] if column.is_ascii_alphabetic() => Some(BoardPosition::new(
            text[1..].parse::<i32>().ok()? - 1,
            i32::from(column.to_ascii_lowercase() - b'a'),
        )),
        _ => text.parse().ok(),
    }
}
