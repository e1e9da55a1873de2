//! Why an arrangement of pieces is not a position.

use core::fmt;

use super::{CastlingSide, Cell, Color, Piece};

/// A [`Setup`](super::Setup) or [`ChessBoard`](super::ChessBoard) that is not a valid position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionError {
    kind: PositionErrorKind,
}

/// The cause of a [`PositionError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionErrorKind {
    /// The board is not 8x8.
    NotEightByEight,
    /// This side has no king.
    MissingKing(Color),
    /// This side has a king too many, on this square.
    TooManyKings(Color, Cell),
    /// A pawn stands on the first or the last rank.
    PawnOnBackRank(Cell),
    /// The side that is not to move is in check. Its king is on this square.
    WaitingSideInCheck(Cell),
    /// This castling right has no rook, or no king on the rook's rank.
    StaleCastlingRight(Color, CastlingSide),
    /// Two rooks on the same side of the king have the right to castle.
    TooManyCastlingRights(Color),
    /// The en passant square is not on the rank that the waiting side's pawns step over.
    EnPassantOnWrongRank(Cell),
    /// No pawn can just have stepped over the en passant square.
    StaleEnPassant(Cell),
    /// There are pockets, which only Crazyhouse has.
    UnexpectedPockets,
    /// There are check counters, which only Three-check has.
    UnexpectedCheckCounters,
    /// The variant has no such piece, on the board or in a pocket.
    ForbiddenPiece(Piece),
    /// Crazyhouse: the board and the pockets hold more than 64 pieces.
    TooManyPieces,
    /// Racing Kings: a king, on this square, is in check.
    KingInCheck(Cell),
    /// The game would have ended before it came to this.
    PastTheEnd,
}

impl PositionError {
    /// The cause.
    pub fn kind(&self) -> PositionErrorKind {
        self.kind
    }

    /// The square at fault, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        use PositionErrorKind::{KingInCheck, PawnOnBackRank, TooManyKings, WaitingSideInCheck};
        match self.kind {
            TooManyKings(_, cell)
            | PawnOnBackRank(cell)
            | WaitingSideInCheck(cell)
            | KingInCheck(cell) => Some(cell),
            _ => None,
        }
    }
}

impl From<PositionErrorKind> for PositionError {
    fn from(kind: PositionErrorKind) -> Self {
        Self { kind }
    }
}

impl fmt::Display for PositionErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotEightByEight => write!(f, "the board is not 8x8"),
            Self::MissingKing(color) => write!(f, "{} has no king", color.side()),
            Self::TooManyKings(color, cell) => {
                write!(f, "{} has too many kings: there is another on {cell}", color.side())
            }
            Self::PawnOnBackRank(cell) => {
                write!(f, "the pawn on {cell} is on the first or last rank")
            }
            Self::WaitingSideInCheck(cell) => {
                write!(f, "the side not to move is in check: its king on {cell} could be taken")
            }
            Self::StaleCastlingRight(color, side) => write!(
                f,
                "{} has the right to castle {side}, but no king and rook in place for it",
                color.side()
            ),
            Self::TooManyCastlingRights(color) => {
                write!(f, "{} has two castling rights on one side of the king", color.side())
            }
            Self::EnPassantOnWrongRank(cell) => write!(
                f,
                "the en passant square {cell} is on the wrong rank: it is the square that the pawn stepped over"
            ),
            Self::StaleEnPassant(cell) => {
                write!(f, "no pawn can just have stepped over the en passant square {cell}")
            }
            Self::UnexpectedPockets => write!(f, "only Crazyhouse has pockets"),
            Self::UnexpectedCheckCounters => write!(f, "only Three-check has check counters"),
            Self::ForbiddenPiece(piece) => {
                write!(f, "this variant allows no {} {} there", piece.color(), piece.role().name())
            }
            Self::TooManyPieces => write!(f, "the board and the pockets hold more than 64 pieces"),
            Self::KingInCheck(cell) => {
                write!(f, "the king on {cell} is in check, which Racing Kings forbids")
            }
            Self::PastTheEnd => write!(f, "the game would have ended before this position"),
        }
    }
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl core::error::Error for PositionError {}
