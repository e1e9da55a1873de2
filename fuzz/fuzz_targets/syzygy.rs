//! Syzygy tables. The first byte chooses the table, and the rest is its file.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use rankfile::chess::Position;
use rankfile_syzygy::Tablebases;

const TABLES: [(&str, &str); 6] = [
    ("KRvK.rtbw", "8/8/2k5/8/8/5R2/8/1K6"),
    ("KRvK.rtbz", "7k/8/8/8/3R4/8/8/K7"),
    ("KPvK.rtbw", "8/2k5/8/8/8/8/P7/5K2"),
    ("KPvKP.rtbw", "8/6k1/8/8/3p4/8/4P3/K7"),
    ("KNNvK.rtbw", "8/8/8/3k4/8/8/1K6/N6N"),
    ("KQQPvKPP.rtbw", "7k/5p2/1p6/8/8/8/3P4/K1Q1Q3"),
];

/// A `KRvK.rtbw` in which the rook always wins, so that the DTZ table is asked.
const ROOK_WINS: [u8; 14] =
    [0x71, 0xe8, 0x23, 0x5d, 0x31, 0, 0x66, 0x44, 0xee, 0, 0x80, 4, 0x80, 0];

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, file)) = bytes.split_first() else { return };
    let (name, placement) = TABLES[usize::from(choice) % TABLES.len()];
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [&ROOK_WINS[..], &[0; 66]].concat()).unwrap();
    fs::write(folder.path().join(name), file).unwrap();
    let tables = Tablebases::open([&folder]).unwrap().checksums(choice == u8::MAX);

    let start: Position = format!("{placement} w - - 0 1").parse().unwrap();
    for &played in start.legal_moves().iter() {
        let mut position = start;
        position.play_unchecked(played);
        match tables.probe(&position) {
            Ok(probe) => assert_eq!(probe.dtz().is_some(), tables.dtz(&position).is_ok()),
            Err(error) => assert!(error.to_string().contains(".rtb"), "{error}"),
        }
    }
    let _ = tables.probe(&start);
});
