//! The native half of `read_games`, `read_moves`, `rankfile.training` and `rankfile.dask`.
//!
//! Its threads never need the GIL. Python fetches what they make, and itself deals with
//! signals, progress and faults between two fetches.

mod arrow;
mod fault;
mod feed;
mod file_part;
mod runs;
mod samples;
mod scan;
mod selection;

use pyo3::prelude::*;

pub(crate) use self::arrow::{ArrowBatch, stream_of};
pub(crate) use self::fault::Fault;
pub(crate) use self::file_part::{FilePart, Signals};
pub(crate) use self::selection::Selection;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<arrow::ArrowBatch>()?;
    module.add_class::<arrow::ArrowTable>()?;
    module.add_class::<feed::Feed>()?;
    module.add_class::<samples::Samples>()?;
    module.add_class::<scan::Scan>()?;
    module.add_class::<selection::Selection>()?;
    module.add_function(wrap_pyfunction!(file_part::count_games, module)?)?;
    module.add_function(wrap_pyfunction!(file_part::is_compressed, module)?)?;
    module.add_function(wrap_pyfunction!(file_part::split_archive, module)?)?;
    module.add_function(wrap_pyfunction!(file_part::files_under, module)?)?;
    module.add_function(wrap_pyfunction!(file_part::read_text, module)?)?;
    module.add_function(wrap_pyfunction!(selection::filter_arities, module)?)?;
    module.add_function(wrap_pyfunction!(samples::decode_planes, module)?)?;
    module.add_function(wrap_pyfunction!(samples::move_texts, module)?)
}
