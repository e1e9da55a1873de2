use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use rankfile::any::AnyGame;
use rankfile::game::{Perft, PerftError};

use crate::Soundness;
use crate::input::positions::{PositionArgs, into_game};
use crate::input::suite;
use crate::output::{Output, report};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many plies deep to count
    #[arg(required_unless_present = "suite")]
    depth: Option<u32>,

    #[command(flatten)]
    position: PositionArgs,

    /// Print the count after each first move too
    #[arg(long)]
    divide: bool,

    /// Keep the counts of subtrees in a table of up to this many MiB
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,

    /// Check the counts in an EPD file (";D1 20") or a .perft file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "position", "divide", "play", "turn", "number", "ply"])]
    suite: Option<PathBuf>,

    /// Pass over the suite's counts that are above this
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    max_nodes: Option<u64>,
}

const EXAMPLES: &str = "\
Examples:
  rankfile perft 6
  rankfile perft 8 --hash 256
  rankfile perft 3 --play e4 --divide
  rankfile perft 5 --game atomic
  rankfile perft --suite standard.epd --max-nodes 100000000";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let (mut out, started, mut nodes) = (Output::stdout(), Instant::now(), 0);
    let soundness = match &args.suite {
        Some(path) => check_suite(args, path, threads, &mut nodes, &mut out)?,
        None => args.position.for_each(&mut out, |position, out| {
            let (mut division, total) =
                count(&into_game(position)?, args.depth.unwrap_or_default(), args, threads)?;
            division.sort();
            for (first_move, count) in division.iter().filter(|_| args.divide) {
                writeln!(out, "{first_move}: {count}")?;
            }
            nodes += total;
            writeln!(out, "{total}")?;
            Ok(())
        })?,
    };
    out.finish()?;
    let seconds = started.elapsed().as_secs_f64();
    if seconds >= 0.5 {
        report::note(format_args!(
            "{seconds:.2} s, {:.0} million nodes a second",
            nodes as f64 / seconds / 1e6
        ));
    }
    Ok(soundness)
}

/// The count after each first move, and the total.
fn count(
    game: &AnyGame,
    depth: u32,
    args: &Args,
    threads: usize,
) -> Result<(Vec<(String, u64)>, u64), PerftError> {
    let division = game.divide(Perft::new(depth).threads(threads).hash(args.hash.unwrap_or(0)))?;
    let total = if depth == 0 { 1 } else { division.iter().map(|(_, nodes)| nodes).sum() };
    Ok((division, total))
}

fn check_suite(
    args: &Args,
    path: &Path,
    threads: usize,
    nodes: &mut u64,
    out: &mut Output,
) -> Result<Soundness> {
    let (mut right, mut wrong, mut passed_over) = (0_u64, 0_u64, 0_u64);
    let faults = suite::for_each(path, args.position.game, |place, game, depth, expected| {
        if args.max_nodes.is_some_and(|most| expected > most) {
            passed_over += 1;
            return Ok(());
        }
        let found = count(game, depth, args, threads).map(|(_, found)| found);
        *nodes += found.as_ref().unwrap_or(&0);
        if found == Ok(expected) {
            right += 1;
            return Ok(());
        }
        wrong += 1;
        let found =
            found.map_or_else(|refusal| refusal.to_string(), |found| format!("found {found}"));
        writeln!(out, "{place}: depth {depth}: expected {expected}, but {found}, in {game}")?;
        Ok(out.flush_if_watched()?)
    })?;
    writeln!(out, "{right} right, {wrong} wrong, {passed_over} passed over")?;
    if right + wrong + passed_over + faults == 0 {
        report::error(format_args!(
            "{} holds no counts, such as `;D1 20` or `perft 1 20`",
            path.display()
        ));
        return Ok(Soundness::Faulty);
    }
    Ok(Soundness::with_faults(wrong + faults))
}
