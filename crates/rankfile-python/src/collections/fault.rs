use std::num::NonZeroU64;

use pyo3::prelude::*;
use rankfile_pgn::{Diagnostic, Game};

/// Why a game, or the rest of a file, was left out. It becomes the arguments of `rankfile.Fault`.
#[derive(IntoPyObject)]
pub(super) struct Fault {
    pub(super) file: Option<String>,
    pub(super) game: Option<NonZeroU64>,
    pub(super) line: Option<NonZeroU64>,
    pub(super) column: Option<NonZeroU64>,
    pub(super) offset: Option<u64>,
    pub(super) code: &'static str,
    pub(super) message: String,
}

impl Fault {
    /// A fault with no place yet.
    pub(super) fn new(code: &'static str, message: String) -> Self {
        Self { file: None, game: None, line: None, column: None, offset: None, code, message }
    }

    /// A fault of a game as a whole.
    pub(super) fn of_game(game: &Game<'_>, code: &'static str, message: String) -> Self {
        Self {
            game: NonZeroU64::new(game.number()),
            line: NonZeroU64::new(game.line()),
            offset: Some(game.offset()),
            ..Self::new(code, message)
        }
    }

    /// The fault's place in a file that was read from the byte `start` on. What came before
    /// that was not counted, so only the byte is known.
    pub(super) fn in_file(self, name: &str, start: u64) -> Self {
        Self {
            file: Some(name.into()),
            game: self.game.filter(|_| start == 0),
            line: self.line.filter(|_| start == 0),
            offset: self.offset.map(|offset| start + offset),
            ..self
        }
    }
}

impl From<Diagnostic> for Fault {
    fn from(found: Diagnostic) -> Self {
        Self {
            game: NonZeroU64::new(found.game()),
            line: NonZeroU64::new(found.line()),
            column: NonZeroU64::new(found.column()),
            offset: Some(found.span().start),
            ..Self::new(found.code().as_str(), found.message().into())
        }
    }
}
