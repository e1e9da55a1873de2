use std::num::NonZeroU64;

use pyo3::prelude::*;
use rankfile_pgn::pipeline;

use super::file_part::UNKNOWN_START;

/// Why a game, or the rest of a file, was left out. It becomes the arguments of `rankfile.Fault`.
#[derive(IntoPyObject)]
pub(crate) struct Fault {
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

    /// The fault's place in a file that was read from the byte `start` on. What came before
    /// that was not counted, so at most the byte is known.
    pub(crate) fn of(fault: &pipeline::Fault, start: u64) -> Self {
        let found = fault.diagnostic();
        Self {
            file: Some(fault.file().into()),
            game: NonZeroU64::new(found.game()).filter(|_| start == 0),
            line: NonZeroU64::new(found.line()).filter(|_| start == 0),
            column: NonZeroU64::new(found.column()),
            offset: (start != UNKNOWN_START).then(|| start + found.span().start),
            ..Self::new(fault.code(), fault.message().into())
        }
    }
}
