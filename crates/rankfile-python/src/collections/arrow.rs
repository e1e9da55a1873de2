//! Tables, and Arrow's interface of capsules that hands their batches to other libraries.

use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyIterator};
use rankfile_table::arrow_array::ffi_stream::FFI_ArrowArrayStream;
use rankfile_table::arrow_array::{RecordBatch, RecordBatchReader};
use rankfile_table::arrow_schema::{ArrowError, SchemaRef};
use rankfile_table::{Rows, Table};

#[pyclass(module = "rankfile._native", frozen)]
pub(crate) struct ArrowBatch(pub(crate) RecordBatch);

#[pyclass(module = "rankfile._native", frozen)]
pub(super) struct ArrowTable(pub(super) Table);

#[pymethods]
impl ArrowTable {
    #[new]
    fn new(of_moves: bool, columns: Option<Vec<String>>, check_moves: bool) -> PyResult<Self> {
        let table = Table::new(if of_moves { Rows::Moves } else { Rows::Games });
        let table = columns.into_iter().try_fold(table.check_moves(check_moves), Table::columns);
        table.map(Self).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn column_names(&self) -> Vec<String> {
        self.0.schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    /// An Arrow stream of what `batches` yields, which must be batches of this table.
    fn stream<'py>(&self, batches: Bound<'py, PyIterator>) -> PyResult<Bound<'py, PyCapsule>> {
        stream_of(self.0.schema(), batches)
    }
}

pub(crate) fn stream_of(
    schema: SchemaRef,
    batches: Bound<'_, PyIterator>,
) -> PyResult<Bound<'_, PyCapsule>> {
    let py = batches.py();
    let stream =
        FFI_ArrowArrayStream::new(Box::new(Stream { schema, batches: Some(batches.unbind()) }));
    PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
}

/// Its consumer may call it on any thread, with or without the GIL.
struct Stream {
    schema: SchemaRef,
    batches: Option<Py<PyIterator>>,
}

impl Stream {
    fn fetch(&self, py: Python<'_>) -> Option<Result<RecordBatch, String>> {
        let next = self.batches.as_ref()?.bind(py).clone().next()?;
        let batch = next.and_then(|batch| Ok(batch.cast::<ArrowBatch>()?.get().0.clone()));
        match batch {
            Err(error) if raise_ctrl_c_later(py, &error).unwrap_or(false) => None,
            batch => Some(batch.map_err(|error| error.to_string())),
        }
    }
}

/// Only a message can pass through a stream, and its consumer would make an ordinary exception
/// of that. So on Ctrl-C the stream ends, and Python raises it anew as the consumer returns.
fn raise_ctrl_c_later(py: Python<'_>, error: &PyErr) -> PyResult<bool> {
    let signal = py.import("signal")?;
    let handler = signal.call_method1("getsignal", (signal.getattr("SIGINT")?,))?;
    let will_be_raised = error.is_instance_of::<PyKeyboardInterrupt>(py)
        && handler.is(signal.getattr("default_int_handler")?);
    if will_be_raised {
        py.import("_thread")?.call_method0("interrupt_main")?;
    }
    Ok(will_be_raised)
}

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = Python::try_attach(|py| self.fetch(py));
        let next = next.unwrap_or_else(|| Some(Err("Python is shutting down".into())))?;
        // The message becomes a C string.
        Some(next.map_err(|message| ArrowError::ExternalError(message.replace('\0', " ").into())))
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }
}

/// Lets go of the iterator now rather than at some later call, since that stops its threads.
impl Drop for Stream {
    fn drop(&mut self) {
        Python::try_attach(|_| self.batches = None);
    }
}
