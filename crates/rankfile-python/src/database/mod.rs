//! The native half of `rankfile.Database`, and of the database's part of `rankfile.dask`.

mod explorer;
mod store;
mod writer;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use rankfile_db::{Error, ErrorKind};

pyo3::import_exception!(rankfile._database.errors, DatabaseError);

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<explorer::Explorer>()?;
    module.add_class::<explorer::Questions>()?;
    module.add_class::<store::Store>()?;
    module.add_class::<writer::StoreWriter>()?;
    module.add_function(wrap_pyfunction!(store::is_database, module)?)?;
    module.add_function(wrap_pyfunction!(store::verify_database, module)?)?;
    module.add_function(wrap_pyfunction!(writer::stage_games, module)?)
}

pub(crate) fn exception(error: Error) -> PyErr {
    let kind = match error.kind() {
        ErrorKind::Io(kind) => return io::Error::new(kind, error.to_string()).into(),
        ErrorKind::Damaged => "damaged",
        ErrorKind::LaterVersion => "later-version",
        ErrorKind::Busy => "busy",
        _ => "not-a-database",
    };
    DatabaseError::new_err((error.to_string(), kind, error.path().display().to_string()))
}

/// Does some work on another thread, while this one looks for Ctrl-C and then sets `is_cancelled`.
fn interruptibly<T: Send>(
    py: Python<'_>,
    is_cancelled: &AtomicBool,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = channel();
            thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(work())))?;
            loop {
                match receiver.recv_timeout(Duration::from_millis(50)) {
                    Ok(made) => return Ok(made),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?,
                    Err(gone) => return Err(io::Error::other(gone).into()),
                }
            }
        })
    })
}
