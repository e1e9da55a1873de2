use std::io::Write;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rankfile::chess::Color;
use rankfile::chess::variant::VariantPosition;
use rankfile_db::{Explorer, ListedGame, Report, Scan, Tally};
use rankfile_opening::Names;
use rankfile_pgn::Classifier;

use super::table::{Table, one_line, or_dash, percent};
use crate::Soundness;
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
use crate::input::is_stdin;
use crate::input::positions::{ChessInput, PositionArgs};
use crate::output::Output;
use crate::output::report::count;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// A FEN; or a file (- for standard input) of positions, or PGN [default: the game's start]
    #[arg(long, value_name = "POSITION")]
    fen: Option<String>,

    /// Play these moves first, such as "e4 e5 g1f3"
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    play: Option<String>,

    /// If POSITION is a PGN file: the game, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    number: Option<NonZeroU64>,

    /// If POSITION is a PGN file: the position after so many halfmoves [default: the game's end]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// Print a line of JSON for each position, in the shape of Lichess's explorer
    #[arg(long)]
    json: bool,

    /// The same, with a line in the place of each bad line of a list too
    #[arg(long)]
    json_errors: bool,

    #[command(flatten)]
    filters: FilterArgs,
}

const EXAMPLES: &str = "\
Examples:
  rankfile explore my.rfdb --play \"e4 c5 Nf3\"
  rankfile explore my.rfdb --black Carlsen --since 2020 --play e4
  rankfile explore my.rfdb --fen positions.epd --json
  rankfile explore games.pgn --fen '8/8/8/8/8/4k3/4P3/4K3 w - -'";

/// So many positions of a list are looked up side by side.
const BATCH: usize = 4096;

/// A position, or the line of JSON in the place of a bad one.
type Question = Result<ChessInput, String>;

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let mut positions = PositionArgs::of_flags(
        args.fen.clone(),
        args.collection.game,
        args.play.clone(),
        args.number,
        args.ply,
    );
    positions.json_errors = args.json_errors;
    ensure!(
        args.fen.as_deref() != Some("-")
            || !args.collection.files.iter().map(Path::new).any(is_stdin),
        "the games and the positions cannot both come from standard input"
    );
    let mut printer = Printer {
        out: Output::stdout(),
        is_json: args.json || args.json_errors,
        is_first: true,
        names: args.filters.own_names()?.unwrap_or_else(|| Arc::new(Names::built_in())),
    };
    let pipeline = args.filters.pipeline(args.collection.options()?)?;
    let inputs = args.collection.to_read_once()?;
    // A limit takes the first games of the collection, which an index knows nothing of.
    let soundness = match inputs.database(threads).filter(|_| pipeline.most_games().is_none()) {
        Some(database) => look_up(&database.explorer(pipeline.filter()), &positions, &mut printer)?,
        None => {
            let mut questions = Vec::new();
            let soundness = positions.for_each_chess_or_error(|question| {
                questions.push(question);
                Ok(())
            })?;
            let (scan, mut found) = (Scan::new(positions_of(&questions)), Soundness::Sound);
            let mut survey = scan.survey();
            if questions.iter().any(Result::is_ok) {
                let add = |sightings| {
                    survey.add(sightings);
                    Ok(ControlFlow::Continue(()))
                };
                found = inputs
                    .for_each_game(
                        &pipeline,
                        threads,
                        |game, origin| scan.look_at(game, origin.number_of(game)),
                        add,
                    )?
                    .into();
            }
            printer.answer(questions, survey.into_reports())?;
            if found == Soundness::Sound { soundness } else { found }
        }
    };
    printer.out.finish()?;
    Ok(soundness)
}

fn positions_of(questions: &[Question]) -> Vec<VariantPosition> {
    questions.iter().flatten().map(|input| *input.history.position()).collect()
}

fn look_up(
    explorer: &Explorer,
    positions: &PositionArgs,
    printer: &mut Printer,
) -> Result<Soundness> {
    let (is_dialogue, mut waiting) = (positions.is_dialogue(), Vec::new());
    let mut answer = |questions: Vec<Question>| {
        let reports = match &positions_of(&questions)[..] {
            [only] => vec![explorer.explore(only)?],
            many => explorer.explore_many(many)?,
        };
        printer.answer(questions, reports.into_iter())?;
        anyhow::Ok(printer.out.flush()?)
    };
    let soundness = positions.for_each_chess_or_error(|question| {
        waiting.push(question);
        if is_dialogue || waiting.len() == BATCH {
            answer(std::mem::take(&mut waiting))
        } else {
            Ok(())
        }
    })?;
    answer(waiting).map(|()| soundness)
}

struct Printer {
    out: Output,
    is_json: bool,
    is_first: bool,
    names: Arc<dyn Classifier>,
}

impl Printer {
    fn answer(
        &mut self,
        questions: Vec<Question>,
        mut reports: impl Iterator<Item = Report>,
    ) -> Result<()> {
        for question in questions {
            let input = match question {
                Ok(input) => input,
                Err(json) => {
                    writeln!(self.out, "{json}")?;
                    continue;
                }
            };
            let report = reports.next().expect("each position has its report");
            let opening = self.names.classify(input.history.start(), input.history.moves());
            if self.is_json {
                writeln!(self.out, "{}", report.to_json(opening, input.is_chess960))?;
            } else {
                let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
                writeln!(self.out, "{gap}{}", report.position())?;
                if let Some((eco, name)) = opening {
                    writeln!(self.out, "{}", one_line(format!("{eco} {name}").trim()))?;
                }
                write_tables(&report, &mut self.out)?;
            }
        }
        Ok(())
    }
}

fn write_tables(report: &Report, out: &mut Output) -> Result<()> {
    let (total, position) = (report.total(), report.position());
    let remark = if total.unfinished() > 0 {
        format!(", {} unfinished", total.unfinished())
    } else {
        "".into()
    };
    writeln!(out, "{}{remark}", count(total.games(), "game"))?;

    let mut moves = Table::new([
        "<Move",
        "Games",
        "Share",
        "White",
        "Draw",
        "Black",
        "Rating",
        "Performance",
        "Last",
    ]);
    let mut push = |name: String, tally: &Tally| {
        let finished = (tally.games() - tally.unfinished()) as f64;
        let results =
            [tally.white(), tally.draws(), tally.black()].map(|it| percent(it as f64, finished));
        let first =
            [name, tally.games().to_string(), percent(tally.games() as f64, total.games() as f64)];
        let last = [
            or_dash(tally.average_rating()),
            or_dash(tally.performance()),
            or_dash(tally.last_year()),
        ];
        moves.push([first, results, last].concat());
    };
    report
        .moves()
        .iter()
        .for_each(|(played, tally)| push(position.san(*played).to_string(), tally));
    if total.games() > report.moves().first().map_or(0, |(_, tally)| tally.games()) {
        push("all".into(), &total);
    }
    moves.write(out)?;

    let list = |heading, games: &[ListedGame], out: &mut Output| {
        let mut table =
            Table::new([heading, "<White", "", "<Black", "", "<Result", "<Date", "<Move"]);
        for game in games {
            let [white, black] =
                Color::ALL.map(|it| [game.player(it).unwrap_or("?").into(), or_dash(game.elo(it))]);
            let played = or_dash(game.played().map(|played| position.san(played)));
            let rest = [game.result().to_string(), game.date().to_string(), played];
            table.push(
                [game.number().to_string()].into_iter().chain(white).chain(black).chain(rest),
            );
        }
        table.write(out)
    };
    list("Best", report.top_games(), out)?;
    if total.games() > report.top_games().len() as u64 {
        list("Latest", report.recent_games(), out)?;
    }
    Ok(())
}
