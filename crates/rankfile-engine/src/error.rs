use std::fmt;

/// The result of asking an engine for something.
pub type Result<T> = std::result::Result<T, Error>;

/// Why an engine did not do what it was asked. It prints with the engine's last lines, which
/// may hold any character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    last_lines: Vec<String>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such program, or the system would not start it.
    CannotStart(std::io::ErrorKind),
    /// The engine has no such option, or the value does not fit it.
    BadOption,
    /// The engine cannot do this, such as a variant that it does not know.
    Unsupported,
    /// The engine refused a command.
    Refused,
    /// The engine chose a move that is not legal, or none where there are some.
    IllegalMove,
    /// The engine did not answer in time, and was ended.
    TimedOut,
    /// The engine printed without end, and was ended.
    Flooded,
    /// The engine's process ended.
    Died,
    /// The work was given up, as when its [`Pool`](crate::Pool) is dropped.
    Cancelled,
    /// A file of the tablebases is damaged.
    Tablebase,
    /// The opening book is damaged.
    Book,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), last_lines: Vec::new() }
    }

    pub(crate) fn unsupported(what: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, format!("the engine does not support {what}"))
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the work was cancelled")
    }

    pub(crate) fn with_last_lines(self, last_lines: Vec<String>) -> Self {
        Self { last_lines, ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, without the engine's lines.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What the engine last printed: its output, and then its standard error.
    pub fn last_lines(&self) -> &[String] {
        &self.last_lines
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if !self.last_lines.is_empty() {
            f.write_str("; its last lines were:")?;
        }
        self.last_lines.iter().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}

impl std::error::Error for Error {}
