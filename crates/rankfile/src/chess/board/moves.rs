use core::fmt;

use super::arrangement::cell_of;
use crate::chess::{Cell, Piece, Role};
use crate::grid::BoardPosition;

/// A move on a [`ChessBoard`](super::ChessBoard). It prints as `a8d8`, or `b7b8q` if it promotes.
///
/// ```
/// use rankfile::chess::{ChessBoard, Color, Role};
///
/// let mut board: ChessBoard = "..\nP.".parse()?;
/// let step = board.non_capturing_moves(Color::White)[0];
/// assert_eq!(step.to_string(), "a1a2q");
/// board.move_piece(step.promoting_to(Role::Knight))?;
/// assert_eq!(board.to_string(), "N.\n..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChessMove {
    pub(super) from: BoardPosition,
    pub(super) to: BoardPosition,
    pub(super) piece: Piece,
    pub(super) promotion: Option<Role>,
    /// The board's height, which the names of the squares depend on.
    pub(super) rows: u8,
}

impl ChessMove {
    /// Where the piece stands.
    pub fn from(self) -> BoardPosition {
        self.from
    }

    /// Where it goes.
    pub fn to(self) -> BoardPosition {
        self.to
    }

    /// The piece that moves.
    pub fn piece(self) -> Piece {
        self.piece
    }

    /// What a pawn that reaches its last row becomes.
    pub fn promotion(self) -> Option<Role> {
        self.promotion
    }

    /// The same move with another piece chosen for the promotion.
    #[must_use]
    pub fn promoting_to(self, role: Role) -> Self {
        Self { promotion: Some(role), ..self }
    }

    /// The names of the origin and the target.
    pub(crate) fn cells(self) -> (Cell, Cell) {
        (cell_of(self.from, self.rows.into()), cell_of(self.to, self.rows.into()))
    }
}

impl fmt::Display for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = self.cells();
        write!(f, "{from}{to}")?;
        self.promotion.map_or(Ok(()), |role| write!(f, "{}", role.letter().to_ascii_lowercase()))
    }
}

impl fmt::Debug for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
