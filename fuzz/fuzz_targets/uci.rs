//! A FEN, a line break and a move in UCI.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::{Minichess, MinichessRules};
use rankfile_fuzz::{check_error, positions};

fuzz_target!(|text: &str| {
    let Some((fen, uci)) = text.split_once('\n') else { return };
    for position in positions(fen) {
        match position.parse_uci(uci) {
            Err(error) => check_error(&error, error.span(), uci),
            Ok(read) => assert!(position.legal_moves().contains(&read)),
        }
    }
    if let Ok(game) = Minichess::from_fen(fen, MinichessRules::default()) {
        match game.parse_uci(uci) {
            Err(error) => check_error(&error, error.span(), uci),
            Ok(read) => assert!(game.legal_moves().contains(&read)),
        }
        if let Err(error) = game.board().parse_move(uci) {
            check_error(&error, error.span(), uci);
        }
    }
});
