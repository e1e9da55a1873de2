//! POSITION as a list with notes, a table, a dialogue and PGN.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, Run, feed, run};

const ROOK: &str = "4k3/8/8/8/8/8/8/3K3R w - - 0 1";
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
const AFTER_E5: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

fn positions(run: &Run) -> Vec<Value> {
    run.json().into_iter().map(|answer| answer["position"].clone()).collect()
}

#[test]
fn notes_after_a_position_get_one_warning() {
    let more = [
        " 0 1,35",
        " 0 1|35|0.5",
        " [0.5]",
        " 1-0",
        " 0 1 [+0.5]",
        " mate in 3",
        ",1.0",
        " c0 \"open",
        " 0 1 -12",
    ];
    let more = more.map(|note| format!("4k3/8/8/8/8/8/8/3K3R w - -{note}\n")).concat();
    let answers = feed(
        "moves - --json",
        include_str!("../cases/positions-with-notes.epd").to_owned() + &more,
    );
    assert_eq!((answers.code, positions(&answers)), (0, vec![json!(ROOK); 13]));
    assert_eq!(answers.err.lines().count(), 1);
    assert!(answers.err.starts_with("<stdin>:1: warning: `00:00`"), "{answers:?}");

    let counted = feed("moves - --json", "4k3/8/8/8/8/8/8/3K3R w - - 0:01; hmvc 7; a: b; fmvn 9;");
    assert_eq!(positions(&counted), ["4k3/8/8/8/8/8/8/3K3R w - - 7 9"]);
}

#[test]
fn a_slip_in_the_position_is_no_note() {
    for end in [
        "- - O 1",
        "- - 0 1x",
        "- - -3 1",
        "- e9 0 1",
        "- e,3 0 1",
        "X - 0 1",
        "- - hmvc x;",
        &format!("- - 0 1 {ROOK}"),
    ] {
        feed("moves -", format!("4k3/8/8/8/8/8/8/3K3R w {end}")).fails(1, "bad FEN");
    }
    let uci =
        "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves e2e4 e7e5";
    assert_eq!(positions(&feed("moves - --json", uci)), [AFTER_E5]);
}

#[test]
fn obf_files_may_have_comments() {
    let start = format!("{0}OX------XO{0} X", "-".repeat(27));
    let answers = feed(
        "moves - --json --game reversi",
        format!("% a/b; c\n{start}; F5:+0;\n%\n{start} % too\n"),
    );
    assert_eq!((answers.code, positions(&answers)), (0, vec![json!(start); 2]));
}

#[test]
fn a_table_is_read_by_its_fen_column() {
    for table in [
        format!("PuzzleId,FEN,Moves\n0008,{ROOK},h1h8\n0009,{AFTER_E4},e7e5\n"),
        format!("\u{feff}fen;score\r\n{ROOK};0,5\r\n;\r\n\r\n\"{AFTER_E4}\";1\r\n"),
        format!("My puzzles\nNote\tFen\n\"two\nlines\"\t{ROOK}\n\t {AFTER_E4}"),
        format!("0008,{ROOK},https://a.example/b/c/d/e/f/g\n0009,{AFTER_E4},\n"),
        format!("FEN\n{ROOK}\nFEN\n{AFTER_E4}\n"),
    ] {
        let answers = feed("moves - --json", &table);
        assert_eq!(
            (answers.code, positions(&answers)),
            (0, vec![json!(ROOK), json!(AFTER_E4)]),
            "{table}"
        );
        assert_eq!(answers.err, "");
    }
    let packed = zstd::encode_all(format!("Id,FEN\n1,{ROOK}\n").as_bytes(), 0).unwrap();
    assert_eq!(positions(&Folder::with("a.csv.zst", packed).run("moves a.csv.zst --json")), [ROOK]);

    let faulty =
        feed("moves - --json-errors", format!("Id,FEN\n\"a\nb\",8/8\n\n2\n3,{ROOK}\n")).json();
    assert_eq!(
        [&faulty[0]["line"], &faulty[1]["line"], &faulty[2]["position"]],
        [&json!(2), &json!(5), &json!(ROOK)]
    );
    feed("moves -", format!("Id,FEN\n\"1,{ROOK}\n2,{ROOK}\n")).fails(1, "line 2 is never closed");
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let mut child =
        Folder::new().command("moves - --json --json-errors").current_dir(".").spawn().unwrap();
    let (mut questions, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (send, answers) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| send.send(line.unwrap()))
    });
    let mut ask = |line: &str| -> Value {
        writeln!(questions, "{line}").unwrap();
        serde_json::from_str(&answers.recv_timeout(Duration::from_secs(60)).expect(line)).unwrap()
    };
    assert_eq!(ask("what")["line"], 1);
    assert_eq!(ask(ROOK)["position"], ROOK);
    assert_eq!(ask("8/8/8/8/8/8/8/8 w"), json!({"error": "bad FEN: White has no king", "line": 3}));
    assert_eq!(ask("hello there")["line"], 4);
    assert_eq!(ask(AFTER_E4)["position"], AFTER_E4);
    drop(questions);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn show_draws_any_placement() {
    for fen in ["8/8/8/3Q4/8/8/8/8 w - - 0 1", "8/8/8/3Q4/8/8/8/8", "8/8/8/3Q~4/8/8/8/8[Pp] b"] {
        assert!(
            run(&format!("show '{fen}' --ascii")).ok().contains("\n5 . . . Q . . . .\n"),
            "{fen}"
        );
        assert_eq!(run(&format!("moves '{fen}'")).code, 1);
    }
    assert!(
        run("show 'KK6/8/8/8/8/8/8/8 w'")
            .err
            .contains("warning: bad FEN: White has too many kings")
    );
    assert!(run("show --game minichess '3/1N1/3 w' --ascii").ok().contains("2 . N .\n"));
    assert_eq!(run("show '8/8/8/3X4/8/8/8/8 w'").code, 1);

    let folder = Folder::with(
        "a.pgn",
        "[Event \"A\"]\n[SetUp \"1\"]\n[FEN \"8/8/8/3Q4/8/8/8/8 w - - 0 1\"]\n\n{A queen} *\n",
    );
    folder.run("show a.pgn --ply 0 -o queen.svg").ok();
    assert!(folder.read("queen.svg").starts_with("<svg"));
}

#[test]
fn play_takes_movetext() {
    for moves in [
        "1. e4! {best (by test)} $1 e5?!",
        "e4{a}e5$2",
        "1. e4 (1. d4 d5) 1... e5 +- 1-0",
        "e4 ; open\ne5 *",
        "(6,4) (4,4) {so} e5",
    ] {
        assert_eq!(
            positions(&run(&format!("moves --json --play '{moves}'"))),
            [AFTER_E5],
            "{moves}"
        );
    }
    run("moves --play 'e4 (d4) e5 Ke3'").fails(1, "--play:1:12");
    run("moves --play 'e4 {open e5'").fails(1, "--play:1:4");
    run("moves --play 'e4 1-0 e5'").fails(1, "--play");
    let french = run("moves --json --language french --play 'e4 e5 Re2'");
    assert!(positions(&french)[0].as_str().unwrap().contains("/PPPPKPPP/"));
    let reversi = |moves: &str| run(&format!("moves --game reversi --play '{moves}'")).ok();
    assert_eq!(reversi("1. f5! {usual} d6 $1"), reversi("f5d6"));
}

#[test]
fn a_position_may_be_a_place_in_a_pgn_file() {
    let games = "[White \"A\"]\n\n1. e4 {x} e5 (1... c5) *\n\n[Variant \"Atomic\"]\n\n1. Nf3 a6 2. Ne5 a5 3. Nxf7# 1-0\n\n[White \"C\"]\n\n1. e4 Ke7 *\n";
    let folder = Folder::with("games.txt", games);
    let ask = |flags: &str| folder.run(&format!("moves games.txt --json {flags}"));
    assert_eq!(positions(&ask("")), [AFTER_E5]);
    assert_eq!(positions(&ask("--ply 1")), [AFTER_E4]);
    assert_eq!(positions(&ask("--ply 0 --play e4")), [AFTER_E4]);
    assert_eq!(ask("--number 2").json()[0]["outcome"]["reason"], "king-exploded");
    assert_eq!(positions(&ask("--number 3 --ply 1")), [AFTER_E4]);
    ask("--number 3").fails(1, "games.txt:11:7: error[illegal-move]");
    ask("--number 4").fails(2, "games.txt has 3 games");
    ask("--ply 3").fails(2, "ends at ply 2");
    run(&format!("moves '{ROOK}' --ply 3")).fails(2, "PGN");

    let packed = zstd::encode_all(games.as_bytes(), 0).unwrap();
    assert_eq!(positions(&feed("moves - --json", packed)), [AFTER_E5]);
    assert_eq!(positions(&feed("moves - --json", "1.e4 e5")), [AFTER_E5]);
    let repeated = feed("moves - --json", "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *").json();
    assert_eq!(repeated[0]["claimable"], json!(["threefold-repetition"]));
    assert_eq!(
        positions(&feed("moves - --json", format!("[FEN \"{ROOK}\"]\n").repeat(2))),
        [ROOK; 2]
    );
}
