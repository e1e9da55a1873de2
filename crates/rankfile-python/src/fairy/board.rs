use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use rankfile::chess::{Color, Reach};
use rankfile::{fairy, grid};
use rankfile_draw::Picture;

use super::piece::{FairyPiece, piece_error};
use super::{FairyMove, refusal};
use crate::chess::ColorArg;
use crate::games::grid::{BoardPosition, PositionArg};

pyo3::import_exception!(rankfile.board, BoardError);
pyo3::import_exception!(rankfile.board, DiagramError);

/// Any arrangement of fairy pieces on any rectangle up to 26x26. Like a `ChessBoard`, it knows how
/// pieces move and nothing else.
#[pyclass(eq, module = "rankfile.fairy")]
#[derive(PartialEq)]
pub(super) struct FairyBoard(pub(super) Arc<fairy::FairyBoard>);

/// The position that a `BoardPosition`, a tuple or a name such as `e4` stands for.
fn locate(board: &fairy::FairyBoard, place: &Bound<'_, PyAny>) -> PyResult<grid::BoardPosition> {
    let Ok(name) = place.cast::<PyString>() else { return Ok(place.extract::<PositionArg>()?.0) };
    (name.to_str()?.parse().ok().and_then(|cell| board.position_of(cell)))
        .ok_or_else(|| BoardError::new_err(format!("the board has no square {name:?}")))
}

fn wrapped(moves: Vec<fairy::FairyMove>) -> Vec<FairyMove> {
    moves.into_iter().map(FairyMove).collect()
}

impl FairyBoard {
    fn standing(&self, piece: fairy::StandingPiece<'_>) -> StandingPiece {
        StandingPiece { board: Arc::clone(&self.0), position: piece.position() }
    }
}

#[pymethods]
impl FairyBoard {
    #[new]
    fn new(rows: usize, columns: usize) -> PyResult<Self> {
        let board = fairy::FairyBoard::new(rows, columns);
        Ok(Self(board.map_err(|error| BoardError::new_err(error.to_string()))?.into()))
    }

    /// Reads a diagram whose letters and symbols are those of `pieces`.
    #[staticmethod]
    fn parse(text: &str, pieces: &Bound<'_, PyAny>) -> PyResult<Self> {
        let pieces = pieces.try_iter()?.map(|item| Ok(item?.cast::<FairyPiece>()?.get().0.clone()));
        let board = fairy::FairyBoard::from_diagram(text, &pieces.collect::<PyResult<Vec<_>>>()?);
        Ok(Self(board.map_err(|error| DiagramError::new_err(error.to_string()))?.into()))
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    #[getter]
    fn columns(&self) -> usize {
        self.0.columns()
    }

    /// The piece on a square, to ask about its moves.
    fn piece_at(&self, square: &Bound<'_, PyAny>) -> PyResult<Option<StandingPiece>> {
        Ok(self.0.piece_at(locate(&self.0, square)?).map(|piece| self.standing(piece)))
    }

    /// One side's pieces, row by row.
    fn pieces(&self, color: ColorArg) -> Vec<StandingPiece> {
        self.0.pieces(color.0).map(|piece| self.standing(piece)).collect()
    }

    /// Puts a piece on a square, in place of whatever stood there.
    fn place(
        &mut self,
        square: &Bound<'_, PyAny>,
        color: ColorArg,
        piece: &FairyPiece,
    ) -> PyResult<()> {
        let position = locate(&self.0, square)?;
        Arc::make_mut(&mut self.0).place(position, color.0, &piece.0).map_err(|error| {
            match error.kind() {
                fairy::PieceErrorKind::OffBoard => BoardError::new_err(error.to_string()),
                _ => piece_error(error),
            }
        })
    }

    /// Empties a square, and says whether a piece stood there.
    fn remove(&mut self, square: &Bound<'_, PyAny>) -> PyResult<bool> {
        let position = locate(&self.0, square)?;
        Ok(Arc::make_mut(&mut self.0).remove(position))
    }

    fn capturing_moves(&self, color: ColorArg) -> Vec<FairyMove> {
        wrapped(self.0.capturing_moves(color.0))
    }

    fn non_capturing_moves(&self, color: ColorArg) -> Vec<FairyMove> {
        wrapped(self.0.non_capturing_moves(color.0))
    }

    /// Moves a piece, and says whether it captured. Raises `IllegalMoveError` with the reason.
    fn move_piece(
        &mut self,
        origin: &Bound<'_, PyAny>,
        target: &Bound<'_, PyAny>,
    ) -> PyResult<bool> {
        let (from, to) = (locate(&self.0, origin)?, locate(&self.0, target)?);
        Arc::make_mut(&mut self.0)
            .move_piece(from, to)
            .map_err(|error| refusal(origin.py(), &error))
    }

    /// The board as text with its labels, which `parse` reads back.
    #[pyo3(signature = (*, symbols = false, flipped = false))]
    fn diagram(&self, symbols: bool, flipped: bool) -> String {
        self.0.diagram(symbols, flipped)
    }

    fn _repr_svg_(&self) -> String {
        Picture::fairy(&self.0).to_svg()
    }

    fn copy(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }
}

/// A piece on its square, in the board as it was when the piece was asked for.
#[pyclass(frozen, module = "rankfile.fairy")]
pub(super) struct StandingPiece {
    board: Arc<fairy::FairyBoard>,
    position: grid::BoardPosition,
}

impl StandingPiece {
    fn get(&self) -> fairy::StandingPiece<'_> {
        self.board.piece_at(self.position).expect("a shared board is never changed")
    }

    fn reach(&self, to: &Bound<'_, PyAny>) -> PyResult<Reach> {
        Ok(self.get().valid_move(locate(&self.board, to)?))
    }
}

#[pymethods]
impl StandingPiece {
    /// Its kind.
    #[getter]
    fn piece(&self) -> FairyPiece {
        FairyPiece(self.get().piece().clone())
    }

    /// `True` for White.
    #[getter]
    fn color(&self) -> bool {
        self.get().color() == Color::White
    }

    #[getter]
    fn position(&self) -> BoardPosition {
        BoardPosition(self.position)
    }

    /// The name of its square.
    #[getter]
    fn cell(&self) -> String {
        self.get().cell().to_string()
    }

    /// Whether it can go to a square, and what it finds there.
    fn valid_move<'py>(&self, to: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let name = format!("{:?}", self.reach(to)?).to_uppercase();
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

    fn capturing_moves(&self) -> Vec<FairyMove> {
        wrapped(self.get().capturing_moves())
    }

    fn non_capturing_moves(&self) -> Vec<FairyMove> {
        wrapped(self.get().non_capturing_moves())
    }

    fn __repr__(&self) -> String {
        format!("<StandingPiece {} on {}>", self.get().piece().name(), self.cell())
    }
}
