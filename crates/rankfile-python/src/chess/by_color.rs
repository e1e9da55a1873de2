use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use rankfile::chess::Color;

use super::arguments::Mask;
use super::base_board::BaseBoard;

#[derive(Clone, Copy)]
pub(super) enum Field {
    Occupied,
    RemainingChecks,
}

/// Black's and White's value of one field of a board. Assigning to it changes the board.
#[pyclass(frozen, sequence, module = "rankfile._native")]
pub(super) struct ByColorView {
    pub(super) board: Py<BaseBoard>,
    pub(super) field: Field,
}

fn slot(index: isize) -> PyResult<usize> {
    match index {
        0 | -2 => Ok(Color::Black.index()),
        1 | -1 => Ok(Color::White.index()),
        _ => Err(PyIndexError::new_err("the index must be BLACK or WHITE")),
    }
}

impl ByColorView {
    fn value<'py>(&self, py: Python<'py>, index: isize) -> PyResult<Bound<'py, PyAny>> {
        let state = &self.board.try_borrow(py)?.state;
        Ok(match self.field {
            Field::Occupied => state.colors[slot(index)?].bits().into_pyobject(py)?.into_any(),
            Field::RemainingChecks => {
                state.remaining_checks[slot(index)?].into_pyobject(py)?.into_any()
            }
        })
    }

    pub(super) fn assign(&self, values: &Bound<'_, PyAny>) -> PyResult<()> {
        (0..2).try_for_each(|index| self.__setitem__(index, &values.get_item(index)?))
    }
}

#[pymethods]
impl ByColorView {
    /// The two values as a list.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, [self.value(py, 0)?, self.value(py, 1)?])
    }

    fn __len__(&self) -> usize {
        2
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if index.is_instance_of::<PySlice>() {
            return self.copy(index.py())?.as_any().get_item(index);
        }
        self.value(index.py(), index.extract()?)
    }

    fn __setitem__(&self, index: isize, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (board, slot) = (self.board.bind(value.py()), slot(index)?);
        match self.field {
            Field::Occupied => {
                board.try_borrow_mut()?.state.colors[slot] = value.extract::<Mask>()?.0
            }
            Field::RemainingChecks => {
                board.try_borrow_mut()?.state.remaining_checks[slot] = value.extract()?
            }
        }
        Ok(())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.copy(py)?.try_iter()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.copy(other.py())?.eq(other)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.copy(py)?.to_string())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.board)
    }

    /// A copy is a plain list, apart from the board.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<PyList>(), (self.copy(py)?,)).into_pyobject(py)
    }
}
