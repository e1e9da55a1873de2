use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use rankfile::game::Game;
use rankfile::mnk;
use rankfile_draw::Picture;

use super::grid::{BoardPosition, PositionArg};
use super::stones::{self, Side, bad_move, bad_stones, bad_text};

/// A position of a game that is won by `line_length` stones in a line, such as tic-tac-toe.
#[pyclass(eq, module = "rankfile.mnk")]
#[derive(Clone, PartialEq)]
pub(super) struct Mnk(pub(super) mnk::Mnk);

#[pymethods]
impl Mnk {
    #[new]
    fn new(rows: usize, columns: usize, line_length: usize) -> PyResult<Self> {
        mnk::Mnk::new(rows, columns, line_length).map(Self).map_err(bad_stones)
    }

    /// Three in a line on 3x3.
    #[staticmethod]
    fn tic_tac_toe() -> Self {
        Self(mnk::Mnk::tic_tac_toe())
    }

    /// Five in a line on 15x15.
    #[staticmethod]
    fn gomoku() -> Self {
        Self(mnk::Mnk::gomoku())
    }

    /// The position with these stones. Without a `turn`, their number tells whose it is.
    #[staticmethod]
    #[pyo3(signature = (stones, line_length, turn = None))]
    fn from_stones(
        stones: &Bound<'_, PyAny>,
        line_length: usize,
        turn: Option<Side>,
    ) -> PyResult<Self> {
        let turn = turn.map(|side| side.0);
        mnk::Mnk::from_stones(stones::stones_of(stones)?, line_length, turn)
            .map(Self)
            .map_err(bad_stones)
    }

    /// Reads a position as `str` writes it, or a diagram.
    #[staticmethod]
    fn parse(text: &str, line_length: usize) -> PyResult<Self> {
        mnk::Mnk::parse(text, line_length).map(Self).map_err(|error| bad_text(text, error))
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.stones().rows()
    }

    #[getter]
    fn columns(&self) -> usize {
        self.0.stones().columns()
    }

    /// The stones in a line that win.
    #[getter]
    fn line_length(&self) -> usize {
        self.0.line_length()
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> Side {
        Side(self.0.turn())
    }

    /// A copy of the stones, as a `Matrix`.
    fn stones<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        stones::matrix_of(py, self.0.stones())
    }

    /// The empty cells, or none if the game is over.
    fn legal_moves(&self) -> Vec<BoardPosition> {
        self.0.legal_moves().as_ref().iter().copied().map(BoardPosition).collect()
    }

    /// How the game has ended, or `None`.
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        stones::verdict(py, self.0.verdict())
    }

    /// The legal move that `text` names.
    fn parse_move(&self, text: &str) -> PyResult<BoardPosition> {
        self.0.parse_move(text).map(BoardPosition).map_err(bad_move)
    }

    /// Puts a stone on a cell, given as such or by name. An illegal move changes nothing.
    fn play(&mut self, cell: &Bound<'_, PyAny>) -> PyResult<()> {
        let cell = match cell.cast::<PyString>() {
            Ok(text) => self.parse_move(text.to_str()?)?.0,
            Err(_) => cell.extract::<PositionArg>()?.0,
        };
        self.0.play(cell).map_err(bad_move)
    }

    /// The board in lines of text, with its labels.
    #[pyo3(signature = (*, symbols = false, flipped = false))]
    fn diagram(&self, symbols: bool, flipped: bool) -> String {
        stones::diagram(self.0.stones(), symbols, flipped)
    }

    /// The board as a picture.
    fn to_svg(&self) -> String {
        Picture::mnk(&self.0).to_svg()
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
        format!("Mnk.parse('{}', {})", self.0, self.line_length())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (self.__str__(), self.line_length());
        (py.get_type::<Self>().getattr("parse")?, arguments).into_pyobject(py)
    }
}
