//! A FEN, a line break and a move in SAN.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::{Language, Minichess, MinichessRules};
use rankfile_fuzz::{check_error, positions};

fuzz_target!(|text: &str| {
    let Some((fen, san)) = text.split_once('\n') else { return };
    for position in positions(fen) {
        for language in [Language::English, Language::French] {
            match position.parse_san_in(san, language) {
                Err(error) => check_error(&error, error.span(), san),
                Ok(read) => assert!(position.legal_moves().contains(&read)),
            }
        }
        let mut next = position;
        match next.play_exact_san(san) {
            Some(played) => {
                assert!(position.legal_moves().contains(&played) && position.san(played) == san)
            }
            None => assert_eq!(next, position),
        }
    }
    if let Ok(game) = Minichess::from_fen(fen, MinichessRules::default()) {
        match game.parse_san(san) {
            Err(error) => check_error(&error, error.span(), san),
            Ok(read) => assert_eq!(game.parse_san(&game.san(read)), Ok(read)),
        }
    }
});
