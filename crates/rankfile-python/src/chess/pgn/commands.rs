//! The commands in a move's comments, read as they are for tables. Of several, the last counts.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use rankfile_pgn::commands::{self, Score};

type Comments<'a, 'py> = Option<&'a Bound<'py, PyList>>;

fn last<T>(comments: Comments<'_, '_>, read: fn(&str) -> Option<T>) -> PyResult<Option<T>> {
    for comment in comments.into_iter().flat_map(|comments| comments.iter().rev()) {
        if let Some(value) = read(&comment.cast::<PyString>()?.to_string_lossy()) {
            return Ok(Some(value));
        }
    }
    Ok(None)
}

/// The seconds of `[%clk]`.
#[pyfunction]
#[pyo3(signature = (comments))]
pub(crate) fn comment_clock(comments: Comments<'_, '_>) -> PyResult<Option<f64>> {
    last(comments, commands::clock)
}

/// The seconds of `[%emt]`.
#[pyfunction]
#[pyo3(signature = (comments))]
pub(crate) fn comment_elapsed(comments: Comments<'_, '_>) -> PyResult<Option<f64>> {
    last(comments, commands::elapsed)
}

/// Whether `[%eval]` is a mate, its moves or centipawns, and its depth.
#[pyfunction]
#[pyo3(signature = (comments))]
pub(crate) fn comment_eval(
    comments: Comments<'_, '_>,
) -> PyResult<Option<(bool, i32, Option<u32>)>> {
    Ok(last(comments, commands::eval)?.map(|eval| match eval.score() {
        Score::Mate(moves) => (true, moves, eval.depth()),
        Score::Centipawns(score) => (false, score, eval.depth()),
    }))
}
