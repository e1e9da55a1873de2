use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use rankfile::chess::{self, Cell, MoveError, MoveErrorKind, Piece};
use rankfile::grid;
use rankfile_draw::Picture;

use super::chess_piece::{ChessMove, ChessPiece};
use super::chess_square::ChessSquare;
use super::grid::{BoardPosition, PositionArg, to_matrix};
use crate::chess::{BaseBoard, ColorArg, RoleArg, color_of, piece_object};

pyo3::import_exception!(rankfile.board, BoardError);
pyo3::import_exception!(rankfile.board, DiagramError);
pyo3::import_exception!(rankfile.chess, AmbiguousMoveError);
pyo3::import_exception!(rankfile.chess, IllegalMoveError);
pyo3::import_exception!(rankfile.chess, InvalidMoveError);

/// Any arrangement of pieces on any rectangle up to 26x26. It knows how pieces move and nothing
/// else: either side may move, and there is no check, castling or en passant.
#[pyclass(eq, module = "rankfile.board")]
#[derive(Clone, PartialEq)]
pub(super) struct ChessBoard(pub(super) chess::ChessBoard);

fn cell_of(name: &str) -> PyResult<Cell> {
    name.parse().map_err(|error: chess::NameError| BoardError::new_err(error.to_string()))
}

/// The position that a `BoardPosition`, a tuple or a name such as `e4` stands for.
pub(super) fn locate(
    board: &chess::ChessBoard,
    place: &Bound<'_, PyAny>,
) -> PyResult<grid::BoardPosition> {
    let Ok(name) = place.cast::<PyString>() else { return Ok(place.extract::<PositionArg>()?.0) };
    board.position_of(cell_of(name.to_str()?)?).ok_or_else(|| {
        BoardError::new_err(format!(
            "{name} is not on this {}x{} board",
            board.rows(),
            board.columns()
        ))
    })
}

pub(super) fn move_error(py: Python<'_>, error: MoveError) -> PyErr {
    match error.kind() {
        MoveErrorKind::Illegal(reason) => {
            let raised = IllegalMoveError::new_err(error.to_string());
            raised.value(py).setattr("reason", reason.to_string()).err().unwrap_or(raised)
        }
        MoveErrorKind::Ambiguous(_) => AmbiguousMoveError::new_err(error.to_string()),
        _ => InvalidMoveError::new_err(error.to_string()),
    }
}

fn maybe_piece(py: Python<'_>, piece: Option<Piece>) -> PyResult<Option<Bound<'_, PyAny>>> {
    piece.map(|piece| piece_object(py, piece).cloned()).transpose()
}

#[pymethods]
impl ChessBoard {
    #[classattr]
    const MAX_SIDE: usize = chess::ChessBoard::MAX_SIDE;

    #[new]
    fn new(rows: usize, columns: usize) -> PyResult<Self> {
        chess::ChessBoard::new(rows, columns)
            .map(Self)
            .map_err(|error| BoardError::new_err(error.to_string()))
    }

    /// Reads a diagram: a line for each row, top row first, with `.` for an empty square.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        text.parse()
            .map(Self)
            .map_err(|error: chess::DiagramError| DiagramError::new_err(error.to_string()))
    }

    /// The pieces of a `rankfile.chess.Board` or `BaseBoard`.
    #[staticmethod]
    fn from_placement(board: &BaseBoard) -> PyResult<Self> {
        let placement =
            board.placement().ok_or_else(|| PyValueError::new_err("the board's masks disagree"))?;
        Ok(Self((&placement).into()))
    }

    /// The pieces as a `rankfile.chess.BaseBoard`, or `None` if this is not 8x8.
    fn to_placement<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let convert = |pieces: chess::Placement| {
            py.import("rankfile.chess")?.call_method1("BaseBoard", (pieces.to_string(),))
        };
        self.0.to_placement().map(convert).transpose()
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    #[getter]
    fn columns(&self) -> usize {
        self.0.columns()
    }

    /// A copy of the pieces, as a `Matrix`.
    fn matrix<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_matrix(py, self.0.matrix(), |piece| maybe_piece(py, piece))
    }

    /// Where the square of a name such as `e4` is, or `None` if it is off the board.
    fn position_of(&self, cell: &str) -> PyResult<Option<BoardPosition>> {
        Ok(self.0.position_of(cell_of(cell)?).map(BoardPosition))
    }

    /// The name of a square, or `None` if it is off the board.
    fn cell_at(&self, position: PositionArg) -> Option<String> {
        self.0.cell_at(position.0).map(|cell| cell.to_string())
    }

    /// The piece on a square, or `None`.
    fn piece_at(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<ChessPiece>> {
        Ok(self
            .0
            .piece_at(locate(&self.0, position)?)
            .map(|piece| ChessPiece::of(self.0.clone().into(), piece)))
    }

    /// One side's pieces, row by row.
    fn pieces(&self, color: bool) -> Vec<ChessPiece> {
        let board = std::sync::Arc::new(self.0.clone());
        self.0.pieces(color_of(color)).map(|piece| ChessPiece::of(board.clone(), piece)).collect()
    }

    /// Every square from a1 on, or `None` if the board is larger than 8x8.
    fn squares(&self) -> Option<Vec<ChessSquare>> {
        Some(self.0.squares()?.into_iter().map(ChessSquare).collect())
    }

    /// Puts a `rankfile.chess.Piece` on a square, and returns what stood there.
    fn place<'py>(
        &mut self,
        position: &Bound<'py, PyAny>,
        piece: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (color, role) = (piece.getattr("color")?, piece.getattr("piece_type")?);
        let piece = Piece::new(color.extract::<ColorArg>()?.0, role.extract::<RoleArg>()?.0);
        let replaced = self.0.place(locate(&self.0, position)?, piece);
        maybe_piece(
            position.py(),
            replaced.map_err(|error| BoardError::new_err(error.to_string()))?,
        )
    }

    /// Empties a square, and returns what stood there.
    fn remove<'py>(&mut self, position: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
        maybe_piece(position.py(), self.0.remove(locate(&self.0, position)?))
    }

    /// One side's moves that capture.
    fn capturing_moves(&self, color: bool) -> Vec<ChessMove> {
        self.0.capturing_moves(color_of(color)).into_iter().map(ChessMove).collect()
    }

    /// One side's moves to empty squares.
    fn non_capturing_moves(&self, color: bool) -> Vec<ChessMove> {
        self.0.non_capturing_moves(color_of(color)).into_iter().map(ChessMove).collect()
    }

    /// The move between two squares. If there is none, the error says why.
    fn find_move(
        &self,
        from_position: &Bound<'_, PyAny>,
        to_position: &Bound<'_, PyAny>,
    ) -> PyResult<ChessMove> {
        let found =
            self.0.find_move(locate(&self.0, from_position)?, locate(&self.0, to_position)?);
        found.map(ChessMove).map_err(|error| move_error(from_position.py(), error))
    }

    /// The move that a text such as `a1a4` names.
    fn parse_move(&self, py: Python<'_>, text: &str) -> PyResult<ChessMove> {
        self.0.parse_move(text).map(ChessMove).map_err(|error| move_error(py, error))
    }

    /// Makes a move, and returns the piece that it captured.
    fn move_piece<'py>(
        &mut self,
        py: Python<'py>,
        chosen: &ChessMove,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        maybe_piece(py, self.0.move_piece(chosen.0).map_err(|error| move_error(py, error))?)
    }

    /// The board in lines of text, which `parse` reads.
    #[pyo3(signature = (*, symbols = false, labels = false, flipped = false))]
    fn diagram(&self, symbols: bool, labels: bool, flipped: bool) -> String {
        self.0
            .diagram()
            .symbols(symbols)
            .labels(labels)
            .flipped(flipped)
            .to_string()
            .trim_end()
            .into()
    }

    /// The board as a picture.
    fn to_svg(&self) -> String {
        Picture::chess(&self.0).to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.0.to_string().trim_end().into()
    }

    fn __repr__(&self) -> String {
        format!("ChessBoard.parse({:?})", self.__str__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("parse")?, (self.__str__(),)).into_pyobject(py)
    }
}
