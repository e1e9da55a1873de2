//! The native module of the Python package, `rankfile._native`.

mod collections;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    collections::register(module)?;
    Ok(())
}
