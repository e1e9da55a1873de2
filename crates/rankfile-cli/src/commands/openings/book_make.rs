use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rankfile_opening::{BookBatch, BookMaker};

use crate::Soundness;
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
use crate::output::report::{self, count};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// The book to write, named BOOK.bin by custom
    #[arg(short, long, value_name = "BOOK")]
    output: PathBuf,

    /// Read only the first so many plies of each game [default: all]
    #[arg(long, value_name = "PLIES")]
    depth: Option<usize>,

    /// Leave out the moves that were played less often than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,

    #[command(flatten)]
    filters: FilterArgs,
}

const EXAMPLES: &str = "\
A move weighs 2 for each win, and 1 for each draw or unfinished game. One that only lost is left out.

Examples:
  rankfile book make games.pgn.zst -o book.bin --depth 24 --min-games 3
  rankfile book make games.pgn -o najdorf.bin --opening-name najdorf --min-elo 2500";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let mut outputs = args.collection.outputs()?;
    let mut out = outputs.open(Some(&args.output))?;
    ensure!(!out.is_terminal(), "a book is not text: give -o a file, or redirect the output");

    let (mut maker, mut of_variants) = (BookMaker::new().min_games(args.min_games), 0);
    let totals = args.collection.for_each_game(
        &args.filters,
        threads,
        |game, _| BookBatch::of_game(game, args.depth.unwrap_or(usize::MAX)),
        |scored| {
            of_variants += u64::from(scored.is_none());
            scored.iter().try_for_each(|scored| maker.add(scored)).with_context(|| {
                format!("cannot use a temporary file in {}", std::env::temp_dir().display())
            })?;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let size = maker.write(&mut out)?;
    out.finish()?;
    outputs.commit_after(&totals)?;

    if of_variants > 0 {
        let games = count(of_variants, "game");
        report::warning(format_args!(
            "left out {games} of variants: a book is for chess and Chess960"
        ));
    }
    report::note(format_args!(
        "{}: {} in {}",
        count(totals.games - of_variants, "game"),
        count(size.moves(), "move"),
        count(size.positions(), "position")
    ));
    Ok(totals.into())
}
