//! The name of the opening that a position comes from.

use std::path::PathBuf;

use anyhow::{Context, Result};
use rankfile::any::AnyGame;
use rankfile_opening::{Names, Opening};

#[derive(clap::Args)]
pub struct NamesArgs {
    /// Take the names of openings from this list, a TSV as Lichess's or an eco.pgn [default: Lichess's]
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
}

/// The user's list, or else the built-in one, which is loaded only when it is needed.
pub struct OpeningNames(Option<Names>);

impl NamesArgs {
    pub fn open(&self) -> Result<OpeningNames> {
        let read = |path: &PathBuf| {
            Names::open(path).with_context(|| format!("--names {}", path.display()))
        };
        Ok(OpeningNames(self.names.as_ref().map(read).transpose()?))
    }
}

impl OpeningNames {
    pub fn list(&self) -> &Names {
        self.0.as_ref().unwrap_or_else(|| Names::built_in())
    }

    /// The last named position on the game's way.
    pub fn of(&self, game: &AnyGame) -> Option<&Opening> {
        let history = game.chess_history()?;
        self.list().of_line(*history.start(), history.moves().iter().copied())
    }
}
