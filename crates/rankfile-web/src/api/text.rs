//! What is pasted into the page, and what is downloaded from it.

use rankfile::any::{GameOrDiagram, PositionList, SavedGame};
use rankfile::chess::Color;
use rankfile_pgn::{Diagnostic, Part, ReadOptions, Reader, Severity, Transcript, is_pgn};
use serde::Deserialize;
use serde_json::{Value, json};

use super::position::scene_json;
use super::transcript::{self, Written};
use crate::refusal::{Refusal, Result};
use crate::state::State;

#[derive(Deserialize)]
pub(super) struct Pasted {
    /// Those of a text that does not name its own.
    rules: String,
    text: String,
    /// In a diagram: 0 if White is to move, and 1 if Black is.
    turn: Option<u8>,
}

/// Reads PGN, a saved game, a position on one line, or a diagram.
pub(super) fn read(state: &State, Pasted { rules, text, turn }: Pasted) -> Result<Value> {
    let name = state.game_name(&rules)?;
    let text = text.trim_start_matches('\u{feff}');
    if text.contains(SavedGame::SIGNATURE) {
        return Ok(transcript::to_json(&Transcript::new(text.parse::<SavedGame>()?.game)));
    }
    if turn.is_none() && is_pgn("", text.as_bytes()) {
        let options = state.library.options;
        let has_pgn = name.variant().is_some() || name.fairy().is_some();
        return read_pgn(text.as_bytes(), if has_pgn { options.game(name) } else { options });
    }
    let turn = turn.map(|side| Color::ALL[usize::from(side > 0)]);
    let mut list = PositionList::new(name).turn(turn).any_placement(turn.is_none());
    let first =
        (1..).zip(text.lines()).find_map(|(number, line)| list.push_line(number, line).next());
    let first = first
        .or_else(|| list.finish())
        .ok_or_else(|| Refusal::bad("this is no position or game"))?;
    // Moves with no numbers look like no PGN.
    let mut played = name.start();
    match first.position {
        Ok(GameOrDiagram::Game(game)) => {
            let mut answer = transcript::to_json(&Transcript::new(game));
            answer["positions"] =
                text.lines().filter(|it| it.matches('/').count() > 2).count().into();
            Ok(answer)
        }
        Ok(diagram) => {
            let why = first.invalidity.map(|cause| cause.to_string());
            Ok(json!({"diagram": scene_json(&diagram.scene()), "invalidity": why}))
        }
        Err(_) if turn.is_none() && played.play_all(text).is_ok() => {
            Ok(transcript::to_json(&Transcript::new(played)))
        }
        Err(error) => Err(error.into()),
    }
}

/// The first game as far as it is sound, with its faults, and whether more games follow.
pub(super) fn read_pgn(pgn: &[u8], options: ReadOptions) -> Result<Value> {
    let mut reader = Reader::with_options(pgn, options.salvage(true));
    let game = reader.next_game().map_err(Refusal::bad)?;
    let game = game.ok_or_else(|| Refusal::bad("this holds no game"))?;
    let errors = game.check().into_iter().filter(|found| found.severity() == Severity::Error);
    let faults: Vec<_> = errors.map(|error| place_and_cause(&error)).collect();
    let read = game.transcript().map_err(|error| Refusal::bad(place_and_cause(&error)))?;
    let mut answer = transcript::to_json(&read);
    answer["faults"] = faults.into();
    answer["has_more"] = matches!(reader.next_game(), Ok(Some(_))).into();
    Ok(answer)
}

fn place_and_cause(error: &Diagnostic) -> String {
    format!("line {}, column {}: {}", error.line(), error.column(), error.message())
}

/// PGN, or where that lacks the rules, the main line as a saved game.
pub(super) fn write(state: &State, written: Written) -> Result<Value> {
    let game = written.read(state)?;
    if let Some(pgn) = game.to_pgn() {
        return Ok(json!({"text": pgn, "ending": "pgn"}));
    }
    let mut played = game.start().clone().into_game()?;
    for (_, part) in game.main_line() {
        if let Part::Move(ply) = part {
            played.play(ply.uci())?;
        }
    }
    Ok(json!({"text": SavedGame::new(played, None).to_string(), "ending": "txt"}))
}
