//! WTHOR files of Reversi games.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::reversi::Reversi;
use rankfile::reversi::wthor::Header;

fuzz_target!(|bytes: &[u8]| {
    let Some((header, records)) = bytes.split_first_chunk() else { return };
    let Some(header) = Header::parse(header) else { return };
    for record in records.chunks(header.record_len()).filter_map(|bytes| header.record(bytes)) {
        match record.replay() {
            Err(error) => assert!(error.span().end <= header.record_len(), "{error}"),
            Ok((end, moves)) => {
                let mut game = Reversi::new(end.size()).unwrap();
                moves.into_iter().for_each(|played| game.play(played).unwrap());
                assert_eq!(game, end);
            }
        }
    }
});
