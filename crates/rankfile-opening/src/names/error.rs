use std::{fmt, io};

/// Why a list of names cannot be read.
#[derive(Debug)]
pub struct NamesError {
    kind: NamesErrorKind,
    line: Option<u64>,
    message: String,
}

/// The kind of a [`NamesError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NamesErrorKind {
    /// The system could not read the list.
    Unreadable,
    /// The text is no list of openings, or one of its entries is faulty.
    Faulty,
    /// The list is over the limit of 256 MiB.
    TooLarge,
}

impl NamesError {
    pub(super) fn new(kind: NamesErrorKind, message: impl Into<String>) -> Self {
        Self { kind, line: None, message: message.into() }
    }

    pub(super) fn at(line: u64, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(NamesErrorKind::Faulty, message) }
    }

    /// The kind.
    pub fn kind(&self) -> NamesErrorKind {
        self.kind
    }

    /// The line of the faulty entry, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl From<io::Error> for NamesError {
    fn from(error: io::Error) -> Self {
        Self::new(NamesErrorKind::Unreadable, error.to_string())
    }
}

impl fmt::Display for NamesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.message)
    }
}

impl std::error::Error for NamesError {}
