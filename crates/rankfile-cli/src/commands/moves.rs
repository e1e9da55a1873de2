use std::io::{self, Write};

use anyhow::{Context, Result};
use rankfile::chess::{ChessBoard, ChessMove, Color};
use rankfile::grid::BoardPosition;
use serde_json::json;

use crate::Soundness;
use crate::games::{Listed, Match, Subject};
use crate::input::positions::PositionArgs;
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
  rankfile moves diagram.txt";

pub fn run(args: &Args) -> Result<Soundness> {
    let mut out = Output::stdout();
    let mut separator = "";
    let soundness = args.position.for_each(|subject| {
        let from = args
            .from
            .as_deref()
            .map(|name| subject.scene().locate(name).context("bad --from"))
            .transpose()?;
        if !args.json {
            out.write_all(std::mem::replace(&mut separator, "\n").as_bytes())?;
        }
        match &subject {
            Subject::Game(game) => write_game(game.as_ref(), from, args.json, &mut out)?,
            Subject::Diagram(board) => write_diagram(board, from, args.json, &mut out)?,
        }
        Ok(out.flush_if_watched()?)
    })?;
    out.finish()?;
    Ok(soundness)
}

fn write_game(
    game: &dyn Match,
    from: Option<BoardPosition>,
    as_json: bool,
    out: &mut Output,
) -> io::Result<()> {
    let mut moves = game.moves();
    moves.retain(|listed| from.is_none() || listed.from.or(listed.to) == from);
    let status = game.status();
    if as_json {
        let describe = |listed: &Listed| json!({"move": listed.code, "san": listed.name, "capture": listed.is_capture});
        let line = json!({
            "position": game.text(),
            "turn": status.side(status.turn),
            "check": status.checked_king.is_some(),
            "outcome": status.ending.as_ref().map(|ending| json!({"winner": ending.winner.map(|winner| status.side(winner)), "reason": ending.reason})),
            "claimable": status.claimable,
            "moves": moves.iter().map(describe).collect::<Vec<_>>(),
        });
        return writeln!(out, "{line}");
    }
    writeln!(out, "{}\n{status}", game.text())?;
    let names = |captures| {
        moves
            .iter()
            .filter(|listed| listed.is_capture == captures)
            .map(|listed| listed.name.clone())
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
            .filter(|listed| from.is_none_or(|from| listed.from() == from))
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
