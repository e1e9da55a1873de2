//! The native half of `rankfile.chess.engine` and `rankfile.annotate`.

use pyo3::prelude::*;

pub(crate) fn register(_module: &Bound<'_, PyModule>) -> PyResult<()> {
    Ok(())
}
