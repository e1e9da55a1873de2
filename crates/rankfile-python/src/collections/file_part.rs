//! A file or the games of a range of its bytes, a database or a range of its segments, or a file
//! object.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rankfile_db::{Database, Input as Part, is_database};
use rankfile_pgn::input::{self, ArchivePart, Files};
use rankfile_pgn::pipeline::{Event, FileError, Source};
use rankfile_pgn::{ReadOptions, part_of_file};

use super::feed::{Feed, FeedReader};

pub(crate) enum FilePart {
    Path(PathBuf, Option<(u64, u64)>),
    Fed(String, FeedReader),
}

impl FromPyObject<'_, '_> for FilePart {
    type Error = PyErr;

    fn extract(part: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Ok(feed) = part.cast::<Feed>() else {
            return part.extract().map(|(path, range)| Self::Path(path, range));
        };
        let reader =
            feed.get().reader().ok_or_else(|| PyValueError::new_err("a feed serves one scan"))?;
        Ok(Self::Fed(feed.get().name.clone(), reader))
    }
}

/// What the reading threads and Python tell each other.
#[derive(Default)]
pub(crate) struct Signals {
    pub(super) bytes_read: AtomicU64,
    /// The byte of text that the present file is read from, or [`UNKNOWN_START`].
    pub(super) start: AtomicU64,
    pub(crate) is_cancelled: AtomicBool,
}

/// The start of a later part of an archive.
pub(super) const UNKNOWN_START: u64 = u64::MAX;

enum Input {
    File(io::Take<File>),
    Frames(Box<ArchivePart<File>>),
    Fed(FeedReader),
}

pub(crate) struct Opened<'a> {
    input: Input,
    signals: &'a Signals,
}

impl FilePart {
    pub(crate) fn open(self, signals: &Signals) -> Part<Opened<'_>> {
        signals.start.store(0, Ordering::Relaxed);
        let (path, range) = match self {
            Self::Path(path, range) if is_database(&path) => {
                let (first, end) = range.unwrap_or((0, u64::MAX));
                return Part::Database(Database::open_segments(path, first as usize..end as usize));
            }
            Self::Path(path, range) => (path, range),
            Self::Fed(name, reader) => {
                return Part::Pgn(name, Ok(Opened { input: Input::Fed(reader), signals }));
            }
        };
        let opened = File::open(&path).and_then(|mut file| {
            if let Some((start, end)) = range
                && input::is_compressed(&mut file)?
            {
                signals.start.store(if start == 0 { 0 } else { UNKNOWN_START }, Ordering::Relaxed);
                let input = Input::Frames(ArchivePart::new(file, start..end)?.into());
                return Ok(Opened { input, signals });
            }
            let part = range.map(|(start, end)| part_of_file(&mut file, start..end)).transpose()?;
            if let Some(part) = &part {
                signals.start.store(file.seek(SeekFrom::Start(part.start))?, Ordering::Relaxed);
            }
            let size = part.map_or(u64::MAX, |part| part.end - part.start);
            Ok(Opened { input: Input::File(file.take(size)), signals })
        });
        Part::Pgn(path.display().to_string(), opened)
    }
}

/// The exception that Python's own `open` would raise.
pub(super) fn exception(error: FileError) -> PyErr {
    // Damaged PGN is a fault of the reading, so this is a database.
    if error.kind() == io::ErrorKind::InvalidData {
        return crate::database::exception(error.into());
    }
    let (file, cause) = (error.file().to_owned(), error.io_error());
    match cause.raw_os_error().filter(|_| cfg!(unix)) {
        Some(number) => PyOSError::new_err((number, cause.to_string(), file)),
        None => io::Error::new(cause.kind(), format!("{file}: {cause}")).into(),
    }
}

impl Read for Opened<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.signals.is_cancelled.load(Ordering::Relaxed) {
            return Err(io::Error::other("reading was cancelled"));
        }
        let count = match &mut self.input {
            Input::File(file) => file.read(buffer),
            Input::Frames(part) => part.read(buffer),
            Input::Fed(reader) => reader.read(buffer),
        }?;
        self.signals.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// Only a zip archive is sought in, and that is never read in parts.
impl Seek for Opened<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match &mut self.input {
            Input::File(file) => file.get_mut().seek(to),
            Input::Frames(_) | Input::Fed(_) => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}

/// Faulty games are counted too, and so are those before the damage in an archive.
#[pyfunction]
pub(super) fn count_games(py: Python<'_>, part: FilePart) -> PyResult<u64> {
    let (signals, mut games) = (Signals::default(), 0);
    let file = match part.open(&signals) {
        Part::Pgn(name, opened) => (name, opened),
        Part::Database(opened) => {
            return opened.map(|it| it.len()).map_err(crate::database::exception);
        }
    };
    let counted = py.detach(|| {
        Files::new([file], ReadOptions::new(), 1).for_each_batch(
            |_, batch, send| send(batch.games().len() as u64),
            |event| {
                games += if let Event::Made(some) = event { some } else { 0 };
                Ok(ControlFlow::Continue(()))
            },
        )
    });
    counted.map(|()| games).map_err(exception)
}

#[pyfunction]
pub(super) fn is_compressed(path: PathBuf) -> PyResult<bool> {
    let answer = File::open(&path).and_then(input::is_compressed);
    answer.map_err(|cause| exception(FileError::new(path.display().to_string(), cause)))
}

/// The ranges of an archive's bytes that hold about `text_bytes` of text each.
#[pyfunction]
pub(super) fn split_archive(
    py: Python<'_>,
    path: PathBuf,
    text_bytes: u64,
) -> PyResult<Vec<(u64, u64)>> {
    let ranges = py.detach(|| input::split_archive(&mut File::open(&path)?, text_bytes));
    let ranges =
        ranges.map_err(|cause| exception(FileError::new(path.display().to_string(), cause)))?;
    Ok(ranges.into_iter().map(|range| (range.start, range.end)).collect())
}

#[pyfunction]
pub(super) fn files_under(path: PathBuf) -> PyResult<Vec<PathBuf>> {
    input::files_under(&path, &[]).map_err(exception)
}

#[pyfunction]
pub(super) fn read_text(py: Python<'_>, path: PathBuf) -> PyResult<String> {
    let read = py.detach(|| File::open(&path).and_then(input::read_text));
    read.map_err(|cause| exception(FileError::new(path.display().to_string(), cause)))
}
