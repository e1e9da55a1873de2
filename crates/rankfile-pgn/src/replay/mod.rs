//! Plays through one game: its start, then its movetext.

mod main_line;
mod notes;
mod plain;
mod salvage;
pub(crate) mod start;
mod verdict;
mod visitor;
mod walker;

pub use main_line::MainLine;
pub(crate) use notes::Notes;
pub use visitor::{Comment, Step, Visitor};
use walker::Walker;

use crate::{Diagnostic, Game};

/// Replays up to the first error. Warnings go to the visitor if there is none.
#[inline]
pub(crate) fn visit(game: &Game<'_>, visitor: &mut impl Visitor) -> Result<(), Diagnostic> {
    let mut notes = Notes::default();
    Walker::run(game, visitor, &mut notes)?;
    notes.finish().into_iter().for_each(|warning| visitor.warning(warning));
    Ok(())
}

pub(crate) fn check(game: &Game<'_>) -> Vec<Diagnostic> {
    struct Checker;
    impl Visitor for Checker {}

    game.salvage(&mut Checker)
}
