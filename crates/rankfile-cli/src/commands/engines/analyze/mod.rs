mod answer;

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rankfile_engine::{Analysis, Analyst, Engine, EpdTest, ErrorKind, Info, Pending, Pool, Search};
use serde_json::json;

use super::args::{EngineArgs, Failures, SearchArgs};
use crate::Soundness;
use crate::input::name_of;
use crate::input::positions::{ChessInput, PositionArgs};
use crate::output::{Output, report};

const DEPTH: u32 = 18;
const REDRAW: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Show so many best lines
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..))]
    lines: u32,

    /// Score the engine on an EPD file, by its operations bm, am and dm
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "play", "lines"])]
    suite: Option<PathBuf>,

    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
Scores are for White. Without a limit, each search goes to depth 18. --threads is the number of
engines; to give one engine several cores, use --option Threads=N.

Examples:
  rankfile analyze --play \"e4 c5\" --lines 3
  rankfile analyze game.pgn --ply 40 --time 10 --option Threads=4
  rankfile analyze positions.epd --nodes 100000 --json
  rankfile analyze --suite wac.epd --time 0.5";

/// The lines of a search so far.
type Latest = Arc<Mutex<Vec<Info>>>;

/// Something to print, in the order of the input.
enum Item {
    Text(String),
    Search(Box<Job>),
}

struct Job {
    input: ChessInput,
    test: Option<EpdTest>,
    latest: Option<Latest>,
    pending: Pending<Analysis>,
}

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let positions =
        args.suite.as_ref().map_or(args.position.clone(), |it| args.position.with_file(it));
    let (pool, analyst) = args.search.start(&args.engine, DEPTH, threads)?;
    let mut printer = Printer {
        out: Output::stdout(),
        file: positions.file().map(name_of),
        is_json: args.json || positions.json_errors,
        failures: Failures::default(),
        positions: 0,
        solved: 0,
    };
    let is_live = printer.out.is_terminal() && !printer.is_json && args.suite.is_none();
    let (file, mut bad_lines) = (printer.file.clone().unwrap_or_default(), 0);

    // Printing has a thread of its own, so that an answer never waits for the next position.
    let (items, queue) = mpsc::sync_channel(4 * threads);
    let (read, printed) = std::thread::scope(|scope| {
        let printing = scope.spawn(|| printer.print_all(queue));
        let read = positions.for_each_chess_or_error(|input| {
            let test = input
                .as_ref()
                .ok()
                .filter(|_| args.suite.is_some())
                .map(|it| EpdTest::new(&it.epd));
            let item = match (input, test.transpose()) {
                (Err(line), _) => Item::Text(line),
                (Ok(input), Ok(test)) => {
                    let latest = is_live.then(Latest::default);
                    let pending = submit(&pool, &analyst, &input, args.lines, latest.clone());
                    Item::Search(Box::new(Job { input, test, latest, pending }))
                }
                (Ok(input), Err(error)) => {
                    report::error(format_args!("{file}:{}: {error}", input.line));
                    bad_lines += 1;
                    if !positions.json_errors {
                        return Ok(());
                    }
                    Item::Text(json!({"error": error.to_string(), "line": input.line}).to_string())
                }
            };
            items.send(item).map_err(|_| anyhow!("printing has stopped"))
        });
        drop(items);
        (read, printing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let is_complete = printed?;
    let soundness = if is_complete { read? } else { Soundness::Faulty };

    let Printer { mut out, positions, solved, .. } = printer;
    if args.suite.is_some() && is_complete && printer.is_json {
        writeln!(out, "{}", json!({"positions": positions, "solved": solved}))?;
    } else if args.suite.is_some() && is_complete {
        writeln!(out, "{solved} of {} solved", report::count(positions, "position"))?;
    }
    out.finish()?;
    Ok(if printer.failures.count + bad_lines > 0 { Soundness::Faulty } else { soundness })
}

fn submit(
    pool: &Pool,
    analyst: &Analyst,
    input: &ChessInput,
    lines: u32,
    latest: Option<Latest>,
) -> Pending<Analysis> {
    let search =
        Search::of_game(&input.history, analyst.limit()).chess960(input.is_chess960).lines(lines);
    let analyst = analyst.clone();
    pool.submit(move |engine| {
        let mut analysis = match &latest {
            _ if search.position().legal_move_count() == 0 => Analysis::default(),
            Some(latest) => follow(engine, &search, latest)?,
            None => engine.search(&search)?,
        };
        analyst.correct(&search, &mut analysis).map(|()| analysis)
    })
}

fn follow(
    engine: &mut Engine,
    search: &Search,
    latest: &Latest,
) -> rankfile_engine::Result<Analysis> {
    let mut thinking = engine.start_search(search)?;
    while let Some(info) = thinking.next_info()? {
        let mut lines = latest.lock().unwrap_or_else(PoisonError::into_inner);
        if !info.moves().is_empty() {
            lines.retain(|line| line.rank() != info.rank());
            lines.push(info);
            lines.sort_by_key(Info::rank);
        }
    }
    thinking.finish()
}

struct Printer {
    out: Output,
    file: Option<String>,
    is_json: bool,
    failures: Failures,
    positions: u64,
    solved: u64,
}

impl Printer {
    /// Returns false if it gave up on the engine.
    fn print_all(&mut self, queue: mpsc::Receiver<Item>) -> Result<bool> {
        for item in queue {
            let goes_on = match item {
                Item::Text(line) => writeln!(self.out, "{line}").map(|()| true)?,
                Item::Search(job) => self.print(*job)?,
            };
            self.out.flush()?;
            if !goes_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn print(&mut self, Job { input, test, latest, mut pending }: Job) -> Result<bool> {
        let separator = if self.positions == 0 { "" } else { "\n" };
        self.positions += 1;
        if let Some(latest) = latest {
            let screen = ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout());
            screen.set_style(ProgressStyle::with_template("{msg}")?);
            while !pending.is_done_within(REDRAW) {
                let lines = latest.lock().unwrap_or_else(PoisonError::into_inner);
                screen.set_message(format!("{separator}{}", answer::text(&input, &lines)));
            }
            screen.finish_and_clear();
        }
        let analysis = match pending.wait() {
            Ok(analysis) => analysis,
            Err(error) => {
                let Some(file) =
                    self.file.as_ref().filter(|_| error.kind() != ErrorKind::Unsupported)
                else {
                    return Err(error.into());
                };
                if self.is_json {
                    writeln!(
                        self.out,
                        "{}",
                        json!({"error": error.message(), "line": input.line})
                    )?;
                }
                return Ok(self.failures.report(&format!("{file}:{}", input.line), &error));
            }
        };
        self.failures.note_success();
        let is_solved = test.map(|test| test.is_solved_by(&analysis));
        self.solved += u64::from(is_solved == Some(true));
        match is_solved {
            _ if self.is_json => {
                writeln!(self.out, "{}", answer::json(&input, &analysis, is_solved))
            }
            Some(is_solved) => {
                writeln!(self.out, "{}", answer::verdict(&input, &analysis, is_solved))
            }
            None => writeln!(self.out, "{separator}{}", answer::text(&input, analysis.lines())),
        }?;
        Ok(true)
    }
}
