//! The `rankfile` command. It has no rules of its own: it reads input, calls the libraries
//! and reports.

mod commands;
mod export;
mod help;
mod input;
mod output;

use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser};
use rankfile_pgn::pipeline::Totals;

/// The rules of chess and other grid games.
#[derive(Parser)]
#[command(name = "rankfile", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// Threads to use; the output does not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,

    /// Games of your own for --game and Variant tags, in the variants.ini format of Fairy-Stockfish
    // `input::definitions` has read it by the time that the arguments are parsed.
    #[arg(long, global = true, value_name = "FILE", display_order = 99)]
    definitions: Option<PathBuf>,
}

const AFTER_HELP: &str = "\
Examples:
  rankfile serve games.pgn
  rankfile moves --play \"e4 e5\"
  rankfile check games.pgn
  rankfile find games.pgn.zst --player carlsen --material KRPvKR
  rankfile convert games.pgn.zst -o games.parquet

Exit codes: 0 if the input is sound, 1 if it has faults, and 2 for wrong usage or a file
that cannot be read or written.";

/// Whether a command that ran to its end found faults in its input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Soundness {
    Sound,
    Faulty,
}

impl Soundness {
    fn with_faults(count: u64) -> Self {
        if count == 0 { Self::Sound } else { Self::Faulty }
    }
}

impl From<Totals> for Soundness {
    fn from(totals: Totals) -> Self {
        Self::with_faults(totals.left_out + totals.salvaged + totals.damaged)
    }
}

/// Runs the command with these arguments, of which the first is its name, and returns its exit
/// code. It takes over the signals of the process, and may end it.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match parse_and_run(&arguments.into_iter().collect::<Vec<_>>()) {
        Ok(Soundness::Sound) => 0,
        Ok(Soundness::Faulty) => 1,
        Err(error) if is_closed_pipe(&error) => output::report::has_reported_error().into(),
        Err(error) => {
            output::report::error(format_args!("{error:#}"));
            2
        }
    }
}

fn parse_and_run(arguments: &[OsString]) -> anyhow::Result<Soundness> {
    if input::definitions::load(arguments)? == Soundness::Faulty {
        return Ok(Soundness::Faulty);
    }
    let matches = help::grouped(Cli::command()).try_get_matches_from(arguments);
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) if input::definitions::report_refusal(&error) => return Ok(Soundness::Faulty),
        Err(error) => error.exit(),
    };
    let threads = cli.threads.or_else(|| std::thread::available_parallelism().ok());
    cli.command.run(threads.map_or(1, NonZeroUsize::get))
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
