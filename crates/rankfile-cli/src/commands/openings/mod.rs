//! The commands for opening names, books and tablebases.

mod book_make;
mod book_show;
mod merge;
mod opening;
mod probe;

use anyhow::Result;

use crate::Soundness;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Name the opening of a position or a game
    Opening(opening::Args),
    /// Join games into one tree of variations, with their comments and counts
    Merge(merge::Args),
    /// Make or read a Polyglot opening book
    #[command(subcommand, after_help = BOOK_EXAMPLES)]
    Book(BookCommand),
    /// Look a position up in Syzygy endgame tablebases
    Probe(probe::Args),
}

#[derive(clap::Subcommand)]
pub enum BookCommand {
    /// Write a book of the moves that some games play
    Make(book_make::Args),
    /// List a book's moves in a position
    Show(book_show::Args),
}

const BOOK_EXAMPLES: &str = "\
Examples:
  rankfile book make games.pgn -o book.bin --depth 24 --min-games 3
  rankfile book show book.bin --play \"e4 c5\"";

impl Command {
    pub fn run(self, threads: usize) -> Result<Soundness> {
        match self {
            Self::Opening(args) => opening::run(&args),
            Self::Merge(args) => merge::run(&args, threads),
            Self::Book(BookCommand::Make(args)) => book_make::run(&args, threads),
            Self::Book(BookCommand::Show(args)) => book_show::run(&args),
            Self::Probe(args) => probe::run(&args),
        }
    }
}
