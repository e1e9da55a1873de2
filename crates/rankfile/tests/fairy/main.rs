//! Pieces and games from definitions, tested through the public API. The comparison with
//! Fairy-Stockfish is in Python, under `tests/fairy`.

mod counts;
mod definitions;
mod games;
mod pieces;

use rankfile::fairy::{Definitions, FairyGame, FairyHistory, FairyPosition};

/// A built-in game, or a parent such as `chess` with more lines after its name.
fn game(text: &str) -> FairyGame {
    let (parent, keys) = text.split_once('\n').unwrap_or((text, ""));
    Definitions::parse(&format!("[own:{parent}]\n{keys}")).unwrap().game("own").expect(text)
}

fn position(rules: &str, fen: &str) -> FairyPosition {
    let game = game(rules);
    if fen.is_empty() { game.start() } else { game.position(fen).expect(fen) }
}

fn played(rules: &str, fen: &str, moves: &str) -> FairyHistory {
    let mut history = FairyHistory::new(position(rules, fen));
    for text in moves.split_whitespace() {
        history.play(history.position().parse_san(text).expect(text)).unwrap();
    }
    history
}

/// A fixed sequence of numbers below `count`.
fn below(state: &mut u64, count: usize) -> usize {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (*state >> 33) as usize % count
}
