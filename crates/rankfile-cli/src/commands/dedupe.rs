//! The input is read twice: once to find the copies, and once to part them from the rest.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rankfile_pgn::{Batch, CopyRule, Deduplicator, Duplicates};

use crate::Soundness;
use crate::export::Encoding;
use crate::input::collection::{CollectionArgs, Event, Files};
use crate::output::progress::Progress;
use crate::output::report::{self, count};
use crate::output::verbatim::Verbatim;
use crate::output::{Output, Outputs};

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
    Encoding::ensure_pgn(args.output.as_deref())?;
    Encoding::ensure_pgn(args.duplicates.as_deref())?;
    let mut outputs = Outputs::new(&args.collection.files);
    let kept = outputs.open(args.output.as_deref())?;
    let copies = args.duplicates.as_deref().map(|path| outputs.open(Some(path))).transpose()?;

    let files = args.collection.to_read_twice()?;
    let rule = CopyRule::new().by_moves(args.by == By::Moves).cut_off(args.cut_off);
    let survey = survey(&files, rule, threads)?;
    let removed = separate(&files, &survey, kept, copies, threads)?;
    outputs.commit()?;

    let faulty = if survey.faulty > 0 { format!(" ({} faulty)", survey.faulty) } else { "".into() };
    report::note(format_args!(
        "{}: {} kept{faulty}, {} removed",
        count(survey.games, "game"),
        survey.games - removed,
        count(removed, "duplicate")
    ));
    Ok(Soundness::with_faults(survey.faulty + survey.damaged_files))
}

#[derive(Default)]
struct Survey {
    duplicates: Duplicates,
    games: u64,
    faulty: u64,
    damaged_files: u64,
    checksum: Checksum,
}

fn survey(files: &Files<'_>, rule: CopyRule, threads: usize) -> Result<Survey> {
    let failure = || format!("cannot use a temporary file in {}", std::env::temp_dir().display());
    let mut deduplicator = Deduplicator::new(rule).with_context(failure)?;
    let mut survey = Survey::default();
    files.for_each_batch(
        threads,
        |origin, batch, send| {
            let fingerprints = batch.games().map(|game| {
                rule.fingerprint(&game, origin.number_of(&game))
                    .map_err(|fault| report::one_line(origin.name(), &game, &fault))
            });
            send((fingerprints.collect::<Vec<_>>(), Checksum::of(batch)));
        },
        |event| {
            match event {
                Event::Made((fingerprints, checksum)) => {
                    survey.games += fingerprints.len() as u64;
                    survey.checksum.append(checksum);
                    for fingerprint in fingerprints {
                        match fingerprint {
                            Ok(game) => deduplicator.add(&game).with_context(failure)?,
                            Err(fault) => {
                                survey.faulty += 1;
                                report::note(fault);
                            }
                        }
                    }
                }
                Event::Damaged(damage) => {
                    survey.damaged_files += 1;
                    report::error(damage);
                }
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let progress = Progress::over_games(survey.games - survey.faulty);
    survey.duplicates = deduplicator.finish(|done| progress.reach(done)).with_context(failure)?;
    Ok(survey)
}

/// Writes each game to one of the outputs, and returns the number of duplicates.
fn separate(
    files: &Files<'_>,
    survey: &Survey,
    kept: Output,
    copies: Option<Output>,
    threads: usize,
) -> Result<u64> {
    let (mut kept, mut copies) = (Verbatim::new(kept), copies.map(Verbatim::new));
    let (mut removed, mut checksum) = (0, Checksum::default());
    files.for_each_batch(
        threads,
        |origin, batch, send| {
            let (mut text, mut games) = (batch.overflow().to_vec(), Vec::new());
            for game in batch.games() {
                let start = text.len();
                text.extend_from_slice(game.bytes_with_surroundings());
                games.push((origin.number_of(&game), game.number() == 1, start..text.len()));
            }
            send((text, games, Checksum::of(batch)));
        },
        |event| {
            if let Event::Made((text, games, batch_checksum)) = event {
                checksum.append(batch_checksum);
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
            Ok(ControlFlow::Continue(()))
        },
    )?;
    ensure!(checksum == survey.checksum, "the input changed while it was being read");
    [Some(kept), copies].into_iter().flatten().try_for_each(Verbatim::finish)?;
    Ok(removed)
}

/// Tells whether the second reading met the games of the first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Checksum(u64);

impl Checksum {
    fn of(batch: &Batch) -> Self {
        let mut crc = flate2::Crc::new();
        batch.games().for_each(|game| crc.update(game.bytes()));
        Self(u64::from(crc.sum()) | (batch.games().len() as u64) << 32)
    }

    fn append(&mut self, next: Self) {
        self.0 = self.0.rotate_left(7).wrapping_add(next.0);
    }
}
