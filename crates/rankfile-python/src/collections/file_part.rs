//! A file, or the games of a range of its bytes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rankfile_pgn::input::{self, Collection, ReadError};
use rankfile_pgn::{ReadOptions, part_of_file};

#[derive(FromPyObject)]
pub(super) struct FilePart(PathBuf, Option<(u64, u64)>);

/// What the reading threads and Python tell each other.
#[derive(Default)]
pub(super) struct Signals {
    pub(super) bytes_read: AtomicU64,
    pub(super) is_cancelled: AtomicBool,
}

pub(super) struct Opened<'a> {
    file: io::Take<File>,
    /// The byte of the file that it is read from.
    pub(super) start: u64,
    signals: &'a Signals,
}

impl FilePart {
    pub(super) fn name(&self) -> String {
        self.0.display().to_string()
    }

    pub(super) fn open<'a>(&self, signals: &'a Signals) -> io::Result<Opened<'a>> {
        let mut file = File::open(&self.0)?;
        let Some((start, end)) = self.1 else {
            return Ok(Opened { file: file.take(u64::MAX), start: 0, signals });
        };
        let part = part_of_file(&mut file, start..end)?;
        file.seek(SeekFrom::Start(part.start))?;
        Ok(Opened { file: file.take(part.end - part.start), start: part.start, signals })
    }

    /// The exception that Python's own `open` would raise.
    pub(super) fn exception(&self, error: io::Error) -> PyErr {
        match error.raw_os_error().filter(|_| cfg!(unix)) {
            Some(number) => PyOSError::new_err((number, error.to_string(), self.name())),
            None => io::Error::new(error.kind(), format!("{}: {error}", self.name())).into(),
        }
    }
}

impl Read for Opened<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.signals.is_cancelled.load(Ordering::Relaxed) {
            return Err(io::Error::other("reading was cancelled"));
        }
        let count = self.file.read(buffer)?;
        self.signals.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// Only a zip archive is sought in, and that is never read in parts.
impl Seek for Opened<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.get_mut().seek(to)
    }
}

/// Faulty games are counted too, and so are those before the damage in an archive.
#[pyfunction]
pub(super) fn count_games(py: Python<'_>, part: FilePart) -> PyResult<u64> {
    let (signals, mut games) = (Signals::default(), 0);
    let counted = py.detach(|| {
        Collection::new(ReadOptions::new(), 1).read(
            "",
            part.open(&signals)?,
            |_, batch, send| send(batch.games().len() as u64),
            |some| {
                games += some;
                Ok::<(), io::Error>(())
            },
        )
    });
    match counted {
        Ok(()) | Err(ReadError::Damaged { .. }) => Ok(games),
        Err(ReadError::Unreadable(error) | ReadError::Caller(error)) => Err(part.exception(error)),
        Err(other) => Err(part.exception(io::Error::other(other))),
    }
}

#[pyfunction]
pub(super) fn is_compressed(path: PathBuf) -> PyResult<bool> {
    let answer = File::open(&path).and_then(input::is_compressed);
    answer.map_err(|error| FilePart(path, None).exception(error))
}
