use std::fmt;
use std::path::Path;

pub(crate) type Result<T> = std::result::Result<T, TablebaseError>;

/// Why the tablebases have no answer. The message names the table or the folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TablebaseError(Box<(TablebaseErrorKind, String)>);

/// The kind of a [`TablebaseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TablebaseErrorKind {
    /// A side may still castle, which no table covers.
    Castling,
    /// The position has more than seven pieces.
    TooManyPieces,
    /// A table is not there: the position's own, or one that a capture or promotion leads to.
    Missing,
    /// A table is cut off or damaged.
    Damaged,
    /// The system could not read a table or a folder.
    Unreadable,
}

impl TablebaseError {
    #[cold]
    pub(crate) fn new(kind: TablebaseErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new((kind, message.into())))
    }

    #[cold]
    pub(crate) fn unreadable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(
            TablebaseErrorKind::Unreadable,
            format!("cannot read {}: {cause}", path.display()),
        )
    }

    #[cold]
    pub(crate) fn damaged(path: &Path, cause: &str) -> Self {
        Self::new(TablebaseErrorKind::Damaged, format!("{} is damaged: {cause}", path.display()))
    }

    /// The kind.
    pub fn kind(&self) -> TablebaseErrorKind {
        self.0.0
    }

    /// Whether the tables just do not cover the position, and nothing is wrong with them.
    pub fn is_not_covered(&self) -> bool {
        use TablebaseErrorKind::{Castling, Missing, TooManyPieces};
        matches!(self.kind(), Castling | TooManyPieces | Missing)
    }
}

impl fmt::Display for TablebaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for TablebaseError {}
