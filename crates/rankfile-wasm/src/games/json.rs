//! The values of `js/src/games/types.ts`.

use rankfile::any::{AnyBoard, AnyMove, GameOrDiagram};
use rankfile::grid::BoardPosition;
use rankfile_pgn::Diagnostic;
use serde_json::{Value, json};

use crate::exchange::Fault;

pub(super) fn board_of(shown: &GameOrDiagram) -> AnyBoard {
    match shown {
        GameOrDiagram::Game(game) => game.board(),
        GameOrDiagram::Diagram(board) => AnyBoard::Chess(board.clone()),
    }
}

pub(super) fn locate(board: &AnyBoard, name: &str) -> Result<BoardPosition, Fault> {
    Ok(board.position_of(name).ok_or_else(|| format!("the board has no square {name:?}"))?)
}

pub(super) fn moves(board: &AnyBoard, moves: impl IntoIterator<Item = AnyMove>) -> Value {
    let name = |square: Option<BoardPosition>| board.name_of(square?);
    let describe = |it: AnyMove| {
        let (from, to) = (name(it.from), name(it.to));
        json!({"san": it.san, "uci": it.uci, "from": from, "to": to, "isCapture": it.is_capture})
    };
    moves.into_iter().map(describe).collect()
}

pub(super) fn diagnostic(found: &Diagnostic) -> Value {
    let (code, reason) = (found.code().as_str(), found.message());
    json!({"code": code, "reason": reason, "line": found.line(), "column": found.column()})
}

/// The items of a list that may be left out.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A string that may be left out.
pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
