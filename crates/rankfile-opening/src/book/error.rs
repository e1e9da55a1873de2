use std::{fmt, io};

/// Why a book cannot be read. The message does not name the file.
#[derive(Debug)]
pub struct BookError {
    kind: BookErrorKind,
    message: String,
}

/// The kind of a [`BookError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookErrorKind {
    /// The system could not read the file.
    Unreadable,
    /// The file is cut off or out of order, or is no Polyglot book at all.
    Damaged,
}

impl BookError {
    pub(super) fn damaged(cause: impl fmt::Display) -> Self {
        let message = format!("it is damaged, or no Polyglot book: {cause}");
        Self { kind: BookErrorKind::Damaged, message }
    }

    /// The kind.
    pub fn kind(&self) -> BookErrorKind {
        self.kind
    }
}

impl From<io::Error> for BookError {
    fn from(error: io::Error) -> Self {
        Self { kind: BookErrorKind::Unreadable, message: error.to_string() }
    }
}

impl fmt::Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for BookError {}
