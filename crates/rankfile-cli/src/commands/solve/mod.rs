mod winnable;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rankfile::any::{AnyBoard, AnyGame, AnyMove, SolveResult};
use rankfile::game::Search;
use serde_json::json;

use crate::Soundness;
use crate::input::positions::{PositionArgs, into_game};
use crate::output::Output;
use crate::output::progress::Progress;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// In chess, look for a mate in up to N moves [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=30))]
    mate: Option<u32>,

    /// In chess, find out whether each side can still mate by any series of legal moves
    #[arg(long, conflicts_with = "mate")]
    winnable: bool,

    /// Give up on a position after this many seconds [default with --winnable: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile solve \"k7/8/1K6/8/8/8/8/1R6 w - - 0 1\" --mate 2
  rankfile solve --winnable \"4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1\"
  rankfile solve --game tic-tac-toe --play \"b2 b1\"
  rankfile solve --game reversi endgames.obf --time 60 --json";

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 10 or 0.5")
}

pub fn run(args: &Args) -> Result<Soundness> {
    if args.winnable {
        return winnable::run(&args.position, args.time, args.json || args.position.json_errors);
    }
    let has_stones = args.position.game.has_stones();
    ensure!(
        args.mate.is_none() || !has_stones,
        "--mate is for chess; {} is solved to its end",
        args.position.game
    );
    let mut out = Output::stdout();
    let soundness = args.position.for_each(&mut out, |position, out| {
        let game = into_game(position)?;
        // A position that looks out of reach gets a moment, as it may be decided already.
        let trial = (args.time.is_none() && !is_within_reach(&game, args.mate))
            .then_some(Duration::from_secs(1));
        let limit = args.time.or(trial);
        let started = Instant::now();
        let solution =
            search_within(limit, |search| game.solve(args.mate.unwrap_or(3), search).ok());
        ensure!(
            solution.is_some() || trial.is_none(),
            "this could take days to solve; add --time SECONDS to try"
        );
        if args.json || args.position.json_errors {
            write_json(&game.to_string(), solution.as_ref(), has_stones, out)?;
        } else {
            write_sentence(&game, solution.as_ref(), started.elapsed(), out)?;
        }
        Ok(out.flush()?)
    })?;
    out.finish()?;
    Ok(soundness)
}

/// Runs a search that stops after some time, and shows its progress.
fn search_within<T>(limit: Option<Duration>, run: impl FnOnce(&mut Search<'_>) -> T) -> T {
    let (started, progress) = (Instant::now(), Progress::over_positions());
    run(&mut Search::new().watch(|nodes| {
        progress.reach(nodes);
        if limit.is_some_and(|time| started.elapsed() >= time) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }))
}

/// Whether a search with no limit can be expected to end.
fn is_within_reach(game: &AnyGame, mate: Option<u32>) -> bool {
    game.status().ending.is_some()
        || match game.board() {
            AnyBoard::Reversi(position) => {
                position.empty_cells() <= if position.size() == 8 { 32 } else { 18 }
            }
            AnyBoard::Mnk(_) => game.legal_moves().len() <= 20,
            _ => mate.is_none_or(|moves| moves <= 10),
        }
}

fn write_json(
    position: &str,
    solution: Option<&(SolveResult, Vec<AnyMove>)>,
    has_stones: bool,
    out: &mut Output,
) -> io::Result<()> {
    let value = match solution {
        Some(&(SolveResult::Score(score), _)) => json!(score),
        Some(&(SolveResult::Mate(moves), _)) => json!(moves),
        _ => json!(null),
    };
    let line: Vec<_> = solution.iter().flat_map(|(_, line)| line).map(|legal| &legal.uci).collect();
    let key = if has_stones { "score" } else { "mate" };
    let (best, is_solved) = (line.first(), solution.is_some());
    let answer =
        json!({key: value, "best": best, "line": line, "solved": is_solved, "position": position});
    writeln!(out, "{answer}")
}

fn write_sentence(
    game: &AnyGame,
    solution: Option<&(SolveResult, Vec<AnyMove>)>,
    elapsed: Duration,
    out: &mut Output,
) -> io::Result<()> {
    let Some((answer, line)) = solution else {
        return writeln!(out, "Not solved in {:.1} s.", elapsed.as_secs_f64());
    };
    let (status, mover) = (game.status(), game.side_title(game.turn()));
    let names = line.iter().map(|legal| legal.san.as_str()).collect::<Vec<_>>().join(" ");
    let margin = |score: i32| {
        if matches!(game.board(), AnyBoard::Reversi(_)) {
            format!(" by {}", score.abs())
        } else {
            String::new()
        }
    };
    match *answer {
        _ if status.ending.is_some() => writeln!(out, "The game is over. {status}"),
        SolveResult::Mate(moves) => writeln!(out, "{mover} mates in {moves}: {names}"),
        SolveResult::NoMate(moves) => writeln!(out, "{mover} has no mate in {moves} or fewer."),
        SolveResult::Score(0) => writeln!(out, "{mover} to move draws: {names}"),
        SolveResult::Score(score) => writeln!(
            out,
            "{mover} to move {}{}: {names}",
            if score > 0 { "wins" } else { "loses" },
            margin(score)
        ),
        _ => writeln!(out, "{mover} to move: {names}"),
    }
}
