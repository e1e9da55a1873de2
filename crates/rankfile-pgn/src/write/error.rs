use std::{fmt, io};

use crate::{Code, Diagnostic};

/// Why a game was not written.
#[derive(Debug)]
#[non_exhaustive]
pub enum ExportError {
    /// The game is faulty.
    Faulty(Diagnostic),
    /// The output failed.
    Io(io::Error),
}

/// The kind of an [`ExportError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportErrorKind {
    /// The game has a fault of this code.
    Faulty(Code),
    /// The output failed.
    Io(io::ErrorKind),
}

impl ExportError {
    /// Its kind.
    pub fn kind(&self) -> ExportErrorKind {
        match self {
            Self::Faulty(fault) => ExportErrorKind::Faulty(fault.code()),
            Self::Io(failure) => ExportErrorKind::Io(failure.kind()),
        }
    }
}

impl From<Diagnostic> for ExportError {
    fn from(fault: Diagnostic) -> Self {
        Self::Faulty(fault)
    }
}

impl From<io::Error> for ExportError {
    fn from(failure: io::Error) -> Self {
        Self::Io(failure)
    }
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Faulty(fault) => fault.fmt(f),
            Self::Io(failure) => failure.fmt(f),
        }
    }
}

impl std::error::Error for ExportError {}
