//! Games as people type them and servers write them: each is read, with a warning.

use rankfile::chess::Language::{self, *};
use rankfile_pgn::{Code, Exporter, GameResult, ReadOptions, Record, Severity};

use crate::support::{NEXT, export, export_by, map_games, map_games_with, movetext, outline};

#[track_caller]
fn assert_read(given: &str, written: &str) {
    let pgn = format!("[Event \"?\"]\n{given}\n\n{NEXT}");
    assert_eq!(movetext(&export(&pgn)), written, "{given}");
    let found = map_games(&pgn, |game| game.check());
    assert!(found.len() == 2 && !found[0].is_empty() && found[1].is_empty(), "{given}: {found:?}");
    assert_eq!(export(export(&pgn)), export(&pgn));
}

#[track_caller]
fn assert_refused(given: &str, code: Code) {
    let outlines = map_games(format!("[Event \"?\"]\n{given}\n\n{NEXT}"), outline);
    assert!(
        outlines[0].starts_with(code.as_str()) && outlines[1] == "c2c4",
        "{given}: {outlines:?}"
    );
}

#[test]
fn numeric_moves_are_read() {
    assert_read("1.5254 5755 2.7163 (2. 61-34) 2836 *", "1. e4 e5 2. Nf3 (2. Bc4) 2... Nc6 *");
    for (digit, move_) in [(1, "e8=Q+"), (2, "e8=R+"), (3, "e8=B"), (4, "e8=N")] {
        let start = "[SetUp \"1\"][FEN \"k7/4P3/8/8/8/8/8/K7 w - - 0 1\"]";
        assert_read(&format!("{start} 1. 5758{digit} *"), &format!("1. {move_} *"));
    }
    assert_eq!(map_games("1. 5254 5755\n1. 4244", outline), ["e2e4 e7e5", "d2d4"]);
    assert_refused("1. 5255 *", Code::IllegalMove);
}

#[test]
fn no_number_vanishes() {
    for given in [
        "1. 5254 5755. *",
        "1. e4 5959 *",
        "1. e4 e5 2019 *",
        "1. e4 99 e5 *",
        "1. e4 e5 40 Nf3 *",
        "1. e4 0.35 e5 *",
        "1. e4 e5 1 0",
        "1. e4 575 *",
        "1. e4 57555 *",
        "1. e4 (1. d4 17) e5 *",
        "1. e4 e5 30. 31. Nf3 *",
    ] {
        assert_refused(given, Code::UnreadableMove);
    }
    assert_read("1 e4 e5 3 Nf3 Nc6 9. Bb5 a6 11. 1-0", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0");
}

#[test]
fn short_captures_are_read_where_one_fits() {
    assert_read("1. e4 d5 2. exd Nf6 3. Nc3 N:d5 *", "1. e4 d5 2. exd5 Nf6 3. Nc3 Nxd5 *");
    assert_read("1. e4 a6 2. e5 d5 3. ed e.p. c:d *", "1. e4 a6 2. e5 d5 3. exd6 cxd6 *");
    let start = "[SetUp \"1\"][FEN \"k2r4/4P3/8/8/8/8/8/K7 w - - 0 1\"]";
    assert_read(&format!("{start} 1. ed=Q+ *"), "1. exd8=Q+ *");
    assert_refused("[FEN \"k7/8/3p4/4P3/3p4/4P3/8/K7 w - - 0 1\"] 1. ed *", Code::AmbiguousMove);
    assert_refused("1. e4 e5 2. ed *", Code::UnreadableMove);
}

#[test]
fn letters_dashes_and_commas_among_the_moves() {
    assert_read("D 1. e4 N e5! D *", "$201 1. e4 $146 1... e5 $1 $201 *");
    assert_read("1. e4 --- 2. d4 ––– *", "1. e4 -- 2. d4 -- *");
    assert_read("1.e4,e5, 2.Nf3 ,Nc6, 0,5-0,5", "1. e4 e5 2. Nf3 Nc6 1/2-1/2");
    assert_read(
        "1. e4↑ e5↑ 2. d4→ d5→ 3. c4 c5⇆± *",
        "1. e4 $36 1... e5 $37 2. d4 $40 2... d5 $41 3. c4 c5 $133 $16 *",
    );
}

#[test]
fn a_result_may_be_joined_to_the_last_move() {
    for (given, written) in [
        ("1. e41-0", "1. e4 1-0"),
        ("1. e2-e4 e51/2-1/2", "1. e4 e5 1/2-1/2"),
        ("1. Nf3 e5 2. Ng10-1", "1. Nf3 e5 2. Ng1 0-1"),
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. g3 a6 2. Bg2 a5 3. Nf3 a4 4. O-O1-0", "1. g3 a6 2. Bg2 a5 3. Nf3 a4 4. O-O 1-0"),
        ("1. g3 a6 2. Bg2 a5 3. Nf3 a4 4. 0-00-1", "1. g3 a6 2. Bg2 a5 3. Nf3 a4 4. O-O 0-1"),
        ("1. 52541:0", "1. e4 1-0"),
    ] {
        assert_read(given, written);
    }
    assert_refused("1. Nf3 e5 2. Ng1-0", Code::UnreadableMove);
}

#[test]
fn odd_scores_are_kept_and_forfeits_are_wins() {
    assert_read("1. e4 0-1/2", "1. e4 { 0-1/2 } *");
    assert_read("1. e4 ½-0", "1. e4 { ½-0 } *");
    assert_read("[Result \"1/2-0\"] 1. e4 1/2-0", "1. e4 *");
    assert!(
        export("[Result \"1/2-0\"] 1. e4 1/2-0")
            .contains("[Result \"*\"]\n[OriginalResult \"1/2-0\"]")
    );
    for (sign, result) in
        [("+/-", "1-0"), ("-/+", "0-1"), ("+:-", "1-0"), ("-:+", "0-1"), ("+-", "1-0")]
    {
        assert_read(sign, result);
        assert_read(&format!("[Result \"{sign}\"] 1. e4 {sign}"), &format!("1. e4 {result}"));
        assert_read(&format!("[Result \"{sign}\"] *"), result);
    }
    assert_read("1. e4 +/-", "1. e4 $16 *");
    assert_eq!(GameResult::parse("1/2-0"), None);
}

#[test]
fn closing_words_become_a_comment() {
    for words in
        ["resigns", "Black resigns.", "and White won on time", "draw agreed", "mate in 3!", "Remis"]
    {
        assert_read(&format!("1. e4 {words} *"), &format!("1. e4 {{ {words} }} *"));
        assert_read(&format!("1. e4 e5 2. {words}"), &format!("1. e4 e5 {{ {words} }} *"));
        assert_read(&format!("1. e4 ({words}) *"), &format!("1. e4 {{ {words} }} *"));
        assert_read(&format!("1. e4 * {words}"), &format!("1. e4 {{ {words} }} *"));
    }
    assert_read("1. e4 (1. d4 and wins) e5 *", "1. e4 (1. d4 { and wins }) 1... e5 *");
    for other in [
        "1. e4 hello world *",
        "1. e4 draw offered e5 *",
        "1. e4 Nf resigns 0-1",
        "1. e4 Nf9 mate *",
    ] {
        assert!(export(other).is_empty(), "{other}");
    }
}

#[test]
fn markup_around_games_is_skipped() {
    let pgn = "Look: [pgn height=500]1. e4 e5[/pgn] and\n[PGN][Event \"b\"]\n\n1. d4 *[/PGN]\n[pgn]\n[Event \"c\"]\n[/pgn]";
    assert_eq!(map_games(pgn, outline), ["e2e4 e7e5", "d2d4", ""]);
    assert_eq!(map_games("[pgn \"a tag\"] 1. e4 *", |game| game.tags().len()), [1]);
}

#[test]
fn move_1_starts_the_next_line_of_a_repertoire() {
    assert_eq!(
        map_games("1. e4\n1.d4 d5\n1. c4\n---\n1. Nf3", outline),
        ["e2e4", "d2d4 d7d5", "c2c4", "g1f3"]
    );
    for same_game in
        ["1. e4\n1... e5", "1. e4\n1. ... e5", "1. e4\n\n1. e5", "1. e4 (1. d4)\n1. … e5"]
    {
        assert_eq!(map_games(same_game, outline), ["e2e4 e7e5"], "{same_game}");
    }
}

#[test]
fn the_names_of_servers_are_played_by_the_rules_that_we_have() {
    let game = |name: &str, fen: &str, moves: &str| {
        format!("[Variant \"{name}\"][SetUp \"1\"][FEN \"{fen}\"] {moves}")
    };
    let usual = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    for name in ["wild/0", "wild/8a", "Wild 5", "Odds Chess", "Knight odds"] {
        assert_read(&game(name, usual, "1. O-O O-O-O *"), "1. O-O O-O-O *");
    }
    assert_refused(
        &game("wild/1", "r2k3r/8/8/8/8/8/8/R2K3R w KQkq - 0 1", "1. O-O *"),
        Code::IllegalMove,
    );
    assert_refused(&game("wild/17", usual, "*"), Code::UnknownVariant);
    for name in ["suicide", "giveaway"] {
        assert_read(&format!("[Variant \"{name}\"] 1. e3 b5 2. Bxb5 *"), "1. e3 b5 2. Bxb5 *");
        assert_refused(&format!("[Variant \"{name}\"] 1. e3 b5 2. a3 *"), Code::IllegalMove);
        assert_refused(&game(name, usual, "1. O-O *"), Code::IllegalMove);
    }
}

#[test]
fn a_diagram_is_kept_unless_moves_are_played_from_it() {
    let tags = "[SetUp \"1\"][FEN \"8/8/8/3N4/8/8/8/8 w - - 0 1\"]";
    assert_read(&format!("{tags} {{The knight}} *"), "{ The knight } *");
    assert_refused(&format!("{tags} 1. Nb4 *"), Code::InvalidFen);
    let lines = map_games(format!("{tags} *"), |game| {
        (
            game.main_line().is_ok(),
            game.main_line_or_diagram().unwrap().last_fen().to_string(),
            game.check()[0].code(),
        )
    });
    assert_eq!(lines, [(false, "8/8/8/3N4/8/8/8/8 w - - 0 1".into(), Code::DiagramOnly)]);
}

#[test]
fn a_win_that_nobody_could_reach_is_a_mismatch() {
    let codes = |result| {
        let pgn = format!("[SetUp \"1\"][FEN \"k7/8/8/8/8/8/1p6/K7 w - - 0 1\"] 1. Kxb2 {result}");
        map_games(pgn, |game| game.check()).concat().iter().map(|it| it.code()).collect::<Vec<_>>()
    };
    assert_eq!((codes("1-0"), codes("1/2-1/2")), (vec![Code::ResultMismatch], vec![]));
}

fn in_languages(languages: &[Language], pgn: &str) -> Vec<String> {
    map_games_with(pgn.as_bytes(), ReadOptions::new().languages(languages.iter().copied()), outline)
}

const IN_EACH_LANGUAGE: [(Language, &str); 7] = [
    (English, "e4 a5 Nf3 Ra6 Bc4 Rb6 Qe2 h6 Kd1 *"),
    (Russian, "e4 a5 Кf3 Лa6 Сc4 Лb6 Фe2 h6 Крd1 *"),
    (Russian, "1. e4 а5 Kf3 Ла6 Cс4 Лb6 Фе2 h6 Kpd1 *"),
    (Polish, "e4 a5 Sf3 Wa6 Gc4 Wb6 He2 h6 Kd1 *"),
    (Czech, "e4 a5 Jf3 Va6 Sc4 Vb6 De2 h6 Kd1 *"),
    (Hungarian, "e4 a5 Hf3 Ba6 Fc4 Bb6 Ve2 h6 Kd1 *"),
    (Portuguese, "e4 a5 Cf3 Ta6 Bc4 Tb6 De2 h6 Rd1 *"),
];

#[test]
fn each_language_is_read_alone_and_in_a_mix() {
    const MOVES: &str = "e2e4 a7a5 g1f3 a8a6 f1c4 a6b6 d1e2 h7h6 e1d1";
    for (language, pgn) in IN_EACH_LANGUAGE {
        assert_eq!(in_languages(&[language], pgn), [MOVES], "{language}");
        assert_eq!(in_languages(Language::ALL, pgn), [MOVES], "{language}");
    }
    assert_eq!(in_languages(&[Hungarian], "[FEN \"k7/4P3/8/8/8/8/8/K7 w\"] e7e8b *"), ["e7e8b"]);
}

#[test]
fn a_game_that_two_languages_read_differently_is_refused() {
    // In French, R is the king.
    let tags = "[FEN \"k7/8/8/8/8/8/8/1R2K3 w - - 0 1\"]\n";
    assert_eq!(
        in_languages(&[English, French], &format!("{tags}1. Rd1 *")),
        ["ambiguous-move 2:1"]
    );
    assert_eq!(in_languages(&[English, French], &format!("{tags}1. Rd1 Kb8 *")), ["b1d1 a8b8"]);
    assert_eq!(in_languages(&[English, German], "1. Sf3 Sf6 2. Sf7 *"), ["illegal-move 1:15"]);
}

#[test]
fn a_faulty_game_is_salvaged_as_far_as_it_is_sound() {
    let options = ReadOptions::new().salvage(true);
    for (given, written, errors) in [
        ("1. e4 e5 2. Ke3 1-0", "1. e4 e5 { 2. Ke3 } 1-0", 1),
        (
            "1. e4 Ke7 {a [%clk 0:01:00]} 2. d4 (2. c4) *",
            "1. e4 { Ke7 (a [ %clk 0:01:00]) 2. d4 (2. c4) } *",
            1,
        ),
        ("1. e4 (1. d4 d5 2. Bc4 e6) e5 *", "1. e4 (1. d4 d5 { 2. Bc4 e6 }) 1... e5 *", 1),
        (
            "1. e4 (1. d5 d6) (1. c4 (1. Ke2)) e5 *",
            "1. e4 { (1. d5 d6) } (1. c4 { (1. Ke2) }) 1... e5 *",
            2,
        ),
        ("(1. d4) 1. e4 *", "{ (1. d4) } 1. e4 *", 1),
        ("1. e4 (1. d4 d5 (1... Ke7) 2. c4 *", "1. e4 { (1. d4 d5 (1... Ke7) 2. c4 } *", 1),
        ("1. e4 {open 1-0", "1. e4 { (open 1-0 } *", 1),
        ("1. e4 e5) 2. d4 *", "1. e4 e5 { ) 2. d4 } *", 1),
        ("1. e4 e5 *", "1. e4 e5 *", 0),
    ] {
        let pgn = format!("[Event \"?\"]\n{given}");
        let exported = export_by(&Exporter::new(), options, &pgn);
        assert_eq!(movetext(&exported), written, "{given}");
        assert_eq!(map_games(&exported, |game| game.check()), [[]], "{given}");
        let notices = map_games_with(pgn.as_bytes(), options, |game| {
            game.main_line().map(|_| game.notices()).unwrap()
        });
        assert_eq!(
            notices[0].iter().filter(|it| it.severity() == Severity::Error).count(),
            errors,
            "{given}"
        );
    }
    assert_eq!(export_by(&Exporter::new(), options, "[FEN \"8/8\"] 1. e4 *"), "");
}
