//! Reversi transcripts, and the moves of m,n,k games.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::mnk::Mnk;
use rankfile::reversi::Reversi;
use rankfile_fuzz::check_error;

fuzz_target!(|text: &str| {
    for size in [4, 8, 10] {
        let (mut game, mut again) = (Reversi::new(size).unwrap(), Reversi::new(size).unwrap());
        match game.play_transcript(text) {
            Err(error) => check_error(&error, error.span(), text),
            Ok(moves) => {
                again.play_transcript(&Reversi::transcript(&moves)).unwrap();
                assert_eq!(again.stones(), game.stones());
            }
        }
    }
    if let Err(error) = Mnk::gomoku().parse_move(text) {
        check_error(&error, error.span(), text);
    }
});
