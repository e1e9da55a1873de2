use std::io::Cursor;

use proptest::prelude::*;
use rankfile_pgn::part_of_file;

use crate::support::{any_collection, map_games, outline, seeded};

/// The parts of a text that is split every `size` bytes.
fn parts(pgn: &[u8], size: usize) -> Vec<&[u8]> {
    let part = |start: usize| {
        let part =
            part_of_file(&mut Cursor::new(pgn), start as u64..(start + size) as u64).unwrap();
        &pgn[part.start as usize..part.end as usize]
    };
    (0..pgn.len()).step_by(size).map(part).collect()
}

fn games(pgn: &[u8]) -> Vec<(Vec<u8>, Option<String>)> {
    map_games(pgn, |game| (game.bytes().to_vec(), game.tree().is_ok().then(|| outline(game))))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_parts_hold_each_game_once(pgn in any_collection(1..25, 12), size in 20..900_usize) {
        let parts = parts(&pgn, size);
        prop_assert_eq!(parts.concat(), &pgn[..]);
        prop_assert_eq!(parts.into_iter().flat_map(games).collect::<Vec<_>>(), games(&pgn));
    }
}

#[test]
fn a_long_file_is_split_near_where_it_is_asked() {
    let pgn = "[Event \"x\"]\r\n\r\n1. e4 {a comment} e5 1-0\r\n\r\n".repeat(10_000);
    let parts = parts(pgn.as_bytes(), 100_000);
    assert_eq!(parts.concat(), pgn.as_bytes());
    assert!(parts[..4].iter().all(|part| part.len().abs_diff(100_000) < 50));
}

#[test]
fn utf16_is_not_split() {
    let pgn = "[Event \"\u{a2a}\u{a0a}\u{415b}\"]\n\n1. e4 *\n\n".repeat(50);
    let bytes: Vec<u8> = pgn.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(parts(&bytes, 100)[0], bytes);
}
