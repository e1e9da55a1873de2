//! PGN for `rankfile.chess.pgn`: one game at a time from a Python file, read by `rankfile-pgn`.

pub(super) mod commands;
mod record;
mod text;
mod watch;

use std::ops::ControlFlow;

use pyo3::prelude::*;
use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::{ReadOptions, Reader, Visitor};

use super::variant_names::name_of;
pub(super) use record::GameRecord;
pub(super) use text::GameText;

/// A reader that takes all of `text` at once, with a buffer no larger than that needs.
fn reader(text: &[u8]) -> Reader<&[u8]> {
    Reader::with_options(text, ReadOptions::new().batch_bytes(text.len() + 1))
}

/// The rules, the Chess960 flag and the FEN that a game with these tag lines starts from.
#[pyfunction]
pub(super) fn pgn_start(tags: &str) -> Option<(&'static str, bool, String)> {
    struct Start(Option<(VariantPosition, bool)>);

    impl Visitor for Start {
        fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
            self.0 = Some((*position, is_chess960));
            ControlFlow::Break(())
        }
    }

    let mut start = Start(None);
    reader(tags.as_bytes()).next_game().ok()??.replay(&mut start).ok()?;
    let (position, is_chess960) = start.0?;
    Some((name_of(position.variant())?, is_chess960, position.fen().into()))
}
