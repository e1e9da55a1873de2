use std::io::Write;

use anyhow::Result;
use rankfile::any::GameName;
use rankfile::fairy::{DefinitionError, Definitions};
use serde_json::json;

use crate::Soundness;
use crate::input::definitions;
use crate::output::terminal::printable;
use crate::output::{Output, report};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile games
  rankfile games --definitions variants.ini --json

Reversi and the games like gomoku take any size: reversi:6, mnk:4,4,3.";

pub fn run(args: &Args) -> Result<Soundness> {
    let (mut out, own) = (Output::stdout(), definitions::loaded().map(|file| &file.definitions));
    for game in GameName::all() {
        let (name, start) = (game.to_string(), game.start());
        if !own.is_some_and(|own| own.defines(&name)) {
            args.write(&name, Ok((start.board().size(), start.to_string())), true, &mut out)?;
        }
    }
    let mut refused = 0;
    for (name, game) in own.into_iter().flat_map(Definitions::games) {
        let game = game.map(|game| ((game.rows(), game.columns()), game.start().to_string()));
        refused += u64::from(game.is_err());
        args.write(name, game, false, &mut out)?;
    }
    out.finish()?;
    if refused > 0 {
        report::warning(format_args!(
            "{} cannot be played",
            report::count(refused, "defined game")
        ));
    }
    Ok(Soundness::Sound)
}

/// A game's rows and columns, and its start.
type Summary = ((usize, usize), String);

impl Args {
    fn write(
        &self,
        name: &str,
        game: Result<Summary, DefinitionError>,
        is_built_in: bool,
        out: &mut Output,
    ) -> Result<()> {
        let line = match game {
            Ok(((rows, columns), start)) if self.json => {
                json!({"name": name, "rows": rows, "columns": columns, "start": start, "built_in": is_built_in}).to_string()
            }
            Err(error) if self.json => json!({"name": name, "error": error.message(), "line": error.line()}).to_string(),
            // As players say it: files by ranks.
            Ok(((rows, columns), _)) => printable(&format!("{name:<20} {columns}x{rows}")).into(),
            Err(error) => printable(&format!("{name:<20} refused: {error}")).into(),
        };
        Ok(writeln!(out, "{line}")?)
    }
}
