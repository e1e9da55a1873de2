//! What there is to see and to play in one position.

use std::hash::{BuildHasher, RandomState};

use rankfile::any::{AnyBoard, AnyGame, AnyMove, AnyPiece, Scene};
use rankfile::chess::variant::VariantPosition;
use rankfile::game::Player;
use rankfile::grid::{BoardPosition, rectangular_positions};
use rankfile_opening::{Names, Opening};
use rankfile_pgn::Transcript;
use serde::Deserialize;
use serde_json::{Value, json};

use super::engine;
use crate::refusal::{Refusal, Result};
use crate::state::State;

/// No legal game of chess is longer.
const MOST_PLIES: usize = 20_000;

/// A position, with the moves that lead there.
#[derive(Deserialize)]
pub(super) struct Line {
    rules: String,
    start: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl Line {
    pub(super) fn game(&self, state: &State) -> Result<AnyGame> {
        let name = state.game_name(&self.rules)?;
        let mut game = self.start.as_ref().map_or(Ok(name.start()), |it| name.read_line(it))?;
        if self.moves.len() > MOST_PLIES {
            return Err(Refusal::bad(format!("a line has at most {MOST_PLIES} plies")));
        }
        for text in &self.moves {
            match (text == Transcript::NULL_MOVE).then(|| game.after_null_move()).flatten() {
                Some(passed) => game = passed,
                None => game.play(text)?,
            }
        }
        Ok(game)
    }
}

pub(super) fn opening_of(game: &AnyGame) -> Option<&'static Opening> {
    let history = game.chess_history()?;
    Names::built_in().of_line(*history.start(), history.moves().iter().copied())
}

/// The first player is 0.
pub(super) fn side(player: Player) -> u8 {
    u8::from(player == Player::Second)
}

/// The page counts squares row by row from the top left.
pub(super) fn index(board: &AnyBoard, square: BoardPosition) -> usize {
    square.row() as usize * board.size().1 + square.column() as usize
}

pub(super) fn piece_json(piece: &AnyPiece) -> Value {
    let shape = rankfile_draw::shape_id(piece);
    json!({"shape": shape, "name": piece.name, "letter": piece.letter, "side": side(piece.owner)})
}

pub(super) fn scene_json(scene: &Scene) -> Value {
    let (board, (rows, columns)) = (&scene.board, scene.board.size());
    let mut pieces = vec![Value::Null; rows * columns];
    for (square, piece) in board.pieces() {
        pieces[index(board, square)] = piece_json(&piece);
    }
    let names: Vec<_> = rectangular_positions(rows, columns).map(|at| board.name_of(at)).collect();
    let hands = scene.pockets.as_ref().map(|hands| {
        Vec::from_iter(
            hands.iter().map(|(it, count)| json!({"piece": piece_json(it), "count": count})),
        )
    });
    let ground = match board {
        AnyBoard::Reversi(_) => "cloth",
        AnyBoard::Mnk(_) => "paper",
        _ => "checkered",
    };
    json!({
        "rows": rows, "columns": columns, "ground": ground, "names": names, "pieces": pieces,
        "hands": hands, "check": scene.check.map(|king| index(board, king)),
        "last": Vec::from_iter(scene.last_move.iter().map(|&at| index(board, at))),
    })
}

/// With the piece that stands on its target afterwards, which tells promotions and drops apart.
fn move_json(game: &mut AnyGame, board: &AnyBoard, legal: &AnyMove, is_alone: bool) -> Value {
    let mut json = json!({
        "code": legal.uci, "name": legal.san, "captures": legal.is_capture,
        "from": legal.from.map(|at| index(board, at)), "to": legal.to.map(|at| index(board, at)),
    });
    let is_drop = legal.from.is_none() && !game.name().has_stones();
    if (is_drop || !is_alone) && game.play(&legal.uci).is_ok() {
        let arrived = game.board().pieces().into_iter().find(|(at, _)| Some(*at) == legal.to);
        json["piece"] = arrived.map(|(_, piece)| piece_json(&piece)).into();
        game.undo();
    }
    json
}

pub(super) fn describe(state: &State, line: Line) -> Result<Value> {
    let mut game = line.game(state)?;
    let (scene, status, legal) = (game.scene(), game.status(), game.legal_moves());
    let is_alone = |one: &AnyMove| {
        legal.iter().filter(|it| (it.from, it.to) == (one.from, one.to)).count() == 1
    };
    let moves: Vec<_> =
        legal.iter().map(|it| move_json(&mut game, &scene.board, it, is_alone(it))).collect();
    let result = status.ending.as_ref().map(|ending| match ending.winner {
        Some(Player::First) => "1-0",
        Some(Player::Second) => "0-1",
        None => "1/2-1/2",
    });
    let remark = game.chess_history().and_then(|history| match history.position() {
        VariantPosition::ThreeCheck(position) => {
            Some(rankfile::chess::Color::ALL.map(|it| position.remaining_checks(it)))
        }
        _ => None,
    });
    let remark = remark
        .map(|[white, black]| format!(" White needs {white} more checks, and Black {black}."));
    Ok(json!({
        "position": game.to_string(), "scene": scene_json(&scene), "turn": side(game.turn()),
        "number": game.fullmove_number(),
        "status": format!("{status}{}", remark.unwrap_or_default()), "result": result, "moves": moves,
        "played": game.last_move().map(|it| json!({"code": it.uci, "name": it.san})),
        "opening": opening_of(&game).map(|it| json!({"eco": it.eco(), "name": it.name()})),
    }))
}

#[derive(Deserialize)]
pub(super) struct Opponent {
    #[serde(flatten)]
    line: Line,
    /// From 1 to 5. With none, the engine plays.
    level: Option<u8>,
}

pub(super) fn computer(state: &State, Opponent { line, level }: Opponent) -> Result<Value> {
    let game = line.game(state)?;
    let code = match level {
        Some(level) => game.choose_move(level, RandomState::new().hash_one(())).map(|it| it.uci),
        None => engine::choose(state, &game)?,
    };
    Ok(json!({"code": code}))
}

/// Null if the tables do not have the position.
pub(super) fn tablebase(state: &State, line: Line) -> Result<Value> {
    let history = line.game(state)?.chess_history();
    let (Some(tables), Some(VariantPosition::Chess(position))) =
        (&state.tablebases, history.as_ref().map(|it| it.position()))
    else {
        return Ok(Value::Null);
    };
    match tables.report(position) {
        Err(error) if error.is_not_covered() => Ok(Value::Null),
        report => Ok(report.map_err(Refusal::failed)?.to_json()),
    }
}
