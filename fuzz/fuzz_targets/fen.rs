//! FEN, in every variant and on boards of any size.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Minichess, MinichessRules, Setup};
use rankfile_fuzz::check_error;

fuzz_target!(|text: &str| {
    if let Ok(setup) = Setup::from_fen(text) {
        assert_eq!(Setup::from_fen(&setup.shredder_fen()), Ok(setup));
    }
    for &variant in Variant::ALL {
        match VariantPosition::from_fen(variant, text) {
            Err(error) => check_error(&error, error.span(), text),
            Ok(position) => {
                assert_eq!(VariantPosition::from_fen(variant, &position.fen()), Ok(position))
            }
        }
    }
    match Minichess::from_fen(text, MinichessRules::default()) {
        Err(error) => check_error(&error, error.span(), text),
        Ok(game) => {
            assert_eq!(Minichess::from_fen(&game.to_string(), MinichessRules::default()), Ok(game))
        }
    }
});
