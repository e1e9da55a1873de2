//! The pieces and moves of a `ChessBoard`.

use std::sync::Arc;

use pyo3::prelude::*;
use rankfile::chess::{self, Piece, Reach};
use rankfile::grid;

use super::chess_board::locate;
use super::grid::BoardPosition;
use crate::chess::{RoleArg, piece_object, piece_type};

/// A piece on its square, in the board as it was when the piece was asked for.
#[pyclass(frozen, module = "rankfile.board")]
pub(super) struct ChessPiece {
    board: Arc<chess::ChessBoard>,
    piece: Piece,
    position: grid::BoardPosition,
    /// The name of its square.
    #[pyo3(get)]
    cell: String,
}

impl ChessPiece {
    pub(super) fn of(board: Arc<chess::ChessBoard>, standing: chess::ChessPiece<'_>) -> Self {
        Self {
            board,
            piece: standing.piece(),
            position: standing.position(),
            cell: standing.cell().to_string(),
        }
    }

    fn reach(&self, to: &Bound<'_, PyAny>) -> PyResult<Reach> {
        let to = locate(&self.board, to)?;
        Ok(self
            .board
            .piece_at(self.position)
            .map_or(Reach::Unreachable, |piece| piece.valid_move(to)))
    }

    fn moves<'a>(
        &'a self,
        list: fn(chess::ChessPiece<'a>) -> Vec<chess::ChessMove>,
    ) -> Vec<ChessMove> {
        self.board.piece_at(self.position).into_iter().flat_map(list).map(ChessMove).collect()
    }
}

#[pymethods]
impl ChessPiece {
    /// Its type and colour.
    #[getter]
    fn piece<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        piece_object(py, self.piece).cloned()
    }

    #[getter]
    fn position(&self) -> BoardPosition {
        BoardPosition(self.position)
    }

    /// Whether it can go to a square, and what it finds there.
    fn valid_move<'py>(&self, to: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let name = match self.reach(to)? {
            Reach::Unreachable => "UNREACHABLE",
            Reach::Empty => "EMPTY",
            Reach::Capture => "CAPTURE",
        };
        to.py().import("rankfile.board")?.getattr("Reach")?.getattr(name)
    }

    /// Whether it can capture on a square.
    fn capturing_move(&self, to: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.reach(to)? == Reach::Capture)
    }

    /// Whether it can go to a square that is empty.
    fn non_capturing_move(&self, to: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.reach(to)? == Reach::Empty)
    }

    fn capturing_moves(&self) -> Vec<ChessMove> {
        self.moves(chess::ChessPiece::capturing_moves)
    }

    fn non_capturing_moves(&self) -> Vec<ChessMove> {
        self.moves(chess::ChessPiece::non_capturing_moves)
    }

    fn __repr__(&self) -> String {
        format!("<ChessPiece {} on {}>", self.piece.letter(), self.cell)
    }
}

/// A move on a `ChessBoard`. It prints as its two squares.
#[pyclass(frozen, eq, hash, module = "rankfile.board")]
#[derive(PartialEq, Eq, Hash)]
pub(super) struct ChessMove(pub(super) chess::ChessMove);

#[pymethods]
impl ChessMove {
    /// The square that the piece leaves.
    #[getter]
    fn get_from_position(&self) -> BoardPosition {
        BoardPosition(self.0.from())
    }

    /// The square that it goes to.
    #[getter]
    fn to_position(&self) -> BoardPosition {
        BoardPosition(self.0.to())
    }

    /// The piece that moves.
    #[getter]
    fn piece<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        piece_object(py, self.0.piece()).cloned()
    }

    /// The piece type that a pawn becomes, or `None`.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.0.promotion().map(piece_type)
    }

    /// The same move with another promotion.
    fn promoting_to(&self, piece_type: RoleArg) -> Self {
        Self(self.0.promoting_to(piece_type.0))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<ChessMove {}>", self.0)
    }
}
