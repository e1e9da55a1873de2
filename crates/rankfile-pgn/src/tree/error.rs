use std::fmt;

use crate::diagnostic::quoted;

/// A text that cannot be a tag's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagNameError(pub(super) String);

/// What is wrong with a tag's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TagNameErrorKind {
    /// It has no characters.
    Empty,
    /// It has more than 255.
    TooLong,
    /// It has one that no name may have there.
    BadCharacter,
}

impl TagNameError {
    /// What is wrong with it.
    pub fn kind(&self) -> TagNameErrorKind {
        match self.0.len() {
            0 => TagNameErrorKind::Empty,
            256.. => TagNameErrorKind::TooLong,
            _ => TagNameErrorKind::BadCharacter,
        }
    }
}

impl fmt::Display for TagNameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} cannot name a tag: use up to 255 letters, digits and underscores",
            quoted(&self.0)
        )
    }
}

impl std::error::Error for TagNameError {}
