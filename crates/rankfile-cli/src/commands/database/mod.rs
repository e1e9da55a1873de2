//! The commands of the game database.

mod explore;
mod import;
mod maintain;
mod stats;
mod stats_text;
mod table;

use std::io;

use anyhow::Result;
use rankfile_db::ErrorKind;
use rankfile_pgn::pipeline::FileError;

use crate::Soundness;
use crate::output::report;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Make and keep a database of games, which goes wherever a PGN file does
    #[command(subcommand, after_help = EXAMPLES)]
    Db(Db),
    /// Show what is played in a position, and how it scores
    Explore(explore::Args),
    /// Sum up a collection, a player or a tournament
    Stats(stats::Args),
}

#[derive(clap::Subcommand)]
pub enum Db {
    /// Make a database or add games to one, all or nothing
    Import(import::Args),
    /// Remove the games that pass some filters
    Remove(maintain::RemoveArgs),
    /// Give back the room of removed games, and merge small segments
    Compact(maintain::CompactArgs),
    /// Print the number of games and the size
    Info(maintain::ReportArgs),
    /// Read every file, and name each that is damaged
    Verify(maintain::ReportArgs),
}

const EXAMPLES: &str = "\
Examples:
  rankfile db import my.rfdb masters.pgn.zst club/
  rankfile explore my.rfdb --play \"e4 c5\"
  rankfile find my.rfdb --material KRPvKR -o endings.pgn
  rankfile db remove my.rfdb --tag Event~blitz";

impl Command {
    pub fn run(self, threads: usize) -> Result<Soundness> {
        match self {
            Self::Db(Db::Import(args)) => import::run(&args, threads),
            Self::Db(Db::Remove(args)) => maintain::remove(&args, threads),
            Self::Db(Db::Compact(args)) => maintain::compact(&args, threads),
            Self::Db(Db::Info(args)) => maintain::info(&args),
            Self::Db(Db::Verify(args)) => maintain::verify(&args),
            Self::Explore(args) => explore::run(&args, threads),
            Self::Stats(args) => stats::run(&args, threads),
        }
    }
}

/// A damaged database is a fault of the input, as a damaged archive is, in any command.
pub fn report_damage(error: anyhow::Error) -> Result<Soundness> {
    let stored =
        error.downcast_ref::<rankfile_db::Error>().map(|it| it.kind() == ErrorKind::Damaged);
    let read = error.downcast_ref::<FileError>().map(|it| it.kind() == io::ErrorKind::InvalidData);
    if stored.or(read) != Some(true) {
        return Err(error);
    }
    report::error(format_args!("{error:#}"));
    Ok(Soundness::Faulty)
}
