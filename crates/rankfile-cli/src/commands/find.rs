use std::path::PathBuf;

use anyhow::Result;

use crate::Soundness;
use crate::export::{Export, Format, Target, TextFormat};
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
use crate::output::report::{self, count};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// Print only the number of games that match
    #[arg(long)]
    count: bool,

    /// Print a line of JSON for each game that matches, with the ply and the position where it does
    #[arg(long, conflicts_with = "count")]
    json: bool,

    /// Write to this file, compressed if it ends in .zst, .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write the faulty games that were met to this file, byte for byte
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,

    #[command(flatten)]
    filters: FilterArgs,
}

const EXAMPLES: &str = "\
Examples:
  rankfile find lichess.pgn.zst --player carlsen --since 2020 -o carlsen.pgn
  rankfile find games.pgn --eco B90-B99 --min-elo 2600 --count
  rankfile find games.pgn --material KRPvKR --result 1-0 --either-color
  rankfile find games.pgn --pattern 'Pd4 !Pc* !Pe*' --limit 10";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let format = match (args.count, args.json) {
        (true, _) => TextFormat::Count,
        (_, true) => TextFormat::Matches,
        _ => Format::ensure_pgn(args.output.as_deref()).map(|()| TextFormat::Verbatim)?,
    };
    let export = Export {
        collection: &args.collection,
        filters: &args.filters,
        target: Target::Text(format),
        output: args.output.as_deref(),
        rejects: args.rejects.as_deref(),
        split: None,
    };
    let totals = export.run(threads)?;
    let found = count(totals.games, "game");
    if totals.left_out > 0 {
        report::note(format_args!("{found} found, {} left out as faulty", totals.left_out));
    } else if !args.count && (args.output.is_some() || totals.games == 0) {
        report::note(format_args!("{found} found"));
    }
    Ok(totals.into())
}
