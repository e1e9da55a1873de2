//! The native half of `rankfile.chess.engine` and `rankfile.annotate`.

mod annotator;
mod board;
mod session;
mod task;
mod values;

use pyo3::prelude::*;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<annotator::Annotator>()?;
    module.add_class::<annotator::PendingAnnotation>()?;
    module.add_class::<board::EngineBoard>()?;
    module.add_class::<session::EngineSession>()?;
    module.add_class::<task::EngineTask>()
}
