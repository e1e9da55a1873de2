//! The commands that run engines.

mod analyze;
mod annotate;
mod args;
mod engine_match;
mod puzzles;
mod reviews;
mod words;

use anyhow::Result;
#[allow(unused_imports)]
pub use args::{EngineArgs, SearchArgs, failure, seconds};

use crate::Soundness;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Show an engine's best lines in a position, or score it on a test suite
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Have an engine evaluate games, mark the bad moves and show the better ones
    Annotate(annotate::Args),
    /// Find the moments of games when one move alone wins
    Puzzles(puzzles::Args),
    /// Play two engines against each other, and estimate which is stronger
    Match(engine_match::Args),
}

impl Command {
    pub fn run(self, threads: usize) -> Result<Soundness> {
        let outcome = match self {
            Self::Analyze(args) => analyze::run(&args, threads),
            Self::Annotate(args) => annotate::run(&args, threads),
            Self::Puzzles(args) => puzzles::run(&args, threads),
            Self::Match(args) => engine_match::run(&args, threads),
        };
        outcome.or_else(|error| failure(error.downcast()?))
    }
}
