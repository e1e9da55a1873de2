//! A condition of each kind, a line break and some games.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile_pgn::{Filter, ReadOptions, Reader};

fuzz_target!(|text: &str| {
    let (condition, pgn) = text.split_once('\n').unwrap_or((text, ""));
    let kinds = [
        Filter::player,
        Filter::result,
        Filter::since,
        Filter::until,
        Filter::eco,
        Filter::tag,
        Filter::variant,
        Filter::position,
        Filter::positions,
        Filter::material,
        Filter::pattern,
        Filter::ends,
        |filter: Filter, moves: &str| filter.opening(moves, ReadOptions::new().batch_bytes(4096)),
    ];
    for add in kinds {
        let filter = match add(Filter::new(), condition) {
            Ok(filter) => filter,
            Err(error) => {
                assert!(error.to_string().contains("for example"));
                continue;
            }
        };
        let mut reader = Reader::with_options(pgn.as_bytes(), ReadOptions::new().batch_bytes(4096));
        while let Some(game) = reader.next_game().unwrap() {
            let passes = filter.matches(&game);
            assert_eq!(filter.clone().invert(true).matches(&game), passes.clone().map(|it| !it));
            if passes == Ok(true) {
                assert_ne!(filter.clone().either_color(true).matches(&game), Ok(false));
            }
        }
    }
});
