//! The input is read twice: once to find the copies, and once to part them from the rest.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, ensure};
use rankfile_pgn::pipeline::{Chunk, Event, Origin, Pipeline, Source, Totals};
use rankfile_pgn::{CopyRule, Deduplicator, Duplicates, Game, Record};

use crate::Soundness;
use crate::export::Format;
use crate::input::collection::{CollectionArgs, Inputs, report_faults};
use crate::output::Output;
use crate::output::progress::Progress;
use crate::output::report::{self, count};
use crate::output::verbatim::Verbatim;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// Write the kept games to this file, compressed if it ends in .zst, .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write the other copies to this file
    #[arg(long, value_name = "FILE")]
    duplicates: Option<PathBuf>,

    /// What copies must agree on
    #[arg(long, value_name = "WHAT", default_value = "game")]
    by: By,

    /// The plies that a game needs to count as a cut-off copy of a longer one
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    cut_off: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum By {
    /// The start, the main line, the players and the date
    Game,
    /// The start and the main line
    Moves,
}

const EXAMPLES: &str = "\
Examples:
  rankfile dedupe club/*.pgn -o unique.pgn --duplicates copies.pgn
  rankfile dedupe openings.pgn --by moves";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    Format::ensure_pgn(args.output.as_deref())?;
    Format::ensure_pgn(args.duplicates.as_deref())?;
    let mut outputs = args.collection.outputs()?;
    let copies = args.duplicates.as_deref().map(|path| outputs.open(Some(path))).transpose()?;
    let kept = outputs.open(args.output.as_deref())?;

    let inputs = args.collection.to_read_twice()?;
    let rule = CopyRule::new().by_moves(args.by == By::Moves).cut_off(args.cut_off);
    let survey = survey(&inputs, rule, threads)?;
    let removed = separate(&inputs, &survey, kept, copies, threads)?;
    outputs.commit_after(&survey.totals)?;

    let Totals { games: sound, left_out: faulty, .. } = survey.totals;
    let remark = if faulty > 0 { format!(" ({faulty} faulty)") } else { "".into() };
    report::note(format_args!(
        "{}: {} kept{remark}, {} removed",
        count(sound + faulty, "game"),
        sound + faulty - removed,
        count(removed, "duplicate")
    ));
    Ok(survey.totals.into())
}

struct Survey {
    duplicates: Duplicates,
    totals: Totals,
    /// The sum of [`checksum`] over all games.
    checksum: u64,
}

fn survey(inputs: &Inputs<'_>, rule: CopyRule, threads: usize) -> Result<Survey> {
    let failure = || format!("cannot use a temporary file in {}", std::env::temp_dir().display());
    let mut deduplicator = Deduplicator::new(rule).with_context(failure)?;
    let (progress, sum) = (inputs.progress(), AtomicU64::new(0));
    let totals = Pipeline::default().map(
        inputs.files(&progress, threads),
        |game, origin| {
            sum.fetch_add(checksum(game, origin), Ordering::Relaxed);
            rule.fingerprint(game, origin.number_of(game))
        },
        |event| {
            let mut fingerprints = report_faults(event).into_iter().flat_map(Chunk::into_output);
            fingerprints.try_for_each(|game| deduplicator.add(&game)).with_context(failure)?;
            anyhow::Ok(ControlFlow::Continue(()))
        },
    )?;
    drop(progress);
    let progress = Progress::over_games(totals.games);
    let duplicates = deduplicator.finish(|done| progress.reach(done)).with_context(failure)?;
    Ok(Survey { duplicates, totals, checksum: sum.into_inner() })
}

/// Writes each game to one of the outputs, and returns the number of duplicates.
fn separate(
    inputs: &Inputs<'_>,
    survey: &Survey,
    kept: Output,
    copies: Option<Output>,
    threads: usize,
) -> Result<u64> {
    let (mut kept, mut copies) = (Verbatim::new(kept), copies.map(Verbatim::new));
    let (mut removed, progress, sum) = (0, inputs.progress(), AtomicU64::new(0));
    inputs.files(&progress, threads).for_each_batch(
        |origin, batch, send| {
            let (mut text, mut games) = (batch.overflow().to_vec(), Vec::new());
            for game in batch.games() {
                let start = text.len();
                sum.fetch_add(checksum(&game, origin), Ordering::Relaxed);
                text.extend_from_slice(game.bytes_with_surroundings());
                games.push((origin.number_of(&game), game.number() == 1, start..text.len()));
            }
            send((text, games));
        },
        |event| {
            if let Event::Made((text, games)) = event {
                if games.is_empty() && !text.is_empty() {
                    // This goes on with a game that is over the limit, and so was kept.
                    kept.write_next(&text)?;
                }
                for (number, starts_file, bytes) in games {
                    let is_duplicate = survey.duplicates.contains(number);
                    removed += u64::from(is_duplicate);
                    let was_duplicate = survey.duplicates.contains(number - 1);
                    if let Some(out) = if is_duplicate { copies.as_mut() } else { Some(&mut kept) }
                    {
                        if was_duplicate == is_duplicate && !starts_file {
                            out.write_next(&text[bytes])?;
                        } else {
                            out.write_apart(&text[bytes])?;
                        }
                    }
                }
            }
            anyhow::Ok(ControlFlow::Continue(()))
        },
    )?;
    ensure!(sum.into_inner() == survey.checksum, "the input changed while it was being read");
    [Some(kept), copies].into_iter().flatten().try_for_each(Verbatim::finish)?;
    Ok(removed)
}

/// Tells whether the second reading met the games of the first, in the same places.
fn checksum(game: &Game<'_>, origin: &Origin) -> u64 {
    let mut crc = flate2::Crc::new();
    crc.update(&origin.number_of(game).to_le_bytes());
    crc.update(game.bytes());
    // A game whose tags cannot be read is compared with none.
    if game.check_tags().is_ok() { crc.sum().into() } else { 0 }
}
