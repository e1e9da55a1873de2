use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use rankfile::chess::Position;
use rankfile::chess::variant::VariantPosition;
use rankfile_opening::{Book, BookErrorKind, BookMove};
use serde_json::json;

use crate::Soundness;
use crate::input::is_stdin;
use crate::input::positions::PositionArgs;
use crate::output::{Output, report};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Polyglot book
    book: PathBuf,

    #[command(flatten)]
    position: PositionArgs,

    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile book show book.bin
  rankfile book show book.bin --play \"e4 c5\" --json";

pub fn run(args: &Args) -> Result<Soundness> {
    let failure = || format!("cannot read {}", args.book.display());
    let opened =
        if is_stdin(&args.book) { Book::read(io::stdin()) } else { Book::open(&args.book) };
    let book = match opened {
        Err(error) if error.kind() == BookErrorKind::Damaged => {
            report::error(format_args!("{}: {error}", args.book.display()));
            return Ok(Soundness::Faulty);
        }
        other => other.with_context(failure)?,
    };
    let (mut out, mut separator) = (Output::stdout(), "");
    let soundness = args.position.for_each_chess(&mut out, |input, out| {
        let VariantPosition::Chess(position) = input.history.position() else {
            bail!("a book is for chess and Chess960, not for {}", input.history.start().variant());
        };
        let moves = book.moves(position).with_context(failure)?;
        if args.json || args.position.json_errors {
            let describe = |entry: &BookMove| {
                let played = entry.played();
                let uci = if input.is_chess960 { played.uci_chess960() } else { played.uci() };
                json!({"uci": *uci, "san": *position.san(played), "weight": entry.weight()})
            };
            let moves: Vec<_> = moves.iter().map(describe).collect();
            writeln!(out, "{}", json!({"position": *position.fen(), "moves": moves}))?;
        } else {
            out.write_all(std::mem::replace(&mut separator, "\n").as_bytes())?;
            write_table(position, &moves, out)?;
        }
        Ok(())
    })?;
    out.finish()?;
    Ok(soundness)
}

fn write_table(position: &Position, moves: &[BookMove], out: &mut Output) -> io::Result<()> {
    writeln!(out, "{position}")?;
    if moves.is_empty() {
        return writeln!(out, "The book has no move here.");
    }
    let total: f64 = moves.iter().map(|entry| f64::from(entry.weight())).sum();
    writeln!(out, "Move     Weight   Share")?;
    moves.iter().try_for_each(|entry| {
        let (san, weight) = (position.san(entry.played()), entry.weight());
        writeln!(out, "{:<8} {weight:>6} {:>6.1}%", &*san, 100.0 * f64::from(weight) / total)
    })
}
