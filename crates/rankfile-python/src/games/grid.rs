use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyType};
use rankfile::grid;

pyo3::import_exception!(rankfile.grid, ParsePositionError);

/// A row and a column. Row 0 is the top. It need not be on any board. It equals `(row, column)`.
#[pyclass(frozen, module = "rankfile.grid")]
#[derive(Clone, Copy)]
pub(crate) struct BoardPosition(pub(crate) grid::BoardPosition);

/// A `BoardPosition`, or a tuple of a row and a column.
#[derive(Clone, Copy)]
pub(crate) struct PositionArg(pub(crate) grid::BoardPosition);

impl FromPyObject<'_, '_> for PositionArg {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(position) = object.cast::<BoardPosition>() {
            return Ok(Self(position.get().0));
        }
        let (row, column) = object.extract().map_err(|_| {
            PyTypeError::new_err(format!(
                "expected a BoardPosition or (row, column), got {:?}",
                &*object
            ))
        })?;
        Ok(Self(grid::BoardPosition::new(row, column)))
    }
}

fn unreadable(text: &str, error: grid::ParsePositionError) -> PyErr {
    ParsePositionError::new_err(format!(
        "{error}, at column {} of {text:?}",
        column_of(text, error.span().start)
    ))
}

/// The number, from 1, of the character that starts at a byte.
pub(super) fn column_of(text: &str, offset: usize) -> usize {
    text.char_indices().take_while(|&(at, _)| at < offset).count() + 1
}

#[pymethods]
impl BoardPosition {
    #[new]
    fn new(row: i32, column: i32) -> Self {
        Self(grid::BoardPosition::new(row, column))
    }

    /// Reads `(row,column)`.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        text.parse().map(Self).map_err(|error| unreadable(text, error))
    }

    /// Reads `(row,column)` at the start of `text`, and returns the rest too.
    #[staticmethod]
    fn parse_prefix(text: &str) -> PyResult<(Self, &str)> {
        let (position, rest) =
            grid::BoardPosition::parse_prefix(text).map_err(|error| unreadable(text, error))?;
        Ok((Self(position), rest))
    }

    #[getter]
    fn row(&self) -> i32 {
        self.0.row()
    }

    #[getter]
    fn column(&self) -> i32 {
        self.0.column()
    }

    /// Whether it is on a square board of this size.
    fn in_square(&self, size: usize) -> bool {
        self.0.in_square(size)
    }

    /// Whether it is on a board of so many rows and columns.
    fn in_rectangle(&self, rows: usize, columns: usize) -> bool {
        self.0.in_rectangle(rows, columns)
    }

    /// The positions met by stepping in `direction` up to the edge of a board, without this one.
    fn ray(&self, direction: &BoardDirection, rows: usize, columns: usize) -> Positions {
        Positions(Box::new(self.0.ray(direction.0, rows, columns)))
    }

    /// The up to eight positions around it on a board.
    fn neighbors(&self, rows: usize, columns: usize) -> Positions {
        Positions(Box::new(self.0.neighbors(rows, columns)))
    }

    fn __richcmp__<'py>(
        &self,
        other: &Bound<'py, PyAny>,
        comparison: CompareOp,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = other.py();
        match other.extract::<PositionArg>() {
            Ok(other) => comparison.matches(self.0.cmp(&other.0)).into_bound_py_any(py),
            Err(_) => Ok(py.NotImplemented().into_bound(py)),
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (self.row(), self.column()).into_pyobject(py)?.hash()
    }

    fn __add__(&self, direction: &BoardDirection) -> PyResult<Self> {
        let row = self.row().checked_add(direction.row_change());
        let sum = row.zip(self.column().checked_add(direction.column_change()));
        let (row, column) =
            sum.ok_or_else(|| PyOverflowError::new_err("a position is held in 32 bits"))?;
        Ok(Self::new(row, column))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        (self.row(), self.column()).into_pyobject(py)?.try_iter()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("BoardPosition({}, {})", self.row(), self.column())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (i32, i32)) {
        (py.get_type::<Self>(), (self.row(), self.column()))
    }
}

#[pyclass(module = "rankfile._native")]
struct Positions(Box<dyn Iterator<Item = grid::BoardPosition> + Send + Sync>);

#[pymethods]
impl Positions {
    fn __iter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __next__(&mut self) -> Option<BoardPosition> {
        self.0.next().map(BoardPosition)
    }
}

/// A step on a board, to add to a `BoardPosition`. North is `(-1, 0)`.
#[pyclass(frozen, eq, hash, module = "rankfile.grid")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct BoardDirection(pub(crate) grid::BoardDirection);

#[pymethods]
impl BoardDirection {
    #[classattr]
    const NORTH: Self = Self(grid::BoardDirection::NORTH);
    #[classattr]
    const NORTH_EAST: Self = Self(grid::BoardDirection::NORTH_EAST);
    #[classattr]
    const EAST: Self = Self(grid::BoardDirection::EAST);
    #[classattr]
    const SOUTH_EAST: Self = Self(grid::BoardDirection::SOUTH_EAST);
    #[classattr]
    const SOUTH: Self = Self(grid::BoardDirection::SOUTH);
    #[classattr]
    const SOUTH_WEST: Self = Self(grid::BoardDirection::SOUTH_WEST);
    #[classattr]
    const WEST: Self = Self(grid::BoardDirection::WEST);
    #[classattr]
    const NORTH_WEST: Self = Self(grid::BoardDirection::NORTH_WEST);

    #[new]
    fn new(row_change: i32, column_change: i32) -> Self {
        Self(grid::BoardDirection::new(row_change, column_change))
    }

    #[getter]
    fn row_change(&self) -> i32 {
        self.0.row_change()
    }

    #[getter]
    fn column_change(&self) -> i32 {
        self.0.column_change()
    }

    fn __neg__(&self) -> Self {
        Self(-self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("BoardDirection({}, {})", self.row_change(), self.column_change())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (i32, i32)) {
        (py.get_type::<Self>(), (self.row_change(), self.column_change()))
    }
}

/// A `rankfile.grid.Matrix` of what `convert` makes of each value.
pub(super) fn to_matrix<'py, T: Copy, V: IntoPyObject<'py>>(
    py: Python<'py>,
    matrix: &grid::Matrix<T>,
    convert: impl Fn(T) -> PyResult<V>,
) -> PyResult<Bound<'py, PyAny>> {
    let row = |row| matrix.values().skip(row * matrix.columns()).take(matrix.columns());
    let rows = (0..matrix.rows()).map(|index| row(index).map(|&value| convert(value)).collect());
    let rows = rows.collect::<PyResult<Vec<Vec<V>>>>()?;
    py.import("rankfile.grid")?.getattr("Matrix")?.call_method1("from_rows", (rows,))
}
