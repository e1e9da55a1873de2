use std::io::{self, Write};

use anyhow::{Context, Result};
use rankfile::any::{AnyGame, AnyMove, GameOrDiagram};
use rankfile::chess::{ChessBoard, ChessMove, Color};
use rankfile::grid::BoardPosition;
use serde_json::json;

use crate::Soundness;
use crate::input::positions::{PositionArgs, locate};
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// List only the moves of the piece on this square, such as e2 or "(6,4)"
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,

    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile moves --play \"e4 d5\"
  rankfile moves \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\" --from e1
  rankfile moves positions.epd --json
  rankfile moves game.pgn --ply 20
  rankfile moves diagram.txt";

pub fn run(args: &Args) -> Result<Soundness> {
    let mut out = Output::stdout();
    let (mut separator, as_json) = ("", args.json || args.position.json_errors);
    let soundness = args.position.for_each(&mut out, |position, out| {
        let from =
            args.from.as_deref().map(|name| locate(&position.scene(), name).context("bad --from"));
        let from = from.transpose()?;
        if !as_json {
            out.write_all(std::mem::replace(&mut separator, "\n").as_bytes())?;
        }
        match &position {
            GameOrDiagram::Game(game) => write_game(game, from, as_json, out)?,
            GameOrDiagram::Diagram(board) => write_diagram(board, from, as_json, out)?,
        }
        Ok(())
    })?;
    out.finish()?;
    Ok(soundness)
}

fn write_game(
    game: &AnyGame,
    from: Option<BoardPosition>,
    as_json: bool,
    out: &mut Output,
) -> io::Result<()> {
    let mut moves = game.legal_moves();
    moves.retain(|legal| from.is_none() || legal.from.or(legal.to) == from);
    let status = game.status();
    if as_json {
        let describe = |legal: &AnyMove| json!({"move": legal.uci, "san": legal.san, "capture": legal.is_capture});
        let line = json!({
            "position": game.to_string(),
            "turn": game.side(game.turn()),
            "check": status.checked_king.is_some(),
            "outcome": status.ending.as_ref().map(|ending| json!({"winner": ending.winner.map(|winner| game.side(winner)), "reason": ending.reason})),
            "claimable": status.claimable.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "moves": moves.iter().map(describe).collect::<Vec<_>>(),
        });
        return writeln!(out, "{line}");
    }
    writeln!(out, "{game}\n{status}")?;
    let names = |captures| {
        moves
            .iter()
            .filter(|legal| legal.is_capture == captures)
            .map(|legal| legal.san.clone())
            .collect()
    };
    write_list("Captures", names(true), out)?;
    write_list("Quiet moves", names(false), out)
}

fn write_diagram(
    board: &ChessBoard,
    from: Option<BoardPosition>,
    as_json: bool,
    out: &mut Output,
) -> io::Result<()> {
    let names = |moves: Vec<ChessMove>| -> Vec<String> {
        moves
            .iter()
            .filter(|legal| from.is_none_or(|from| legal.from() == from))
            .map(ChessMove::to_string)
            .collect()
    };
    let sides = Color::ALL.map(|color| {
        (names(board.capturing_moves(color)), names(board.non_capturing_moves(color)))
    });
    if as_json {
        let [white, black] =
            sides.map(|(captures, quiet)| json!({"capturing": captures, "non_capturing": quiet}));
        return writeln!(
            out,
            "{}",
            json!({"rows": board.rows(), "columns": board.columns(), "white": white, "black": black})
        );
    }
    write!(out, "{}", board.diagram().labels(true))?;
    for (side, (captures, quiet)) in ["White", "Black"].into_iter().zip(sides) {
        write_list(&format!("{side}'s captures"), captures, out)?;
        write_list(&format!("{side}'s quiet moves"), quiet, out)?;
    }
    Ok(())
}

pub fn write_list(title: &str, mut names: Vec<String>, out: &mut impl Write) -> io::Result<()> {
    const WIDTH: usize = 79;
    names.sort();
    let mut line = format!("{title} ({}):", names.len());
    for name in names {
        if line.len() + 1 + name.len() > WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, " ".into()))?;
        }
        line.extend([" ", &name]);
    }
    writeln!(out, "{line}")
}
