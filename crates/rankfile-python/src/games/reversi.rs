use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use rankfile::game::Game;
use rankfile::reversi;
use rankfile_draw::Picture;

use super::grid::{BoardPosition, column_of};
use super::stones::{self, CellArg, PlaceError, Side, bad_move, bad_stones, bad_text};

/// A disc on a cell, or with `None` a pass. It prints as `f5` or `pass`.
#[pyclass(frozen, eq, hash, from_py_object, name = "Move", module = "rankfile.reversi")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ReversiMove(pub(super) reversi::Move);

#[pymethods]
impl ReversiMove {
    #[classattr]
    const PASS: Self = Self(reversi::Move::Pass);

    #[new]
    fn new(cell: Option<CellArg>) -> Self {
        cell.map_or(Self::PASS, |cell| Self(reversi::Move::Place(cell.0)))
    }

    /// Where the disc goes, or `None` for a pass.
    #[getter]
    fn cell(&self) -> Option<BoardPosition> {
        match self.0 {
            reversi::Move::Place(cell) => Some(BoardPosition(cell)),
            reversi::Move::Pass => None,
        }
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        self.cell().map_or("Move.PASS".into(), |cell| {
            format!("Move(({}, {}))", cell.0.row(), cell.0.column())
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.cell(),)).into_pyobject(py)
    }
}

/// A position of Reversi. Black is `Player.FIRST`.
#[pyclass(eq, module = "rankfile.reversi")]
#[derive(Clone, PartialEq)]
pub(super) struct Reversi(pub(super) reversi::Reversi);

#[pymethods]
impl Reversi {
    #[new]
    #[pyo3(signature = (size = 8))]
    fn new(size: usize) -> PyResult<Self> {
        reversi::Reversi::new(size).map(Self).map_err(bad_stones)
    }

    /// Reads a position as `str` writes it, or a diagram and the side to move.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        text.parse().map(Self).map_err(|error| bad_text(text, error))
    }

    /// The position with these discs and `turn` to move.
    #[staticmethod]
    fn from_stones(stones: &Bound<'_, PyAny>, turn: Side) -> PyResult<Self> {
        reversi::Reversi::from_stones(stones::stones_of(stones)?, turn.0)
            .map(Self)
            .map_err(bad_stones)
    }

    /// Moves as one text, such as `f5d6c3`.
    #[staticmethod]
    fn transcript(moves: Vec<ReversiMove>) -> String {
        reversi::Reversi::transcript(&moves.iter().map(|played| played.0).collect::<Vec<_>>())
    }

    /// The cells along one side.
    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> Side {
        Side(self.0.turn())
    }

    /// Whose disc is on a cell, or `None`.
    fn disc_at(&self, cell: CellArg) -> Option<Side> {
        self.0.disc_at(cell.0).map(Side)
    }

    /// A copy of the discs, as a `Matrix`.
    fn stones<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        stones::matrix_of(py, &self.0.stones())
    }

    /// The number of a side's discs.
    fn discs(&self, player: Side) -> usize {
        self.0.discs(player.0)
    }

    /// The number of empty cells.
    fn empty_cells(&self) -> usize {
        self.0.empty_cells()
    }

    /// A side's score if the game ended here: the empty cells go to the winner, or are shared.
    fn score(&self, player: Side) -> usize {
        self.0.score(player.0)
    }

    /// The legal moves. A side that must pass has that one, and a finished game has none.
    fn legal_moves(&self) -> Vec<ReversiMove> {
        self.0.legal_moves().as_ref().iter().copied().map(ReversiMove).collect()
    }

    /// How the game has ended, or `None`.
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        stones::verdict(py, self.0.verdict())
    }

    /// The legal move that `text` names.
    fn parse_move(&self, text: &str) -> PyResult<ReversiMove> {
        self.0.parse_move(text).map(ReversiMove).map_err(bad_move)
    }

    /// Plays a move, a cell or the name of one. An illegal one changes nothing, and the error says why.
    fn play(&mut self, chosen: &Bound<'_, PyAny>) -> PyResult<()> {
        let chosen = match (chosen.cast::<ReversiMove>(), chosen.cast::<PyString>()) {
            (Ok(chosen), _) => *chosen.get(),
            (_, Ok(text)) => self.parse_move(text.to_str()?)?,
            _ => ReversiMove::new(Some(chosen.extract()?)),
        };
        self.0.play(chosen.0).map_err(bad_move)
    }

    /// Plays a transcript such as `f5d6c3`, and returns its moves with the passes among them.
    /// After an error, the position is the one before the bad move.
    fn play_transcript(&mut self, text: &str) -> PyResult<Vec<ReversiMove>> {
        let moves = self.0.play_transcript(text).map_err(|error| {
            PlaceError::new_err(format!(
                "character {}: {error}",
                column_of(text, error.span().start)
            ))
        })?;
        Ok(moves.into_iter().map(ReversiMove).collect())
    }

    /// The board in lines of text, with its labels.
    #[pyo3(signature = (*, symbols = false, flipped = false))]
    fn diagram(&self, symbols: bool, flipped: bool) -> String {
        stones::diagram(&self.0.stones(), symbols, flipped)
    }

    /// The board as a picture.
    fn to_svg(&self) -> String {
        Picture::reversi(&self.0).to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Reversi.parse('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("parse")?, (self.__str__(),)).into_pyobject(py)
    }
}
