use alloc::vec::Vec;

use super::arrangement::cell_of;
use super::{ChessBoard, ChessMove};
use crate::chess::{Cell, Piece, Role};
use crate::grid::BoardPosition;

/// A piece standing on a [`ChessBoard`], which knows its moves.
///
/// ```
/// use rankfile::chess::{ChessBoard, Reach};
/// use rankfile::grid::BoardPosition;
///
/// let board: ChessBoard = "R.n.".parse()?;
/// let rook = board.piece_at(BoardPosition::new(0, 0)).unwrap();
/// let reach = [1, 2, 3].map(|column| rook.valid_move(BoardPosition::new(0, column)));
/// assert_eq!(reach, [Reach::Empty, Reach::Capture, Reach::Unreachable]);
/// # Ok::<(), rankfile::chess::DiagramError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ChessPiece<'a> {
    board: &'a ChessBoard,
    position: BoardPosition,
    piece: Piece,
}

/// Whether a piece can go to a square, and what it finds there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// It cannot go there.
    Unreachable,
    /// It can go there, and the square is empty.
    Empty,
    /// It can go there, and captures.
    Capture,
}

impl<'a> ChessPiece<'a> {
    pub(super) fn new(board: &'a ChessBoard, position: BoardPosition, piece: Piece) -> Self {
        Self { board, position, piece }
    }

    /// The colour and role.
    pub fn piece(self) -> Piece {
        self.piece
    }

    /// Where it stands.
    pub fn position(self) -> BoardPosition {
        self.position
    }

    /// The name of its square.
    pub fn cell(self) -> Cell {
        cell_of(self.position, self.board.rows())
    }

    /// Whether it can go to `to`, and what it finds there.
    pub fn valid_move(self, to: BoardPosition) -> Reach {
        let mut found = Reach::Unreachable;
        self.board.visit_targets(self.position, self.piece, true, |target, reach| {
            if target == to {
                found = reach;
            }
        });
        found
    }

    /// Whether it can capture on `to`.
    pub fn capturing_move(self, to: BoardPosition) -> bool {
        self.valid_move(to) == Reach::Capture
    }

    /// Whether it can go to `to` without capturing.
    pub fn non_capturing_move(self, to: BoardPosition) -> bool {
        self.valid_move(to) == Reach::Empty
    }

    /// Its captures. A promotion is listed once, as one to a queen.
    pub fn capturing_moves(self) -> Vec<ChessMove> {
        self.moves_that_reach(Reach::Capture)
    }

    /// Its moves to empty squares. A promotion is listed once, as one to a queen.
    pub fn non_capturing_moves(self) -> Vec<ChessMove> {
        self.moves_that_reach(Reach::Empty)
    }

    fn moves_that_reach(self, wanted: Reach) -> Vec<ChessMove> {
        let mut moves = Vec::new();
        self.board.visit_targets(self.position, self.piece, true, |target, reach| {
            if reach == wanted {
                moves.push(self.move_to(target));
            }
        });
        moves
    }

    /// The move to a square of the board, whether or not it is possible.
    pub(crate) fn move_to(self, to: BoardPosition) -> ChessMove {
        let rows = self.board.rows();
        let promotes = self.piece.role() == Role::Pawn
            && self.board.is_last_rank(self.piece.color(), cell_of(to, rows));
        ChessMove {
            from: self.position,
            to,
            piece: self.piece,
            promotion: promotes.then_some(Role::Queen),
            rows: rows as u8,
        }
    }
}
