//! The native half of `rankfile.chess.polyglot` and `rankfile.chess.syzygy`, and the command.

mod command;
mod polyglot;
mod syzygy;

use pyo3::prelude::*;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<syzygy::Tablebases>()?;
    module.add_function(wrap_pyfunction!(command::run_command, module)?)?;
    module.add_function(wrap_pyfunction!(polyglot::polyglot_numbers, module)?)
}
