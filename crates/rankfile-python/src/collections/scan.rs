//! One pass over some files, on threads of its own.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rankfile_db::Inputs;
use rankfile_pgn::pipeline::{Chunk, Event, FileError};
use rankfile_table::{Builder, Table};

use super::arrow::{ArrowBatch, ArrowTable};
use super::fault::Fault;
use super::file_part::{self, FilePart, Signals};
use super::runs::{Queue, Run};
use super::samples::Samples;
use super::selection::Selection;

/// Larger than the library's default, since Arrow's consumers pay for each batch.
const BATCH_BYTES: usize = 1 << 20;
/// How long Python waits before it looks for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

enum Message {
    Fetched(Fetched),
    End(PyResult<()>),
}

/// What `Scan.fetch` returns until the end.
type Fetched = (Option<ArrowBatch>, Samples, Vec<Fault>);

#[pyclass(module = "rankfile._native", frozen)]
pub(super) struct Scan {
    messages: Mutex<Receiver<Message>>,
    signals: Arc<Signals>,
}

#[pymethods]
impl Scan {
    /// Without a table it makes samples for training.
    #[new]
    fn new(
        parts: Vec<FilePart>,
        selection: &Selection,
        table: Option<&ArrowTable>,
        threads: usize,
    ) -> PyResult<Self> {
        let (sender, messages) = sync_channel(2);
        let signals = Arc::new(Signals::default());
        let job = Job {
            selection: selection.clone(),
            table: table.map(|table| {
                selection.names.clone().into_iter().fold(table.0.clone(), Table::classifier)
            }),
            signals: signals.clone(),
            sender,
        };
        thread::Builder::new().name("rankfile".into()).spawn(move || {
            let end = job.run(parts, threads).map_err(file_part::exception);
            // Nobody may be listening any longer.
            let _ = job.sender.send(Message::End(end));
        })?;
        Ok(Self { messages: Mutex::new(messages), signals })
    }

    /// The next rows or samples and faults, or `None` at the end. After a short wait they are empty.
    fn fetch(&self, py: Python<'_>) -> PyResult<Option<Fetched>> {
        let messages = || self.messages.lock().unwrap_or_else(PoisonError::into_inner);
        match py.detach(|| messages().recv_timeout(PATIENCE)) {
            Ok(Message::Fetched(fetched)) => Ok(Some(fetched)),
            Ok(Message::End(end)) => end.map(|()| None),
            Err(RecvTimeoutError::Timeout) => Ok(Some(Fetched::default())),
            Err(RecvTimeoutError::Disconnected) => {
                Err(PyRuntimeError::new_err("the threads that were reading have ended"))
            }
        }
    }

    #[getter]
    fn bytes_read(&self) -> u64 {
        self.signals.bytes_read.load(Ordering::Relaxed)
    }
}

impl Drop for Scan {
    fn drop(&mut self) {
        self.signals.is_cancelled.store(true, Ordering::Relaxed);
    }
}

struct Job {
    selection: Selection,
    table: Option<Table>,
    signals: Arc<Signals>,
    sender: SyncSender<Message>,
}

impl Job {
    fn run(&self, parts: Vec<FilePart>, threads: usize) -> Result<(), FileError> {
        let Selection { options, pipeline, .. } = &self.selection;
        let inputs = parts.into_iter().map(|part| part.open(&self.signals));
        let files =
            Inputs::new(inputs, options.batch_bytes(BATCH_BYTES), pipeline.filter(), threads);
        match &self.table {
            Some(table) => pipeline.run(
                files,
                || table.builder(),
                Builder::encode,
                |event| {
                    self.send(event, |rows| {
                        ((rows.num_rows() > 0).then_some(ArrowBatch(rows)), Samples::default())
                    })
                },
            ),
            None => pipeline.run(
                files,
                Vec::new,
                |game, origin, sink| {
                    Run::for_each_in(game, origin.number_of(game), |it| sink.push(it)).map(|()| 0)
                },
                |event| self.send(event, |runs| (None, Samples(Queue::from_iter(runs)))),
            ),
        }
        .map(drop)
    }

    /// Breaks once Python has let go of the scan.
    fn send<O>(
        &self,
        event: Event<Chunk<O>>,
        wrap: impl FnOnce(O) -> (Option<ArrowBatch>, Samples),
    ) -> Result<ControlFlow<()>, FileError> {
        let fetched = match event {
            Event::Made(chunk) => {
                let start = self.signals.start.load(Ordering::Relaxed);
                let faults = chunk.faults().map(|fault| Fault::of(fault, start)).collect();
                let (rows, samples) = wrap(chunk.into_output());
                (rows, samples, faults)
            }
            Event::Damaged(damage) => {
                let fault = Fault::new("damaged-archive", damage.to_string());
                (None, Samples::default(), vec![Fault { file: Some(damage.file), ..fault }])
            }
        };
        let is_heard = self.sender.send(Message::Fetched(fetched)).is_ok();
        Ok(if is_heard { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }
}
