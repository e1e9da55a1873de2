//! The native half of `Board`, with one file for each group of methods.

mod fields;
mod generation;
mod history;
mod notation;
mod questions;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use rankfile::chess::LenientBoard;

use super::base_board::BaseBoard;
use super::variant_names::variant_named;
pub(super) use generation::LegalMoveGenerator;
use history::History;

/// A position and the moves that led to it. `rankfile.chess.Board` completes it.
#[pyclass(extends = BaseBoard, subclass, module = "rankfile._native")]
pub(crate) struct Board {
    history: History,
    /// Whether a subclass overrides a method that decides which moves are legal.
    has_own_rules: bool,
}

type Ref<'py> = PyRef<'py, Board>;
type Mut<'py> = PyRefMut<'py, Board>;

#[inline]
fn state<'a>(board: &'a Ref<'_>) -> &'a LenientBoard {
    &board.as_super().state
}

#[inline]
fn state_mut<'a>(board: &'a mut Mut<'_>) -> &'a mut LenientBoard {
    &mut board.as_super().state
}

/// Replaces all but the Chess960 flag, which belongs to the board rather than to a position.
#[inline]
fn replace_state(state: &mut LenientBoard, new: &LenientBoard) {
    let is_chess960 = state.is_chess960;
    *state = *new;
    state.is_chess960 = is_chess960;
}

#[pymethods]
impl Board {
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(
        class: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let name = class.getattr(intern!(class.py(), "_rules"))?;
        let rules = variant_named(name.extract()?)
            .ok_or_else(|| PyValueError::new_err(format!("unknown rules: {name}")))?;
        let has_own_rules = class.getattr(intern!(class.py(), "_has_own_rules"))?.is_truthy()?;
        Ok(PyClassInitializer::from(BaseBoard { state: LenientBoard::empty(rules) })
            .add_subclass(Self { history: History::default(), has_own_rules }))
    }
}
