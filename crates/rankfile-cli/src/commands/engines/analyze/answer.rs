//! What `analyze` prints for one position.

use rankfile::chess::Move;
use rankfile_engine::{Analysis, GameLine, Info};
use serde_json::{Value, json};

use crate::commands::engines::words::{san, score_text};
use crate::input::positions::ChessInput;
use crate::output::terminal::printable;

/// So many plies of a line fit into 80 columns.
const SHOWN_PLIES: usize = 10;

fn id_of(input: &ChessInput) -> Option<String> {
    input.epd.operands("id").map(|words| words.join(" "))
}

pub fn json(input: &ChessInput, analysis: &Analysis, is_solved: Option<bool>) -> Value {
    let (position, game) =
        (*input.history.position(), GameLine::from(&input.history).chess960(input.is_chess960));
    let mut answer = json!({
        "position": position.to_string(),
        "lines": analysis.lines().iter().map(|line| line.to_json(&game)).collect::<Vec<_>>(),
        "best": analysis.best().map(|best| game.uci(&[best])),
    });
    if let Some(is_solved) = is_solved {
        (answer["id"], answer["solved"]) = (json!(id_of(input)), json!(is_solved));
    }
    answer
}

pub fn text(input: &ChessInput, lines: &[Info]) -> String {
    let position = *input.history.position();
    let mut text = position.to_string();
    if let Some(outcome) = input.history.outcome() {
        text += &format!("\nThe game is over: {outcome}");
    }
    for line in lines {
        let depth = line.depth().map(|depth| format!("depth {depth}")).unwrap_or_default();
        let moves = san(position, &line.moves()[..line.moves().len().min(SHOWN_PLIES)], true);
        text += &format!("\n{:>7}  {depth:<8}  {moves}", score_text(line.score()));
    }
    text
}

/// The line about a position of a suite.
pub fn verdict(input: &ChessInput, analysis: &Analysis, is_solved: bool) -> String {
    let name = id_of(input).unwrap_or_else(|| format!("line {}", input.line));
    let chosen: Vec<Move> = analysis.best().into_iter().collect();
    let (chosen, score) =
        (san(*input.history.position(), &chosen, false), score_text(analysis.score()));
    let asked =
        input.epd.operations().iter().filter(|it| matches!(it.opcode(), "bm" | "am" | "dm"));
    let asked: Vec<_> = asked.map(ToString::to_string).collect();
    let word = if is_solved { "solved" } else { "FAILED" };
    printable(&format!("{word}  {name:<12}  {chosen:<7} {score:>7}  {}", asked.join(" "))).into()
}
