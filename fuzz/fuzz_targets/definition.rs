//! Definitions, and a game by each that is accepted. What follows a `|` is tried as a FEN and a move.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::fairy::{Definitions, FairyGame, FairyHistory};
use rankfile_fuzz::check_error;

fn play(game: &FairyGame, other: &str, seed: usize) {
    let start = game.position(other).unwrap_or_else(|error| {
        check_error(&error, error.span(), other);
        game.start()
    });
    let mut history = FairyHistory::new(start);
    for ply in 0..24 {
        let position = history.position().clone();
        if let Err(error) = position.parse_san(other) {
            check_error(&error, error.span(), other);
        }
        let (moves, fen) = (position.legal_moves(), position.to_string());
        assert_eq!(game.position(&fen).map(|read| read.to_string()), Ok(fen));
        assert!(history.outcome().is_some() || !moves.is_empty());
        let Some(&chosen) = moves.get((seed + ply) * 7919 % moves.len().max(1)) else { break };
        assert_eq!(position.parse_uci(&chosen.to_string()), Ok(chosen));
        assert_eq!(position.parse_san(&position.san(chosen)), Ok(chosen));
        history.play(chosen).unwrap();
        history.position().board();
    }
}

fuzz_target!(|input: &str| {
    let (text, other) = input.split_once('|').unwrap_or((input, ""));
    match Definitions::parse(text) {
        Err(error) => check_error(&error, error.span(), text),
        Ok(definitions) => {
            for (_, game) in definitions.games().take(3) {
                match game {
                    Ok(game) => play(&game, other, input.len()),
                    Err(error) => check_error(&error, error.span(), text),
                }
            }
        }
    }
});
