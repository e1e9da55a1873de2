//! What Reversi and the m,n,k games share: players, verdicts, cells and errors.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rankfile::game::{Player, Verdict};
use rankfile::grid::{self, Matrix};
use rankfile::stones::{self, StoneDiagram, Stones};

use super::grid::{BoardPosition, PositionArg, column_of, to_matrix};

pyo3::import_exception!(rankfile.stones, StonesError);
pyo3::import_exception!(rankfile.stones, PlaceError);

/// A member of the enum `rankfile.game.Player`.
#[derive(Clone, Copy)]
pub(super) struct Side(pub(super) Player);

fn players(py: Python<'_>) -> PyResult<&[Py<PyAny>; 2]> {
    static PLAYERS: PyOnceLock<[Py<PyAny>; 2]> = PyOnceLock::new();
    PLAYERS.get_or_try_init(py, || {
        let class = py.import("rankfile.game")?.getattr("Player")?;
        Ok([class.getattr("FIRST")?.unbind(), class.getattr("SECOND")?.unbind()])
    })
}

impl<'py> IntoPyObject<'py> for Side {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(players(py)?[usize::from(self.0 == Player::Second)].bind(py).clone())
    }
}

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match players(object.py())? {
            [first, _] if object.is(first) => Ok(Self(Player::First)),
            [_, second] if object.is(second) => Ok(Self(Player::Second)),
            _ => Err(PyTypeError::new_err(format!("expected a Player, got {:?}", &*object))),
        }
    }
}

/// A position, or the name of a cell such as `f5`.
pub(super) struct CellArg(pub(super) grid::BoardPosition);

impl FromPyObject<'_, '_> for CellArg {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Ok(name) = object.extract::<&str>() else {
            return object.extract().map(|PositionArg(cell)| Self(cell));
        };
        let cell = stones::parse_cell(name).map(Self);
        cell.ok_or_else(|| PlaceError::new_err(format!("{name:?} is no cell; write one as f5")))
    }
}

pub(super) fn diagram(stones: &Stones, symbols: bool, flipped: bool) -> String {
    StoneDiagram::new(stones).symbols(symbols).flipped(flipped).to_string().trim_end().into()
}

pub(super) fn verdict(
    py: Python<'_>,
    verdict: Option<Verdict>,
) -> PyResult<Option<Bound<'_, PyAny>>> {
    let winner = match verdict {
        None => return Ok(None),
        Some(Verdict::Win(winner)) => Some(Side(winner)),
        Some(Verdict::Draw) => None,
    };
    py.import("rankfile.game")?.call_method1("Verdict", (winner,)).map(Some)
}

pub(super) fn matrix_of<'py>(py: Python<'py>, stones: &Stones) -> PyResult<Bound<'py, PyAny>> {
    to_matrix(py, stones, |stone| Ok(stone.map(Side)))
}

pub(super) fn stones_of(matrix: &Bound<'_, PyAny>) -> PyResult<Stones> {
    let rows: Vec<Vec<Option<Side>>> = matrix.call_method0("to_rows")?.extract()?;
    Matrix::from_rows(rows.into_iter().map(|row| row.into_iter().map(|stone| Some(stone?.0))))
        .ok_or_else(|| PyValueError::new_err("the rows differ in length"))
}

pub(super) fn bad_stones(error: stones::StonesError) -> PyErr {
    StonesError::new_err(error.to_string())
}

pub(super) fn bad_text(text: &str, error: stones::StonesError) -> PyErr {
    if error.span() == (0..0) {
        return bad_stones(error);
    }
    let before = text.get(..error.span().start).unwrap_or(text);
    let line = before.rsplit('\n').next().unwrap_or(before);
    let place = (before.matches('\n').count() + 1, column_of(line, line.len()));
    StonesError::new_err(format!("line {}, column {}: {error}", place.0, place.1))
}

pub(super) fn bad_move(error: stones::PlaceError) -> PyErr {
    PlaceError::new_err(error.to_string())
}

/// The name of a cell, such as `f5`, with `a1` at the top left.
#[pyfunction]
pub(super) fn cell_name(cell: PositionArg) -> String {
    stones::cell_name(cell.0)
}

/// The cell that a name such as `f5`, or `(row,column)`, stands for, or `None`.
#[pyfunction]
pub(super) fn parse_cell(text: &str) -> Option<BoardPosition> {
    stones::parse_cell(text).map(BoardPosition)
}
