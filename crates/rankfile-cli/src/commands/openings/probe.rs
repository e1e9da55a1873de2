use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Position};
use rankfile_syzygy::{Report, TablebaseErrorKind, Tablebases, Wdl};
use serde_json::json;

use crate::Soundness;
use crate::input::positions::PositionArgs;
use crate::output::{Output, report};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// A folder of Syzygy tables; may be repeated, or list several as PATH does
    #[arg(long, value_name = "DIR", required = true)]
    tablebases: Vec<PathBuf>,

    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
The result is for the side to move, and counts the halfmove clock. DTZ is the number of plies until
best play mates, captures or moves a pawn.

Examples:
  rankfile probe \"8/8/8/8/B7/N7/K2k4/8 b - - 0 1\" --tablebases syzygy
  rankfile probe endings.epd --tablebases syzygy/wdl --tablebases syzygy/dtz --json";

pub fn run(args: &Args) -> Result<Soundness> {
    let tablebases = open(&args.tablebases)?;
    let (mut out, mut separator) = (Output::stdout(), "");
    let (mut has_failed, mut warned) = (false, HashSet::new());
    let soundness = args.position.for_each_chess(&mut out, |input, out| {
        let VariantPosition::Chess(position) = input.history.position() else {
            bail!("the tables are for chess, not for {}", input.history.start().variant());
        };
        let answer = match tablebases.report(position) {
            Ok(answer) => answer,
            Err(error) if error.kind() == TablebaseErrorKind::Unreadable => bail!(error),
            Err(error) => {
                has_failed = true;
                report::error(format_args!("{error} ({position})"));
                if args.position.json_errors {
                    writeln!(out, "{}", json!({"error": error.to_string(), "line": input.line}))?;
                }
                return Ok(());
            }
        };
        if let Some(missing) =
            answer.missing.as_ref().filter(|missing| warned.insert(missing.to_string()))
        {
            report::warning(format_args!("{missing}, so the answer is not complete"));
        }
        if args.json || args.position.json_errors {
            writeln!(out, "{}", answer.to_json())?;
        } else {
            out.write_all(std::mem::replace(&mut separator, "\n").as_bytes())?;
            write_table(position, &answer, out)?;
        }
        Ok(())
    })?;
    out.finish()?;
    Ok(if has_failed { Soundness::Faulty } else { soundness })
}

fn open(arguments: &[PathBuf]) -> Result<Tablebases> {
    let mut tablebases = Tablebases::new();
    for argument in arguments {
        let listed = std::env::split_paths(argument).collect();
        for folder in if argument.is_dir() { vec![argument.clone()] } else { listed } {
            if tablebases.add_folder(&folder)? == 0 {
                report::warning(format_args!("{} holds no Syzygy tables", folder.display()));
            }
        }
    }
    Ok(tablebases)
}

fn write_table(position: &Position, answer: &Report, out: &mut Output) -> io::Result<()> {
    let (wdl, turn) = (answer.probe.wdl(), position.turn());
    let winner = if (wdl > Wdl::Draw) == (turn == Color::White) { "White" } else { "Black" };
    let verdict = match wdl {
        Wdl::Draw => "Draw".into(),
        Wdl::Win | Wdl::Loss => format!("{winner} wins"),
        _ => format!("Draw by the fifty-move rule, without which {winner} wins"),
    };
    let distance = |dtz: Option<i32>| dtz.filter(|&dtz| dtz != 0).map(i32::unsigned_abs);
    match distance(answer.probe.dtz()) {
        _ if position.is_checkmate() => writeln!(out, "{position}\n{verdict} by checkmate")?,
        Some(plies) => writeln!(out, "{position}\n{verdict}, DTZ {plies}")?,
        None => writeln!(out, "{position}\n{verdict}")?,
    }
    answer.moves.iter().try_for_each(|rated| {
        let dtz = distance(rated.dtz()).map(|plies| format!("DTZ {plies}")).unwrap_or_default();
        let line = format!("  {:<8} {:<13} {dtz}", &*position.san(rated.played()), rated.wdl());
        writeln!(out, "{}", line.trim_end())
    })
}
