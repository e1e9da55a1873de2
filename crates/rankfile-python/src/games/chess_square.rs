use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rankfile::chess::{self, NameError};

use super::chess_board::BoardError;
use crate::chess::{RoleArg, piece_type};

/// A square of the 8x8 board and the type of piece on it, if any: `d4` or `Qd4`. These are
/// ordered by square, from a1 to h8, and then by piece, with the empty square first.
#[pyclass(frozen, eq, ord, hash, module = "rankfile.board")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ChessSquare(pub(super) chess::ChessSquare);

fn checked(square: Result<chess::ChessSquare, NameError>) -> PyResult<ChessSquare> {
    square.map(ChessSquare).map_err(|error| BoardError::new_err(error.to_string()))
}

#[pymethods]
impl ChessSquare {
    #[new]
    #[pyo3(signature = (file, rank, piece = None))]
    fn new(file: char, rank: &Bound<'_, PyAny>, piece: Option<RoleArg>) -> PyResult<Self> {
        Self::from_name(&format!("{file}{}", rank.str()?), piece)
    }

    /// The square with a name such as `d4`, holding a piece of this type.
    #[staticmethod]
    #[pyo3(signature = (name, piece = None))]
    fn from_name(name: &str, piece: Option<RoleArg>) -> PyResult<Self> {
        checked(chess::ChessSquare::from_name(name, piece.map(|role| role.0)))
    }

    /// Reads `d4` or `Qd4`.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        checked(text.parse())
    }

    /// Its number in `rankfile.chess`, from 0 for a1.
    #[getter]
    fn square(&self) -> usize {
        self.0.square().index()
    }

    /// A letter from `a` to `h`.
    #[getter]
    fn file(&self) -> char {
        self.0.file().char()
    }

    /// A number from 1 to 8.
    #[getter]
    fn rank(&self) -> usize {
        self.0.rank().index() + 1
    }

    /// The type of its piece, such as `rankfile.chess.QUEEN`, or `None`.
    #[getter]
    fn piece(&self) -> Option<usize> {
        self.0.piece().map(piece_type)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("ChessSquare.parse('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.file(), self.rank(), self.piece())).into_pyobject(py)
    }
}
