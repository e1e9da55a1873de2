use std::path::PathBuf;

use anyhow::Result;

use crate::Soundness;
use crate::export::{Encoding, Export};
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
    Encoding::ensure_pgn(args.output.as_deref().filter(|_| !args.count))?;
    let export = Export {
        collection: &args.collection,
        filters: &args.filters,
        encoding: if args.count { Encoding::Count } else { Encoding::Verbatim },
        output: args.output.as_deref(),
        rejects: args.rejects.as_deref(),
        split: None,
    };
    let totals = export.run(threads)?;
    let found = count(totals.written, "game");
    if totals.faulty > 0 {
        report::note(format_args!("{found} found, {} left out as faulty", totals.faulty));
    } else if !args.count && (args.output.is_some() || totals.written == 0) {
        report::note(format_args!("{found} found"));
    }
    Ok(totals.soundness())
}
