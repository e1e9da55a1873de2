//! The native module of the Python package, `rankfile._native`.

// `#[pymethods]` expands to a test for a `target_os` that only newer compilers know.
#![allow(unexpected_cfgs)]

mod chess;
mod collections;
mod database;
mod engines;
mod fairy;
mod games;
mod openings;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    chess::register(module)?;
    collections::register(module)?;
    database::register(module)?;
    engines::register(module)?;
    fairy::register(module)?;
    games::register(module)?;
    openings::register(module)?;
    // The package says what is public, so the stubs need no second list of these names.
    module.delattr("__all__")
}
