use std::fs::File;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rankfile_db::{Database, Digest, Error, Stage, Staged, Writer};
use rankfile_pgn::pipeline::FileError;

use super::{exception, interruptibly};
use crate::collections::{Fault, FilePart, Selection, Signals};

/// It holds the database's lock until it is closed.
#[pyclass(module = "rankfile._native", frozen)]
pub(super) struct StoreWriter(Mutex<Option<Writer>>);

impl StoreWriter {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Writer) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| match &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(writer) => change(writer).map_err(exception),
            None => Err(PyValueError::new_err("the writer is closed")),
        })
    }
}

#[pymethods]
impl StoreWriter {
    #[new]
    fn new(path: PathBuf, create: bool, threads: usize) -> PyResult<Self> {
        let writer = if create { Writer::create(path) } else { Writer::open(path) };
        Ok(Self(Mutex::new(Some(writer.map_err(exception)?.threads(threads)))))
    }

    /// Returns the games that were added, that were known, and that were copies.
    fn commit(
        &self,
        py: Python<'_>,
        staged: Vec<String>,
        dedupe: bool,
    ) -> PyResult<(u64, u64, u64)> {
        let staged: Option<_> = staged.iter().map(|text| Staged::from_text(text)).collect();
        let staged = staged
            .ok_or_else(|| PyValueError::new_err("a worker has another release of rankfile"))?;
        let imported = self.with(py, |writer| writer.commit(staged, dedupe))?;
        Ok((imported.added, imported.known, imported.duplicates))
    }

    fn remove(&self, py: Python<'_>, selection: &Selection) -> PyResult<u64> {
        let pipeline = &selection.pipeline;
        if pipeline.filter().needs().is_nothing && pipeline.most_games().is_none() {
            return Err(PyValueError::new_err(
                "name the games to remove with a filter, such as player=",
            ));
        }
        self.with(py, |writer| writer.remove(pipeline))
    }

    fn compact(&self, py: Python<'_>) -> PyResult<()> {
        self.with(py, Writer::compact)
    }

    fn close(&self, py: Python<'_>) {
        py.detach(|| drop(self.0.lock().unwrap_or_else(PoisonError::into_inner).take()));
    }
}

/// Returns what a writer commits, the first `most_faults` faults, and the games that were left out.
#[pyfunction]
pub(super) fn stage_games(
    py: Python<'_>,
    database: PathBuf,
    files: Vec<PathBuf>,
    selection: &Selection,
    threads: usize,
    most_faults: usize,
) -> PyResult<(String, Vec<Fault>, u64)> {
    let (signals, mut faults) = (Signals::default(), Vec::new());
    let digest = |path: &PathBuf| match rankfile_db::is_database(path) {
        true => Ok(Digest::of_database(&Database::open(path)?)),
        false => (File::open(path).and_then(Digest::of_file))
            .map_err(|cause| Error::from(FileError::new(path.display().to_string(), cause))),
    };
    let stage =
        Stage::new(database).options(selection.options).pipeline(selection.pipeline.clone());
    let read = || {
        let digests = files.iter().map(digest).collect::<Result<Vec<_>, _>>()?;
        let inputs = files.iter().map(|path| FilePart::Path(path.clone(), None).open(&signals));
        stage.threads(threads).read(&digests, inputs, |chunk| {
            faults
                .extend(chunk.faults().take(most_faults - faults.len()).map(|it| Fault::of(it, 0)));
            match signals.is_cancelled.load(Ordering::Relaxed) {
                true => {
                    Err(Error::from(FileError::new("", std::io::ErrorKind::Interrupted.into())))
                }
                false => Ok(()),
            }
        })
    };
    let (staged, totals) = interruptibly(py, &signals.is_cancelled, read)?.map_err(exception)?;
    Ok((staged.to_text(), faults, totals.left_out))
}
