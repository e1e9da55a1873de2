//! What is refused, where, and that the next game is still read.

use proptest::prelude::*;
use rankfile::chess::IllegalReason;
use rankfile_pgn::{Code, ReadOptions, Severity};

use crate::support::{NEXT, any_collection, map_games, map_games_with, outline, seeded};

#[test]
fn each_fault_is_placed_and_costs_no_other_game() {
    for (game, fault) in [
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "illegal-move 1:24"),
        ("1. e4 {é♘} e5 2. Ke3 *", "illegal-move 1:18"),
        ("1. e4 f6 2. Qh5+ -- *", "illegal-move 1:18"),
        ("1. e4 e5 2. N f3 *", "unreadable-move 1:13"),
        ("1. e4 e5 2. ♘ f3 *", "unreadable-move 1:13"),
        ("1. e4 resigns e5 *", "unreadable-move 1:7"),
        ("1. e4 } *", "unreadable-move 1:7"),
        ("1. e4 $256 *", "unreadable-move 1:7"),
        ("1. e4 [%clk 0:01:00] *", "unreadable-move 1:7"),
        ("1. e4 e5) *", "misplaced-variation 1:9"),
        ("[A \"b\"] (1. d4) 1. e4 *", "misplaced-variation 1:9"),
        ("1. e4 (1. d4 d5 2. Bc4) *", "illegal-move 1:20"),
        ("1. e4 (1. d4 e5 2. Nf3 Nc6 3. Bb5 *", "unclosed-variation 1:7"),
        ("1. e4 (1. d4 {open *", "unclosed-comment 1:14"),
        ("1. e4 {oops e5 2. Nf3 {good} Nc6 3. Bb5 *", "unclosed-comment 1:7"),
        ("1. e4 d5 2. Nf3 (2... d4) *", "misplaced-variation 1:18"),
        ("[Event \"E\"]\n[White \"A\"]]\n[Black \"B\"]\n\n1. e4 *", "bad-tag 2:12"),
        ("[Event \"E\"]\nWhite \"A\"]\n[Black \"B\"]\n\n1. e4 *", "bad-tag 2:1"),
        ("[Event \"E\"]\n\nAnn - Bo\n\n1. e4 e5 *", "unreadable-move 3:1"),
        ("2. Nf3 Nc6 *", "missing-moves 1:1"),
        ("[A \"b\"]\n1. e4 e5\n1. d4 d5 *", "missing-moves 3:1"),
        ("Game one: 1. e4 e5 *", "unreadable-move 1:1"),
        ("[Event Open]\n[Site \"s\"]\n\n1. e4 *", "bad-tag 1:1"),
        ("[Event \"Open]\n[Site \"s\"]\n\n1. e4 *", "bad-tag 1:1"),
        ("[Event \"Open\" [Site \"s\"]\n\n1. e4 *", "bad-tag 1:1"),
        ("[FEN \"k7/8/8/3X4/8/8/8/K7 w - - 0 1\"] *", "invalid-fen 1:15"),
        ("[FEN \"k7/8/8/8/8/8/8/K7 w - e5 0 1\"] *", "invalid-fen 1:29"),
        ("1. e4 \0\0\0 e5 * [x \0 1-0", "not-text 1:7"),
    ] {
        assert_eq!(map_games(format!("{game}\n\n{NEXT}"), outline), [fault, "c2c4"], "{game}");
    }
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    for tail in
        ["[Eve", "[Event \"Op", "[Event \"Open\"]\n[Site \"s\"", "1. e4 N", "1. e4 e5 2. Nf"]
    {
        let games = map_games(format!("{NEXT}\n{tail}"), outline);
        assert!(
            games.len() == 2 && games[0] == "c2c4" && games[1].starts_with("truncated"),
            "{tail}: {games:?}"
        );
    }
}

#[test]
fn what_is_no_pgn_is_one_error() {
    let mut random = 1_u32;
    let noise = std::iter::repeat_with(|| {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (random >> 24) as u8
    });
    let noise: Vec<u8> = noise.take(600_000).collect();
    for start in 0..50 {
        assert_eq!(
            map_games(&noise[start * 999..], |game| game.check().pop().map(|error| error.code())),
            [Some(Code::NotText)],
            "{start}"
        );
    }
    assert_eq!(map_games("{\\rtf1\\ansi Games\\par}", outline), ["not-pgn 1:1"]);
    for lines in [2, 20_000] {
        assert_eq!(map_games("<p>Not found</p>\n".repeat(lines), outline), ["not-pgn 1:1"]);
    }
}

#[test]
fn check_goes_on_after_a_faulty_variation() {
    let found =
        map_games("1. e4 (1. e5) (1. d4 Nf6 (1... Ke7)) e5 2. ♘f3 ♞c6 3. Nb5 *", |game| {
            game.check()
        })
        .concat();
    let summary: Vec<_> =
        found.iter().map(|found| (found.code(), found.column(), found.occurrences())).collect();
    assert_eq!(
        summary,
        [
            (Code::IllegalMove, 11, 1),
            (Code::IllegalMove, 32, 1),
            (Code::NonstandardMove, 44, 2),
            (Code::IllegalMove, 55, 1)
        ]
    );
    assert!(matches!(
        found[1].move_error().unwrap().reason(),
        Some(IllegalReason::OwnPiece { .. })
    ));
    assert!(map_games("1. e4 (1. e5) *", |game| game.main_line().is_ok())[0]);
}

#[test]
fn limits_refuse_one_game_and_can_be_raised() {
    let deep = format!("1. e4 {}{} *\n\n{NEXT}", "(1. e4 ".repeat(1001), ")".repeat(1001));
    assert_eq!(map_games(&deep, outline), ["variation-too-deep 1:7007", "c2c4"]);
    assert_eq!(
        map_games_with(deep.as_bytes(), ReadOptions::new().max_variation_depth(1001), outline),
        ["e2e4", "c2c4"]
    );

    let large = format!("1. e4 {{{}}} *\n\n{NEXT}", "word ".repeat(3_500_000));
    assert_eq!(map_games(&large, outline), ["game-too-large 1:1", "c2c4"]);
    assert_eq!(
        map_games_with(large.as_bytes(), ReadOptions::new().max_game_bytes(32 << 20), outline),
        ["e2e4", "c2c4"]
    );

    let tags: String = (0..20_500).map(|number| format!("[T{number} \"\"]\n")).collect();
    assert_eq!(
        map_games(format!("{tags}\n1. e4 *\n\n{NEXT}"), outline),
        ["game-too-large 10001:1", "c2c4"]
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_files_get_diagnostics_that_can_be_shown(pgn in any_collection(1..4, 6)) {
        map_games(&pgn, |game| {
            let found = game.check();
            assert_eq!(found.iter().any(|found| found.severity() == Severity::Error), game.tree().is_err());
            assert_eq!(&pgn[game.offset() as usize..][..game.bytes().len()], game.bytes());
            for found in found {
                let (source, marked) = game.excerpt(&found);
                assert!(source.get(marked).is_some() && !found.message().contains(char::is_control), "{found}");
            }
        });
    }
}
