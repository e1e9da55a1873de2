use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use rankfile_engine::{Pending, Puzzle, Theme};
use rankfile_pgn::Exporter;
use serde_json::json;

use super::annotate::DEPTH;
use super::args::{EngineArgs, Failures, SearchArgs};
use super::reviews::Reviews;
use crate::Soundness;
use crate::export::Format;
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
use crate::output::report::{self, count};
use crate::output::{COMPRESSED_ENDINGS, Output};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// Write to this file: PGN, or the columns of Lichess's puzzles if it ends in .csv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a line of JSON for each puzzle
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    filters: FilterArgs,
}

const EXAMPLES: &str = "\
Without a limit, each search goes to depth 15. --threads is the number of engines.

Examples:
  rankfile puzzles club.pgn -o puzzles.pgn
  rankfile puzzles lichess.pgn.zst --min-elo 2000 --limit 500 --depth 20 -o puzzles.csv";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let name = args.output.as_deref().unwrap_or("".as_ref()).to_string_lossy().to_lowercase();
    let ending = name.rsplit('.').find(|ending| !COMPRESSED_ENDINGS.contains(ending));
    let is_csv = ending == Some("csv") && !args.json;
    Format::ensure_pgn(args.output.as_deref().filter(|_| !is_csv && !args.json))?;
    args.collection.to_read_once()?;
    let mut outputs = args.collection.outputs()?;
    let mut out = outputs.open(args.output.as_deref())?;
    if is_csv {
        write_row(Puzzle::LICHESS_COLUMNS, &mut out)?;
    }

    let (pool, analyst) = args.search.start(&args.engine, DEPTH, threads)?;
    let mut reviews = Reviews {
        pool: &pool,
        analyst: &analyst,
        journal: None,
        failures: Failures::default(),
        remembered: 0,
    };
    let (mut games, mut found, mut of_variants) = (0, 0, 0);
    let totals = reviews.for_each(&args.collection, &args.filters, |entry, review| {
        let Some(review) = review else { return Ok(()) };
        let candidates = analyst.puzzles(&pool, review).into_iter().map(Pending::wait);
        let (puzzles, tree) = (candidates.collect::<Result<Vec<_>, _>>()?, entry.tree()?);
        games += 1;
        for puzzle in puzzles.into_iter().flatten() {
            if args.json {
                let themes: Vec<_> = puzzle.themes().iter().map(Theme::to_string).collect();
                let (fen, uci) = (puzzle.position().to_string(), review.game().uci(puzzle.solution()));
                let line = json!({"game": entry.number, "ply": puzzle.ply(), "fen": fen, "uci": uci, "themes": themes});
                writeln!(out, "{line}")?;
            } else if !is_csv {
                let tree = puzzle.to_tree(|name| tree.tag(name).map(Into::into));
                Exporter::new().write_tree(&tree, &mut out)?;
            } else if let Some(row) = puzzle.to_lichess_row(&format!("g{}p{}", entry.number, puzzle.ply()), tree.tag("Site")) {
                write_row(row, &mut out)?;
            } else {
                of_variants += 1;
                continue;
            }
            found += 1;
        }
        Ok(out.flush()?)
    })?;

    let failures = reviews.failures.count;
    let Some(totals) = totals.filter(|_| games > 0 || failures == 0) else {
        return Ok(Soundness::Faulty);
    };
    out.finish()?;
    outputs.commit_after(&totals)?;
    if of_variants > 0 {
        report::warning(format_args!(
            "{} left out: Lichess's columns cannot name a variant",
            count(of_variants, "puzzle")
        ));
    }
    if !args.json {
        report::note(format_args!("{} found in {}", count(found, "puzzle"), count(games, "game")));
    }
    Ok(if failures > 0 { Soundness::Faulty } else { totals.into() })
}

fn write_row(row: [impl AsRef<[u8]>; 10], out: &mut Output) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(row)?;
    Ok(writer.flush()?)
}
