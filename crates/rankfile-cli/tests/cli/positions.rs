//! `moves` and `perft`, and how every command reads its POSITION.

use serde_json::json;

use crate::support::{Folder, feed, run};

const CASTLING: &str = "4k3/8/8/8/8/8/7p/4K2R w K - 0 1";

#[test]
fn moves_lists_captures_apart() {
    let expected =
        format!("{CASTLING}\nWhite to move.\nCaptures (1): Rxh2\nQuiet moves (2): Rf1 Rg1\n");
    assert_eq!(run(&format!("moves '{CASTLING}' --from h1")).ok(), expected);
    assert_eq!(run(&format!("moves '{CASTLING}' --from (7,7)")).ok(), expected);
    run("moves --from z9").fails(2, "no square `z9`");
}

#[test]
fn json_has_the_outcome_and_the_claims() {
    let mate = run("moves --json --play '1. f3 e7e5 2.g4 Qh4'").json();
    let fen = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    let outcome = json!({"winner": "black", "reason": "checkmate"});
    assert_eq!(
        mate,
        [
            json!({"position": fen, "turn": "white", "check": true, "outcome": outcome, "claimable": [], "moves": []})
        ]
    );

    let repeated =
        &run(&format!("moves --json --from b1 --play '{}'", "Nf3 Nf6 Ng1 Ng8 ".repeat(4))).json()
            [0];
    assert_eq!(repeated["outcome"], json!({"winner": null, "reason": "fivefold-repetition"}));
    assert_eq!(repeated["claimable"], json!(["threefold-repetition"]));
    assert_eq!(repeated["moves"][0], json!({"move": "b1a3", "san": "Na3", "capture": false}));
}

#[test]
fn a_position_may_be_a_tag_or_the_number_of_a_start() {
    assert_eq!(
        feed("perft 2 -", format!("[FEN \"{CASTLING}\"]")).ok(),
        run(&format!("perft 2 '{CASTLING}'")).ok()
    );
    assert!(run("moves 0 --game chess960").ok().starts_with("bbqnnrkr/"));
    run("moves 960 --game chess960").fails(1, "from 0 to 959");
}

#[test]
fn castling_is_king_takes_rook_only_in_chess960() {
    let divided =
        |game| run(&format!("perft 1 '4k3/8/8/8/8/8/8/4K2R w K' --divide --game {game}")).ok();
    assert!(divided("chess").contains("e1g1: 1\n") && divided("chess960").contains("e1h1: 1\n"));
}

#[test]
fn a_diagram_is_answered_for_both_colours_unless_it_gets_a_turn() {
    let [white, black] = [
        json!({"capturing": ["a1c1"], "non_capturing": ["a1b1"]}),
        json!({"capturing": [], "non_capturing": []}),
    ];
    assert_eq!(
        feed("moves - --json", "R.n").json(),
        [json!({"rows": 1, "columns": 3, "white": white, "black": black})]
    );
    let start = run("show --ascii").ok();
    assert_eq!(
        feed("moves - --json --turn black", &start).json()[0]["position"],
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1"
    );
    feed("perft 1 -", &start).fails(2, "--turn");
    feed("moves - --turn white", "k.K").fails(1, "--game minichess");
    assert_eq!(feed("perft 1 - --game minichess", "k..\n...\n.PK\n...").ok(), "8\n");
}

#[test]
fn a_file_may_mix_lines_and_diagrams_however_it_was_saved() {
    let text = format!("# two of each\n{CASTLING}\n\"{CASTLING}\",,\nR.\n..\n\n..\n.♜\n");
    let expected = feed("moves - --json", &text).json();
    assert_eq!(expected.len(), 4);
    let utf16: Vec<u8> = format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [utf16, text.replace('\n', "\r").into(), format!("\u{feff}{text}\u{1a}").into()] {
        assert_eq!(Folder::with("list", saved).run("moves list --json").json(), expected);
    }
}

#[test]
fn faults_point_at_their_place_and_cost_no_other_position() {
    let faulty =
        Folder::with("list.fen", format!("k7/8/8/3X4/8/8/8/K7 w\n{CASTLING}\n\n  ...\n  .x.\n"))
            .run("moves list.fen --json");
    faulty.fails(1, "list.fen:1:9");
    faulty.fails(1, "1 | k7/8/8/3X4/8/8/8/K7 w\n  |         ^\n");
    faulty.fails(1, "list.fen:5:4");
    assert_eq!(faulty.json().len(), 1);

    run("moves --play 'e4 e5 Qh6'").fails(1, "--play:1:7");
    run("moves '8/8/8 w'").fails(1, "3 ranks");
    run("moves puzzles/week1").fails(2, "cannot read");
    run("moves --turn black").fails(2, "has white to move");
    run(&format!("moves --game reversi:6 '{} X'", "-".repeat(64))).fails(1, "played on 6x6");
    run("moves nonsense").fails(1, "unknown piece");
    run("moves missing/file.fen").fails(2, "cannot read missing/file.fen");
    feed("moves -", "").fails(1, "holds no position");
    feed("moves -", "\u{1}\u{2}\n".repeat(1000)).fails(1, "binary data");
    feed("moves -", ".".repeat(10_000_000)).fails(1, "longer than the limit");
    assert!(!feed("moves -", "\u{1b}]0;x\u{7}/\u{9b}").err.contains(['\u{1b}', '\u{7}', '\u{9b}']));
}

#[test]
fn perft_prints_the_count_last_in_every_game() {
    assert_eq!(
        run("perft 2 'k7/8/8/8/8/8/8/K7 w' --divide").ok(),
        "a1a2: 3\na1b1: 3\na1b2: 3\n9\n"
    );
    for (arguments, count) in [
        ("0", 1),
        ("5 --threads 3", 4_865_609),
        ("4 --game atomic", 197_326),
        ("3 --game gardner", 506),
        ("3 --game los-alamos", 1212),
        ("8 --game reversi", 390_216),
        ("9 --game tic-tac-toe", 127_872),
        ("2 --game mnk:2,5,3", 90),
        ("1 --game reversi --play F5d6", 5),
        ("1 --game gomoku --play '(7,7) (0, 1),h9'", 222),
    ] {
        assert_eq!(run(&format!("perft {arguments}")).ok(), format!("{count}\n"), "{arguments}");
    }
}

#[test]
fn absurd_requests_are_refused() {
    run("perft 20").fails(2, "10^16");
    run("perft 4000000000").fails(2, "limit of 64");
    run("perft 1 --game mnk:1000000,1000000,5").fails(2, "26x26");
    run("perft 1 --game reversi:7").fails(2, "even");
    run("perft 1 --threads 0").fails(2, "--threads");
    run("perft 1 'k3/3K w' --game gardner").fails(1, "played on 5x5");
}

#[test]
fn suites_are_checked_in_both_formats() {
    let folder = Folder::with(
        "hill.perft",
        include_str!("../../../rankfile/tests/cases/kingofthehill.perft"),
    );
    assert!(
        folder
            .run("perft --suite hill.perft --game king-of-the-hill")
            .ok()
            .ends_with(" right, 0 wrong, 0 passed over\n")
    );

    let suite = feed(
        "perft --suite - --max-nodes 50",
        "k7/8/8/8/8/8/8/K7 w - - 0 1 ;D1 3 ;D2 10; id \"x\"; D3 54\0\r\n",
    );
    assert_eq!(
        (suite.code, suite.out.lines().last()),
        (1, Some("1 right, 1 wrong, 1 passed over"))
    );
    assert!(suite.out.starts_with("<stdin>:1: depth 2: expected 10, but found 9"));
    feed("perft --suite -", "epd k7/8/8/8/8/8/8/K7 w - -\nperft 1 three").fails(1, "<stdin>:2:7");
    feed("perft --suite -", "k7/8/8/8/8/8/8/K7 w - -").fails(1, "holds no counts");
}
