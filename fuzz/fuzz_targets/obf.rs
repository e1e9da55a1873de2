//! Reversi boards.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::game::{Game, perft};
use rankfile::reversi::Reversi;
use rankfile_fuzz::check_error;

fuzz_target!(|text: &str| {
    match text.parse::<Reversi>() {
        Err(error) => check_error(&error, error.span(), text),
        Ok(game) => {
            assert_eq!(game.to_string().parse::<Reversi>().as_ref(), Ok(&game));
            let replies = |&legal: &_| {
                let mut next = game.clone();
                next.play(legal).unwrap();
                next.legal_moves().as_ref().len() as u64
            };
            assert_eq!(perft(&game, 2), game.legal_moves().as_ref().iter().map(replies).sum());
        }
    }
});
