//! What can be set up: the games with their pieces, and the free board.

use rankfile::any::{AnyBoard, AnyPiece, GameName};
use rankfile::chess::{ChessBoard, Color, Piece, Role};
use rankfile::fairy::{FairyBoard, FairyPiece};
use rankfile::game::Player;
use rankfile_pgn::Glyph;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Parameters;
use super::position::{index, piece_json, scene_json};
use crate::refusal::{Refusal, Result};
use crate::state::State;

/// The pieces of chess, where they stand among others.
const USUAL_BETZA: [(Role, &str); 6] = [
    (Role::Pawn, "fmWfcF"),
    (Role::Knight, "N"),
    (Role::Bishop, "B"),
    (Role::Rook, "R"),
    (Role::Queen, "Q"),
    (Role::King, "K"),
];

pub(super) fn about(state: &State, _: Parameters) -> Result<Value> {
    let own = state.definitions.into_iter().flat_map(|it| it.names()).map(String::from);
    let rules: Vec<_> = GameName::all().map(|name| name.to_string()).chain(own).collect();
    let engine = state.engine.as_ref().map(|engine| &engine.name);
    let signs: Vec<_> = (0..=u8::MAX).map(|number| Glyph::new(number).sign()).collect();
    let has_tables = state.tablebases.is_some();
    Ok(json!({"rules": rules, "engine": engine, "tablebases": has_tables, "signs": signs}))
}

pub(super) fn rules(state: &State, mut query: Parameters) -> Result<Value> {
    let name = state.game_name(&query.take("name").unwrap_or_default())?;
    let game = name.start();
    Ok(json!({
        "start": game.to_string(),
        "sides": ([Player::First, Player::Second].map(|player| game.side_title(player))),
        "pieces": Vec::from_iter(game.piece_set().iter().map(piece_json)),
        "is_chess": name.variant().is_some(),
        "has_pgn": name.variant().is_some() || name.fairy().is_some(),
        "has_stones": name.has_stones(),
        "has_any_size": name == GameName::Minichess,
    }))
}

#[derive(Deserialize)]
pub(super) struct FreeBoard {
    /// The game whose pieces it has.
    rules: String,
    diagram: String,
    /// More pieces, which replace those with their letters.
    #[serde(default)]
    own: Vec<OwnPiece>,
}

#[derive(Deserialize)]
struct OwnPiece {
    letter: char,
    name: String,
    betza: String,
}

/// The capturing and the quiet moves of every piece, whoever is to move.
pub(super) fn free_board(state: &State, request: FreeBoard) -> Result<Value> {
    let (game, mut kinds) = (state.game_name(&request.rules)?.fairy(), Vec::new());
    for OwnPiece { letter, name, betza } in request.own.iter().take(26) {
        kinds.push(FairyPiece::from_betza(*letter, name, betza).map_err(Refusal::bad)?);
    }
    let mut moves = Vec::new();
    let (board, set): (_, Vec<AnyPiece>) = if game.is_none() && kinds.is_empty() {
        let board: ChessBoard = request.diagram.parse().map_err(Refusal::bad)?;
        for color in Color::ALL {
            let both =
                [(board.capturing_moves(color), true), (board.non_capturing_moves(color), false)];
            for (some, captures) in both {
                moves.extend(some.iter().map(|it| (it.from(), it.to(), captures)));
            }
        }
        (AnyBoard::Chess(board), GameName::Minichess.start().piece_set())
    } else {
        let mut others = game.map_or_else(usual_pieces, |game| game.pieces());
        others.retain(|it| it.is_promoted() || kinds.iter().all(|own| own.letter() != it.letter()));
        kinds.splice(..0, others);
        let board = FairyBoard::from_diagram(&request.diagram, &kinds).map_err(Refusal::bad)?;
        for piece in Color::ALL.into_iter().flat_map(|color| board.pieces(color)) {
            for (some, captures) in
                [(piece.capturing_moves(), true), (piece.non_capturing_moves(), false)]
            {
                let targets = some.iter().filter_map(|it| board.position_of(it.to()));
                moves.extend(targets.map(|to| (piece.position(), to, captures)));
            }
        }
        let of = |color| kinds.iter().map(move |kind| AnyPiece::fairy(color, kind));
        (AnyBoard::Fairy(board), Color::ALL.into_iter().flat_map(of).collect())
    };
    let moves = moves.into_iter().map(|(from, to, captures)| {
        json!({"from": index(&board, from), "to": index(&board, to), "captures": captures})
    });
    let (moves, pieces) = (Vec::from_iter(moves), Vec::from_iter(set.iter().map(piece_json)));
    Ok(json!({"scene": scene_json(&board.into()), "moves": moves, "pieces": pieces}))
}

fn usual_pieces() -> Vec<FairyPiece> {
    let piece = |&(role, betza): &(Role, &str)| {
        let [white, black] = Color::ALL.map(|color| Piece::new(color, role));
        let piece = FairyPiece::from_betza(white.letter(), role.name(), betza).ok()?;
        Some(piece.with_symbols(white.symbol(), black.symbol()))
    };
    USUAL_BETZA.iter().filter_map(piece).collect()
}
