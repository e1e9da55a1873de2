use std::fmt;

use crate::diagnostic::quoted;

/// A condition of a [`Filter`](super::Filter) that cannot be read. Its message shows a right one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilterError {
    kind: FilterErrorKind,
    message: String,
}

/// What is wrong with a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FilterErrorKind {
    /// Its text cannot be read.
    Unreadable,
    /// It is over a limit.
    TooMany,
    /// Moves were expected, and this seems to be the name of an opening.
    OpeningName,
}

impl FilterError {
    /// `fault` goes on a sentence that starts with `text`.
    pub(crate) fn new(text: &str, fault: impl fmt::Display, example: &str) -> Self {
        let message = format!("{} {fault}; write for example {example}", quoted(text));
        Self { kind: FilterErrorKind::Unreadable, message }
    }

    pub(super) fn of_empty_list(example: &str) -> Self {
        let message = format!("the list holds no position; write for example {example}");
        Self { kind: FilterErrorKind::Unreadable, message }
    }

    pub(super) fn of_kind(self, kind: FilterErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn on_line(self, number: usize) -> Self {
        Self { message: format!("line {number}: {}", self.message), ..self }
    }

    /// What is wrong with it.
    pub fn kind(&self) -> FilterErrorKind {
        self.kind
    }
}

impl fmt::Display for FilterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FilterError {}
