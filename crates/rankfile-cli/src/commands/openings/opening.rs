use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rankfile_opening::{Names, Opening};
use serde_json::json;

use crate::Soundness;
use crate::input::positions::PositionArgs;
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Take the names from this list, a TSV as Lichess's or an eco.pgn [default: Lichess's]
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,

    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile opening --play \"e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6\"
  rankfile opening games.pgn --number 3
  rankfile opening positions.epd --names eco.pgn --json

To name every game of a file, use `rankfile convert --classify`.";

pub fn run(args: &Args) -> Result<Soundness> {
    let read =
        |path: &PathBuf| Names::open(path).with_context(|| format!("--names {}", path.display()));
    let own = args.names.as_ref().map(read).transpose()?;
    let names = own.as_ref().unwrap_or_else(|| Names::built_in());
    let mut out = Output::stdout();
    let soundness = args.position.for_each_chess(&mut out, |input, out| {
        let opening = names.of_line(*input.history.start(), input.history.moves().iter().copied());
        if args.json || args.position.json_errors {
            let [eco, name] = [Opening::eco, Opening::name]
                .map(|field| opening.map(field).filter(|text| !text.is_empty()));
            writeln!(out, "{}", json!({"eco": eco, "name": name}))?;
        } else {
            writeln!(out, "{}", opening.map_or("No name".into(), Opening::to_string))?;
        }
        Ok(())
    })?;
    out.finish()?;
    Ok(soundness)
}
