use core::fmt;
use core::str::FromStr;

use super::{NameError, NameKind, Square};

/// The name of a square on a chess board of any size, from `a1` to `z26`.
///
/// Ranks count from the bottom and grid rows from the top, so only a board can turn one
/// into the other: see [`ChessBoard::position_of`](super::ChessBoard::position_of).
///
/// ```
/// use rankfile::chess::{Cell, Square};
///
/// assert_eq!("e2".parse::<Cell>()?.square(), Some(Square::E2));
/// assert_eq!("j10".parse::<Cell>()?.square(), None);
/// # Ok::<(), rankfile::chess::NameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    rank: u8,
    file: u8,
}

impl Cell {
    /// Files are named by letters, and there are 26 of those.
    pub(super) const MAX_SIDE: usize = 26;

    /// The cell on a file and a rank that are both counted from 0.
    pub const fn new(file: usize, rank: usize) -> Option<Self> {
        if file < Self::MAX_SIDE && rank < Self::MAX_SIDE {
            Some(Self::on_board(file, rank))
        } else {
            None
        }
    }

    /// As [`new`](Self::new), for a file and rank that are known to lie on a board.
    pub(crate) const fn on_board(file: usize, rank: usize) -> Self {
        Self { rank: rank as u8, file: file as u8 }
    }

    /// The file, where `a` is 0.
    pub const fn file_index(self) -> usize {
        self.file as usize
    }

    /// The rank, where `1` is 0.
    pub const fn rank_index(self) -> usize {
        self.rank as usize
    }

    /// The square of the same name on the 8x8 board.
    pub const fn square(self) -> Option<Square> {
        Square::from_name(b'a' + self.file, b'1' + self.rank)
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file) as char
    }
}

impl From<Square> for Cell {
    #[inline]
    fn from(square: Square) -> Self {
        Self::on_board(square.file_index(), square.rank_index())
    }
}

impl PartialEq<Square> for Cell {
    fn eq(&self, square: &Square) -> bool {
        *self == Self::from(*square)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let cell = match text.as_bytes() {
            [file @ b'a'..=b'z', b'1'..=b'9', ..] => (text[1..].parse::<usize>().ok())
                .and_then(|rank| Self::new(usize::from(file - b'a'), rank - 1)),
            _ => None,
        };
        cell.ok_or_else(|| NameError::new(NameKind::Cell, text))
    }
}
