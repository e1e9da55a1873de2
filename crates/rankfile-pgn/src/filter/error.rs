use std::fmt;

use crate::diagnostic::quoted;

/// A condition of a [`Filter`](super::Filter) that cannot be read. Its message shows a right one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilterError {
    message: String,
}

impl FilterError {
    /// `fault` goes on a sentence that starts with `text`.
    pub(super) fn new(text: &str, fault: impl fmt::Display, example: &str) -> Self {
        Self { message: format!("{} {fault}; write for example {example}", quoted(text)) }
    }
}

impl fmt::Display for FilterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FilterError {}
