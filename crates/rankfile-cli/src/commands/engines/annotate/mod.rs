mod players;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rankfile_draw::EvalGraph;
use rankfile_engine::{Journal, Judgement, Review};
use rankfile_pgn::{Exporter, Tree};

use self::players::Players;
use super::args::{EngineArgs, Failures, SearchArgs};
use super::reviews::Reviews;
use crate::Soundness;
use crate::export::Format;
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
use crate::input::is_stdin;
use crate::output::report::{self, count};

pub(super) const DEPTH: u32 = 15;
const MOST_PLOTTED: u64 = 24;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// Write to this file; a run that was interrupted then goes on where it stopped
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Draw how the first 24 games went, to a .svg or .png file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Write a line of JSON for each game, in place of PGN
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
  rankfile annotate game.pgn --plot game.svg
  rankfile annotate club.pgn --player \"Lee, Ann\" --depth 18 -o annotated.pgn
  rankfile annotate games.pgn.zst --nodes 100000 --json -o reviews.jsonl";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let has_ending =
        |path: &Path, ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let is_png = args.plot.as_deref().is_some_and(|path| has_ending(path, "png"));
    ensure!(
        is_png || args.plot.as_deref().is_none_or(|path| has_ending(path, "svg") || is_stdin(path)),
        "--plot takes a file that ends in .svg or .png"
    );
    Format::ensure_pgn(args.output.as_deref().filter(|_| !args.json))?;
    args.collection.to_read_once()?;
    let mut outputs = args.collection.outputs()?;
    let plot_file = args.plot.as_deref().map(|path| outputs.open(Some(path))).transpose()?;
    let mut out = outputs.open(args.output.as_deref())?;

    let (pool, analyst) = args.search.start(&args.engine, DEPTH, threads)?;
    let journal_path = args.output.as_deref().and_then(journal_beside);
    let open = |path: &PathBuf| {
        let settings = format!("{} {}", pool.name(), args.search.describe(&args.engine));
        Journal::open(path, &settings).with_context(|| format!("cannot use {}", path.display()))
    };
    let journal = journal_path.as_ref().map(open).transpose()?;
    let mut reviews = Reviews {
        pool: &pool,
        analyst: &analyst,
        journal,
        failures: Failures::default(),
        remembered: 0,
    };

    let (mut players, mut plot, mut reviewed) = (Players::default(), EvalGraph::new(), 0);
    let totals = reviews.for_each(&args.collection, &args.filters, |entry, review| {
        let Some(review) = review else {
            return Ok(if args.json { Ok(()) } else { out.write_all(&entry.pgn) }?);
        };
        let mut tree = entry.tree()?;
        players.add(&tree, review);
        reviewed += 1;
        if plot_file.is_some() && reviewed <= MOST_PLOTTED {
            plot = with_game(std::mem::take(&mut plot), entry.number, &tree, review);
        }
        if args.json {
            writeln!(out, "{}", review.to_json(entry.number))?;
        } else {
            review.annotate(&mut tree);
            if tree.tag("Annotator").is_none_or(|name| name.starts_with("rankfile with ")) {
                tree.set_tag("Annotator", &format!("rankfile with {}", pool.name()))?;
            }
            Exporter::new().write_tree(&tree, &mut out)?;
        }
        Ok(out.flush()?)
    });

    let Reviews { failures, remembered, journal, .. } = reviews;
    let is_empty = journal.is_some_and(|journal| journal.is_empty());
    let forget = || journal_path.as_ref().map(std::fs::remove_file);
    if is_empty {
        forget();
    }
    let totals = totals?.filter(|_| reviewed > 0 || failures.count == 0);
    if let Some(totals) = &totals {
        out.finish()?;
        if let Some(mut file) = plot_file {
            file.write_all(&if is_png { plot.to_png() } else { plot.to_svg().into() })?;
            file.finish()?;
        }
        outputs.commit_after(totals)?;
        if args.plot.is_some() && reviewed > MOST_PLOTTED {
            report::note(format_args!(
                "the plot shows the first {MOST_PLOTTED} of {reviewed} games"
            ));
        }
        if remembered > 0 {
            report::note(format_args!(
                "{} taken from the run that was interrupted",
                count(remembered, "game")
            ));
        }
        if !args.json {
            report::note(players.table(reviewed));
        }
    }
    if let (Some(totals), 0) = (totals, failures.count) {
        forget();
        return Ok(totals.into());
    }
    if totals.is_some() && failures.count == failures.unsupported {
        forget();
        let games = count(failures.count, "game");
        report::note(format_args!("{games} left as before; another engine may play those rules"));
    } else if let Some(path) = journal_path.filter(|_| !is_empty) {
        report::note(format_args!(
            "the finished games are kept in {}: run the same command to go on",
            path.display()
        ));
    }
    Ok(Soundness::Faulty)
}

/// Where the finished reviews of an output are kept until it is complete. A device has none.
fn journal_beside(output: &Path) -> Option<PathBuf> {
    let mut name = output.as_os_str().to_owned();
    name.push(".resume");
    (!is_stdin(output) && (output.is_file() || !output.exists())).then(|| name.into())
}

fn with_game(plot: EvalGraph, number: u64, tree: &Tree, review: &Review) -> EvalGraph {
    let [white, black] = ["White", "Black"].map(|tag| tree.tag(tag).unwrap_or("?"));
    let slips = review.moves().iter().map(|reviewed| {
        reviewed.judgement().map(|judgement| match judgement {
            Judgement::Inaccuracy => rankfile_draw::Judgement::Inaccuracy,
            Judgement::Mistake => rankfile_draw::Judgement::Mistake,
            _ => rankfile_draw::Judgement::Blunder,
        })
    });
    let start = review.game().start();
    let first_ply =
        2 * u64::from(start.fullmove_number().saturating_sub(1)) + start.turn().index() as u64;
    let points = review.win_percents().into_iter().zip(std::iter::once(None).chain(slips));
    plot.game(format!("Game {number}: {white} - {black}  {}", tree.result()), first_ply, points)
}
