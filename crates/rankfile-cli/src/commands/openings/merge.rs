use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use rankfile_opening::{MergeError, MergeErrorKind, Merger};
use rankfile_pgn::{Exporter, Record};

use crate::Soundness;
use crate::export::Format;
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
use crate::output::report::{self, count};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// Write the tree to this file, compressed if it ends in .zst, .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Take only the first so many plies of each game [default: all]
    #[arg(long, value_name = "PLIES")]
    depth: Option<usize>,

    /// Leave out the lines that fewer games than this have
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,

    #[command(flatten)]
    filters: FilterArgs,
}

const EXAMPLES: &str = "\
Examples:
  rankfile merge chapters/*.pgn -o repertoire.pgn
  rankfile merge games.pgn --white carlsen --depth 16 --min-games 5";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    Format::ensure_pgn(args.output.as_deref())?;
    let mut outputs = args.collection.outputs()?;
    let mut out = outputs.open(args.output.as_deref())?;

    let mut merger =
        Merger::new().depth(args.depth.unwrap_or(usize::MAX)).min_games(args.min_games);
    let totals = args.collection.for_each_game(
        &args.filters,
        threads,
        |game, _| match game.tree() {
            // A diagram that is no position is sound, but has no moves to merge.
            Err(_) if game.start().is_err() && game.main_line_or_diagram().is_ok() => Ok(None),
            tree => tree.map(Some),
        },
        |tree| {
            tree.iter().try_for_each(|tree| merger.add(tree)).map_err(with_advice)?;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let mut trees = 0;
    for tree in merger.trees() {
        Exporter::new().write_tree(&tree.map_err(with_advice)?, &mut out)?;
        trees += 1;
    }
    out.finish()?;
    outputs.commit_after(&totals)?;

    let remark = if trees > 1 { ", one for each start position" } else { "" };
    let (games, trees) = (count(totals.games, "game"), count(trees, "tree"));
    report::note(format_args!("{games} merged into {trees}{remark}"));
    Ok(totals.into())
}

fn with_advice(error: MergeError) -> anyhow::Error {
    match error.kind() {
        MergeErrorKind::TooManyWritten => anyhow!("{error}; cut it with --depth or --min-games"),
        _ => anyhow!("{error}; take fewer with --depth or a filter"),
    }
}
