//! One pass over some files, on threads of its own.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rankfile_pgn::input::{Collection, ReadError};
use rankfile_table::Table;

use super::arrow::{ArrowBatch, ArrowTable};
use super::fault::Fault;
use super::file_part::{FilePart, Signals};
use super::piece::{Packer, Piece};
use super::samples::Samples;
use super::selection::Selection;

/// Larger than the library's default, since Arrow's consumers pay for each batch.
const BATCH_BYTES: usize = 1 << 20;
/// How long Python waits before it looks for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

enum Message {
    Piece(Piece),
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
            table: table.map(|table| table.0.clone()),
            signals: signals.clone(),
            sender,
        };
        thread::Builder::new().name("rankfile".into()).spawn(move || {
            let end = job.run(&parts, threads);
            // Nobody may be listening any longer.
            let _ = job.sender.send(Message::End(end));
        })?;
        Ok(Self { messages: Mutex::new(messages), signals })
    }

    /// The next rows or samples and faults, or `None` at the end. After a short wait they are empty.
    fn fetch(&self, py: Python<'_>) -> PyResult<Option<Fetched>> {
        let messages = || self.messages.lock().unwrap_or_else(PoisonError::into_inner);
        let piece = match py.detach(|| messages().recv_timeout(PATIENCE)) {
            Ok(Message::Piece(piece)) => piece,
            Ok(Message::End(end)) => return end.map(|()| None),
            Err(RecvTimeoutError::Timeout) => Piece::default(),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the threads that were reading have ended"));
            }
        };
        let rows = piece.rows.filter(|rows| rows.num_rows() > 0).map(ArrowBatch);
        let faults = piece.faults.into_iter().map(|(_, fault)| fault).collect();
        Ok(Some((rows, Samples(piece.samples.into()), faults)))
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

/// The limit is reached, or Python has let go of the scan.
struct Enough;

impl Job {
    fn run(&self, parts: &[FilePart], threads: usize) -> PyResult<()> {
        let Selection { options, filter, limit } = &self.selection;
        let mut collection = Collection::new(options.batch_bytes(BATCH_BYTES), threads);
        let mut room = limit.unwrap_or(u64::MAX);
        let mut deliver = |mut piece: Piece| {
            if piece.game_ends.len() as u64 >= room {
                piece.cut_after(room as usize);
            }
            room -= piece.game_ends.len() as u64;
            self.sender.send(Message::Piece(piece)).ok().filter(|()| room > 0).ok_or(Enough)
        };
        // A builder that has made one batch has room for the next.
        let builders = Mutex::new(Vec::new());
        let idle = || builders.lock().unwrap_or_else(PoisonError::into_inner);
        for part in parts {
            let input = part.open(&self.signals).map_err(|error| part.exception(error))?;
            let (name, start) = (part.name(), input.start);
            let read = collection.read(
                &name,
                input,
                |origin, batch, send| {
                    let used = idle().pop();
                    let mut builder = used.or_else(|| self.table.as_ref().map(Table::builder));
                    Packer { piece: Piece::default(), builder: builder.as_mut(), send }
                        .pack(batch, origin, start, filter);
                    idle().extend(builder);
                },
                &mut deliver,
            );
            let flow = match read {
                Ok(()) => Ok(()),
                Err(ReadError::Caller(enough)) => Err(enough),
                Err(ReadError::Unreadable(error)) => return Err(part.exception(error)),
                Err(ReadError::Damaged { games, cause, .. }) => {
                    let fault =
                        Fault::new("damaged-archive", format!("after game {games}, {cause}"));
                    deliver(Piece {
                        faults: vec![(0, fault.in_file(&name, 0))],
                        ..Piece::default()
                    })
                }
                Err(_) => return Err(PyOSError::new_err(format!("cannot read {name}"))),
            };
            if flow.is_err() {
                break;
            }
        }
        Ok(())
    }
}
