//! What is read although it breaks the standard, and with which warning.

use rankfile_pgn::{Code, GameResult};

use crate::support::{NEXT, export, map_games, outline};

fn warnings(pgn: impl AsRef<[u8]>) -> Vec<Code> {
    map_games(pgn, |game| game.check()).concat().iter().map(|warning| warning.code()).collect()
}

/// The movetext of the export of one game.
fn movetext(pgn: impl AsRef<[u8]>) -> String {
    crate::support::movetext(&export(pgn))
}

#[test]
fn loose_movetext_is_read_and_warned_of() {
    use Code::*;
    for (given, written, codes) in [
        ("1.e4!? $14 e5 {a} ;b\n2 Nf3 *", "1. e4 $5 $14 1... e5 { a } { b } 2. Nf3 *", &[][..]),
        (
            "1. e4 f6 2. Qh5+- g6 *",
            "1. e4 f6 2. Qh5+ $18 2... g6 *",
            &[NonstandardMove, NonstandardSign],
        ),
        ("1. e4 f6 2. Qh5++- g6+/= *", "1. e4 f6 2. Qh5+ $18 2... g6 $14 *", &[NonstandardSign]),
        (
            "1.\u{a0}e4± e5∞ 2. Nf3= ½–½",
            "1. e4 $16 1... e5 $13 2. Nf3 $10 1/2-1/2",
            &[NonstandardSign],
        ),
        ("1. e4 e5 1 - 0", "1. e4 e5 1-0", &[NonstandardSign]),
        ("1. e4 e5 0:1", "1. e4 e5 0-1", &[NonstandardSign]),
        ("1. e4 (=) e5 *", "1. e4 { (=) } 1... e5 *", &[NonstandardSign]),
        ("1. e4 Z0 2. d4 –– *", "1. e4 -- 2. d4 -- *", &[NullMove]),
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5 *", "1. e4 e5 2. Nf3 Nc6 3. Bb5 *", &[WrongMoveNumber]),
        ("1. e4 (1. d4 1-0) e5 *", "1. e4 (1. d4) 1... e5 *", &[NonstandardSign]),
        ("1. e4 ({only words}) e5 *", "1. e4 { only words } 1... e5 *", &[]),
        (
            "1. e4 1-0 {on time}\n{and more}\n\n{a banner}",
            "1. e4 { on time } { and more } 1-0",
            &[StrayText],
        ),
        ("1. e4 (0:01) e5 *", "1. e4 { (0:01) } 1... e5 *", &[NonstandardSign]),
        ("1. e4 {a {b} e5 2. Nf3 *", "1. e4 { a {b } 1... e5 2. Nf3 *", &[BraceInComment]),
        ("1. e4 e5 2... Nf3 *", "1. e4 e5 2. Nf3 *", &[WrongMoveNumber]),
        ("1. e4 e5\n----------\n", "1. e4 e5 *", &[MissingResult, StrayText]),
        ("[Result \"+/-\"]\n\n+/-", "1-0", &[NonstandardTag, NonstandardSign]),
        ("[Event \"E\"][ECO \"C20\"][ECO \"C21\"] 1. e4 *", "1. e4 *", &[NonstandardTag]),
        ("1. e4 e5", "1. e4 e5 *", &[MissingResult]),
        ("1. f3 e5 2. g4 Qh4# 1-0", "1. f3 e5 2. g4 Qh4# 1-0", &[ResultMismatch]),
        ("[Result \"0-1\"] 1. e4 1-0", "1. e4 0-1", &[ResultMismatch]),
        (
            "[Result \"0-0\"] {no one came} 0-0",
            "{ no one came } *",
            &[NonstandardTag, NonstandardSign],
        ),
        ("[Event \"a\"]\n{among tags}\n[Site \"b\"]\n1. e4 *", "{ among tags } 1. e4 *", &[]),
        ("\u{feff}1. e4 *\r\n\u{1a}", "1. e4 *", &[]),
    ] {
        assert_eq!(
            (movetext(given).as_str(), warnings(given).as_slice()),
            (written, codes),
            "{given}"
        );
    }
}

#[test]
fn windows_1252_signs_are_read() {
    assert_eq!(
        movetext(b"1.\xa0e4 {\x93caf\xe9\x94} 1\x85 e5 \xbd\x96\xbd"),
        "1. e4 { “café” } 1... e5 1/2-1/2"
    );
}

#[test]
fn one_bad_byte_does_not_garble_the_rest_of_a_game() {
    let values = map_games(
        b"[White \"M\xc3\xbcller\"][Event \"caf\xe9\xa0\xbb\"][Site \"\xe9\"] *",
        |game| game.tags().map(|tag| tag.value().into_owned()).collect::<Vec<_>>(),
    );
    assert_eq!(values, [["Müller", "café\u{a0}»", "é"]]);
}

#[test]
fn utf16_is_read_in_both_orders_with_or_without_a_mark() {
    for text in ["\u{feff}[Site \"黒\"] 1. ♘f3 *", "[Site \"黒\"] 1. ♘f3 *"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
            assert_eq!(
                map_games(bytes, |game| (game.tag("Site").unwrap().into_owned(), outline(game))),
                [("黒".into(), "g1f3".into())]
            );
        }
    }
}

#[test]
fn tag_values_are_read_as_they_were_meant() {
    for (pair, value) in [
        (r#"[Event "a \\ \"b\" ] {c"]"#, r#"a \ "b" ] {c"#),
        (r#"[Event "C:\games\"]"#, r"C:\games\"),
        (r#"[Event "the "Open" [A]"]"#, r#"the "Open" [A]"#),
        (r#"[Event "a "b"] c"]"#, r#"a "b"] c"#),
        ("[Event “Open”]", "Open"),
        ("[Event \"two\r\nlines\"]", "two lines"),
        ("[event \"1-0 ; % *\"]", "1-0 ; % *"),
    ] {
        let games = map_games(format!("{pair}\n[Site \"s\"]\n\n1. e4 *\n"), |game| {
            (game.tag("Event").unwrap().into_owned(), game.tags().len(), outline(game))
        });
        assert_eq!(games, [(value.into(), 2, "e2e4".into())], "{pair}");
    }
}

#[test]
fn games_are_told_apart_in_any_layout() {
    for (pgn, games) in [
        (format!("1. e4 *{NEXT}"), &["e2e4", "c2c4"][..]),
        (format!("1. e4 {NEXT}"), &["e2e4", "c2c4"]),
        (format!("1. e4 *\n\u{1a}\u{feff}{NEXT}"), &["e2e4", "c2c4"]),
        (
            format!("1. e4 *\n=====\nRound 2: Smith - Jones 1-0\n[Chapter 1]\n\n2026\n{NEXT}"),
            &["e2e4", "c2c4"],
        ),
        (format!("[Event \"Empty\"]\n[Site \"?\"]\n{NEXT}"), &["", "c2c4"]),
        (format!("[Event \"Empty\"]\n\n[Round \"1\"]\n{NEXT}"), &["", "c2c4"]),
        (format!("[Event \"Empty\"]\n{{not played}}\n{NEXT}"), &["", "c2c4"]),
        (format!("[A \"b\"]\n1. e4 e5\n\n1. d4 1-0\n\n{NEXT}"), &["e2e4 e7e5", "d2d4", "c2c4"]),
        (format!("1. e4 e5\n\nGame 2\n\n{NEXT}"), &["e2e4 e7e5", "c2c4"]),
        (format!("1. e4 1-0\n\n1-0\n\n{NEXT}"), &["e2e4", "c2c4"]),
        (
            "1. e4 {oops 1-0\n\n[A \"b\"] [C \"d\"]\n\n1. d4 {c} d5 0-1".into(),
            &["unclosed-comment 1:7", "d2d4 d7d5"],
        ),
        ("1. e4 {oops 1-0\n\n1. d4 d5 0-1".into(), &["unclosed-comment 1:7", "d2d4 d7d5"]),
        ("1. e4 {as in a game that ended 1-0\n\n1. d4 d5} e5 *".into(), &["e2e4 e7e5"]),
        ("1. e4 e5\n1. d4 d5\n".into(), &["e2e4 e7e5", "d2d4 d7d5"]),
        ("1. e4 {[Event \"x\"]\n[not a tag]\n[Site \"y\"] z} e5 *".into(), &["e2e4 e7e5"]),
        ("; only a remark\n{and a banner}\n".into(), &[]),
    ] {
        assert_eq!(map_games(&pgn, outline), games, "{pgn}");
    }
    assert_eq!(warnings(format!("A title\n\n{NEXT}")), [Code::StrayText]);
    assert_eq!(
        map_games(format!("[Event \"Empty\"]\n\n[Round \"1\"]\n{NEXT}"), |game| game.tags().len()),
        [1, 3]
    );
}

#[test]
fn set_up_tags_are_mended() {
    for (tags, fen, codes) in [
        (
            r#"[SetUp "1"][FEN "4k3/8/8/8/8/8/8/4K2R w KQkq e6 0 0"]"#,
            "4k3/8/8/8/8/8/8/4K2R w K - 0 1",
            &[Code::RepairedFen][..],
        ),
        (
            r#"[SetUp "1"][FEN "r3k2r/8/8/8/8/8/8/R3K1R1 w KQkq - 0 1"]"#,
            "r3k2r/8/8/8/8/8/8/R3K1R1 w Qkq - 0 1",
            &[Code::RepairedFen],
        ),
        (
            r#"[SetUp "1"][FEN "4k3/8/8/8/8/8/8/4K3 b – – 0 1"]"#,
            "4k3/8/8/8/8/8/8/4K3 b - - 0 1",
            &[Code::RepairedFen],
        ),
        (
            r#"[Fen "4k3/8/8/8/8/8/8/4K3 b - - 0 1"]"#,
            "4k3/8/8/8/8/8/8/4K3 b - - 0 1",
            &[Code::MissingTag],
        ),
        (
            r#"[SetUp "1"][FEN "rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1"]"#,
            "rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1",
            &[Code::MissingTag],
        ),
        (r#"[Variant "Racing Kings"][FEN ""]"#, "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1", &[]),
    ] {
        let pgn = format!("{tags} *");
        assert_eq!(
            (map_games(&pgn, |game| game.start().unwrap().to_string()), warnings(&pgn)),
            (vec![fen.into()], codes.to_vec()),
            "{tags}"
        );
        assert_eq!(map_games(export(&pgn), |game| game.start().unwrap().to_string()), [fen]);
    }
}

#[test]
fn variants_may_be_mixed_in_one_file() {
    let pgn = "[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 * [Variant \"Antichess\"] 1. e4 d5 2. Nf3 * [Variant \"chess-960\"] 1. e4 *";
    assert_eq!(map_games(pgn, outline), ["e2e4 d7d5 e4d5 d8d5 P@e4", "illegal-move 1:90", "e2e4"]);
}

#[test]
fn the_result_is_the_tags_unless_that_is_open() {
    let results = map_games(
        "[Result \"½-½\"] 1. e4 * [Result \"*\"] 1. e4 0-1 [Result \"?\"] 1. e4",
        |game| game.result(),
    );
    assert_eq!(results, [GameResult::Draw, GameResult::BlackWins, GameResult::Unknown]);
}
