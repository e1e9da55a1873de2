//! One file for each command.

mod check;
mod convert;
mod database;
mod dedupe;
mod describe;
mod engines;
mod find;
mod games;
mod moves;
mod openings;
mod perft;
mod play;
mod serve;
mod show;
mod solve;

use anyhow::Result;

use crate::Soundness;

// Only the flags of the command that is run are built, so that it starts sooner.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List the legal moves of a position, captures apart from quiet moves
    Moves(moves::Args),
    /// Draw a position
    Show(show::Args),
    /// Count the sequences of legal moves to a depth, or check a suite of such counts
    Perft(perft::Args),
    /// Find a forced mate, or the exact result of a game with stones
    Solve(solve::Args),
    /// Play a game against the computer or another person
    Play(play::Args),
    /// List the games that --game takes
    Games(games::Args),
    /// Replay every game and variation, and report each fault
    Check(check::Args),
    /// Write games as clean PGN, as a table or in another format
    Convert(Box<convert::Args>),
    /// Print the games that pass some filters, byte for byte
    Find(Box<find::Args>),
    /// Keep the best copy of each game
    Dedupe(dedupe::Args),
    #[command(flatten)]
    Database(Box<database::Command>),
    #[command(flatten)]
    Engines(Box<engines::Command>),
    #[command(flatten)]
    Openings(Box<openings::Command>),
    /// Study games in the browser, with an explorer and an engine
    Serve(Box<serve::Args>),
    /// Print completions for a shell
    Completions(describe::CompletionsArgs),
    /// Print the manual page
    #[command(after_help = describe::MAN_EXAMPLES)]
    Man,
}

impl Command {
    pub fn run(self, threads: usize) -> Result<Soundness> {
        match self {
            Self::Moves(args) => moves::run(&args),
            Self::Show(args) => show::run(&args),
            Self::Perft(args) => perft::run(&args, threads),
            Self::Solve(args) => solve::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Games(args) => games::run(&args),
            Self::Check(args) => check::run(&args, threads),
            Self::Convert(args) => convert::run(&args, threads),
            Self::Find(args) => find::run(&args, threads),
            Self::Dedupe(args) => dedupe::run(&args, threads),
            Self::Database(command) => command.run(threads),
            Self::Engines(command) => command.run(threads),
            Self::Openings(command) => command.run(threads),
            Self::Serve(args) => serve::run(&args, threads),
            Self::Completions(args) => describe::completions(&args),
            Self::Man => describe::man(),
        }
        .or_else(database::report_damage)
    }
}
