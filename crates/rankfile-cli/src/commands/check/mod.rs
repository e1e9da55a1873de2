mod findings;
mod reversi;

use std::io;
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use rankfile::any::GameName;
use rankfile::chess::ChessBoard;
use rankfile_pgn::input::unpack;
use rankfile_pgn::pipeline::{Event, Source};
use rankfile_pgn::{Code, Diagnostic, Game, Severity};

use self::findings::{Described, Finding, Place, Printer, Style};
use crate::Soundness;
use crate::input::collection::CollectionArgs;
use crate::input::{Input, name_of};
use crate::output::report;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// Take warnings as errors
    #[arg(long)]
    strict: bool,

    /// Print a line of JSON for each diagnostic, and one with the totals
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile check games.pgn
  rankfile check --strict --json club/*.pgn
  rankfile check --language german turnier.pgn.gz
  rankfile check --game reversi WTH_2025.wtb";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let style = Style::new(args.strict, args.json);
    let mut printer = Printer::new(&style);
    match args.collection.game {
        GameName::Reversi { size, .. } => check_reversi(&args.collection, size, &mut printer)?,
        _ => check_pgn(&args.collection, threads, &mut printer)?,
    }
    printer.finish()
}

/// What a thread found in some games.
#[derive(Default)]
struct Checked {
    sound: u64,
    others: Vec<Vec<Described>>,
}

fn check_pgn(collection: &CollectionArgs, threads: usize, printer: &mut Printer<'_>) -> Result<()> {
    /// Findings are handed over when so many games have any, to bound the memory.
    const MOST_HELD: usize = 256;
    let style = printer.style();
    let inputs = collection.to_read_once()?;
    inputs.files(&inputs.progress(), threads).for_each_batch(
        |origin, batch, send| {
            let mut checked = Checked::default();
            for game in batch.games() {
                match &game.check()[..] {
                    [] => checked.sound += 1,
                    found => checked.others.push(
                        found
                            .iter()
                            .map(|found| describe(style, origin.name(), &game, found))
                            .collect(),
                    ),
                }
                if checked.others.len() >= MOST_HELD {
                    send(std::mem::take(&mut checked));
                }
            }
            send(checked);
        },
        |event| {
            match event {
                Event::Made(Checked { sound, others }) => {
                    printer.add_sound_games(sound);
                    others.into_iter().try_for_each(|findings| printer.add_game(findings))
                }
                Event::Damaged(damage) => {
                    let cause = [Some(damage.cause.to_string()), damage.consequence()];
                    let message = cause.into_iter().flatten().collect::<Vec<_>>().join("; ");
                    report_damage(&damage.file, damage.games, message, printer)
                }
            }
            .map(ControlFlow::Continue)
        },
    )
}

fn describe(style: &Style, file: &str, game: &Game<'_>, found: &Diagnostic) -> Described {
    let code = found.code().as_str();
    style.unlisted(code).unwrap_or_else(|| {
        let excerpt = (!style.is_json && found.code() != Code::NotText)
            .then(|| game.excerpt(found))
            .map(|(text, marked)| (text.into(), marked));
        let place = Place { line: found.line(), column: found.column(), excerpt };
        let finding = Finding {
            file,
            game: found.game(),
            severity: found.severity(),
            code,
            message: report::message_of(found),
            place,
        };
        style.describe(finding, || {
            let position = found
                .position()
                .filter(|_| matches!(found.code(), Code::IllegalMove | Code::AmbiguousMove));
            let board = position.map(|position| {
                format!(
                    "in {position}\n{}",
                    ChessBoard::from(position.placement())
                        .diagram()
                        .labels(true)
                        .to_string()
                        .trim_end()
                )
            });
            [report::title_of(game)].into_iter().chain(board).collect()
        })
    })
}

/// The fault has no place in the text, so it is given the first.
fn report_damage(file: &str, games: u64, message: String, printer: &mut Printer<'_>) -> Result<()> {
    let place = Place { line: 1, column: 1, excerpt: None };
    let finding = Finding {
        file,
        game: games.max(1),
        severity: Severity::Error,
        code: "damaged-archive",
        message,
        place,
    };
    printer.add_other_faults(1);
    printer.print(printer.style().describe(finding, || {
        vec![format!("{} came before the damage", report::count(games, "game"))]
    }))
}

fn check_reversi(
    collection: &CollectionArgs,
    size: usize,
    printer: &mut Printer<'_>,
) -> Result<()> {
    for path in collection.paths()? {
        let name = name_of(path);
        let checked = unpack(Input::open(path)?, |member, text| {
            reversi::check(
                &member.map_or_else(|| name.clone(), |member| format!("{name}:{member}")),
                text,
                size,
                printer,
            )
        });
        match checked.as_ref().err().and_then(anyhow::Error::downcast_ref::<io::Error>) {
            Some(error) if error.kind() == io::ErrorKind::InvalidData => {
                report_damage(&name, 0, error.to_string(), printer)?;
            }
            _ => checked.with_context(|| format!("cannot check {name}"))?,
        }
    }
    Ok(())
}
