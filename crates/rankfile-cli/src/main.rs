//! The `rankfile` command. It has no rules of its own: it reads input, calls the libraries
//! and reports.

mod commands;
mod export;
mod games;
mod input;
mod output;

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;

/// The rules of chess and other grid games.
#[derive(Parser)]
#[command(name = "rankfile", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// Threads to use; the output does not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,
}

const AFTER_HELP: &str = "\
Examples:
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

fn main() -> ExitCode {
    let cli = Cli::parse();
    let threads = cli
        .threads
        .or_else(|| std::thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get);
    match cli.command.run(threads) {
        Ok(Soundness::Sound) => ExitCode::SUCCESS,
        Ok(Soundness::Faulty) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::report::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
