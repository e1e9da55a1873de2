use std::path::{Path, PathBuf};
use std::{fmt, io};

use rankfile_pgn::pipeline::FileError;

/// Why a database could not be read or changed. Its message names the file.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    path: PathBuf,
    cause: String,
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The path is not that of a database.
    NotADatabase,
    /// A file is missing, or is not as it was written.
    Damaged,
    /// It was written in a later version of the format.
    LaterVersion,
    /// Another writer is at work.
    Busy,
    /// The system could not read or write a file.
    Io(io::ErrorKind),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, path: &Path, cause: impl fmt::Display) -> Self {
        Self { kind, path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn damaged(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Damaged, path, format_args!("the file is damaged: {cause}"))
    }

    /// The error of opening a file that the catalogue lists.
    pub(crate) fn of_listed(path: &Path, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound => {
                Self::new(ErrorKind::Damaged, path, "this file of the database is missing")
            }
            kind => Self::new(ErrorKind::Io(kind), path, cause),
        }
    }

    /// Its kind.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file or folder.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Adds the file to an error of the system.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T, Error>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::new(ErrorKind::Io(cause.kind()), path, cause))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for Error {}

/// Damage has the kind [`io::ErrorKind::InvalidData`].
impl From<Error> for FileError {
    fn from(error: Error) -> Self {
        let kind = match error.kind {
            ErrorKind::Damaged => io::ErrorKind::InvalidData,
            ErrorKind::Io(kind) => kind,
            _ => io::ErrorKind::Other,
        };
        Self::new(error.path.display().to_string(), io::Error::new(kind, error.cause))
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::InvalidData => ErrorKind::Damaged,
            kind => ErrorKind::Io(kind),
        };
        Self::new(kind, error.file().as_ref(), error.io_error())
    }
}
