//! `opening`, `merge`, `book` and `probe`.

use serde_json::json;

use crate::support::{FAULTY, Folder, feed, run};

const GAMES: &str = "1. e4 e5 1-0\n\n1. e4 c5 1/2-1/2\n\n1. d4 d5 0-1\n\n";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn tables() -> String {
    format!("--tablebases '{}/syzygy'", std::env::var("RANKFILE_CORPUS").unwrap())
}

#[test]
fn an_opening_is_named_by_moves_by_position_or_from_a_game() {
    let french = [json!({"eco": "C00", "name": "French Defense"})];
    assert_eq!(run("opening --play 'e4 e6 Ke2' --json").json(), french);
    let fen = "rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 4 9";
    assert_eq!(feed("opening - --json", fen).json(), french);
    assert_eq!(run("opening --json").json(), [json!({"eco": null, "name": null})]);

    let folder = Folder::with("games.pgn", GAMES);
    assert_eq!(folder.run("opening games.pgn --number 2").ok(), "B20 Sicilian Defense\n");
    folder.write("mine.tsv", "X1\tMine\t1. e4\n");
    assert_eq!(folder.run("opening games.pgn --names mine.tsv").ok(), "X1 Mine\n");
    folder.write("mine.tsv", "X1\tMine\t1. e5\n");
    folder.run("opening --names mine.tsv").fails(2, "mine.tsv: line 1: illegal move e5");
}

#[test]
fn merging_takes_the_filters_and_reports_faults() {
    let merged = feed("merge - --opening e4 --depth 1", format!("{GAMES}1. e4 Ke7 *"));
    merged.fails(1, "2 games merged into 1 tree");
    assert!(merged.out.ends_with("1. e4 { 2 games: +1 =1 -0 } *\n\n"), "{merged:?}");
    feed("check -", feed("merge -", GAMES).ok()).ok();
}

#[test]
fn a_book_is_made_and_shown() {
    let folder = Folder::with("games.pgn", format!("{GAMES}[Variant \"Atomic\"]\n\n1. a3 1-0"));
    folder.run("book make games.pgn -o book.bin").fails(0, "left out 1 game of variants");
    let moves = json!([{"uci": "e2e4", "san": "e4", "weight": 3}]);
    let shown = folder.run("book show book.bin --json").json();
    assert_eq!(shown, [json!({"position": START, "moves": moves})]);
    assert!(folder.run("book show book.bin --play d4").ok().contains("d5            2  100.0%"));

    folder.run("book make games.pgn -o book.bin --depth 1").fails(0, "1 move in 1 position");
    folder.run("book make games.pgn -o book.bin --min-games 3").fails(0, "0 moves");
    folder.feed("book make - -o book.bin", FAULTY).fails(1, "illegal move");
}

#[test]
fn what_is_no_book_is_refused() {
    let folder = Folder::with("games.pgn", GAMES);
    folder.run("book show games.pgn").fails(1, "no Polyglot book");
    folder.run("book show none.bin").fails(2, "cannot read none.bin");
    assert_eq!(folder.run("book make games.pgn -o games.pgn").code, 2);
    assert_eq!(folder.read("games.pgn"), GAMES);
}

#[test]
fn a_missing_or_damaged_table_is_named() {
    let folder = Folder::with("KQvK.rtbw", "not a table");
    let probe = |fen: &str| folder.run(&format!("probe '{fen}' --tablebases ."));
    probe("k7/8/8/8/8/8/8/1R5K w - -").fails(1, "the table KRvK.rtbw is missing");
    probe("k7/8/8/8/8/8/8/2Q4K w - -").fails(1, "KQvK.rtbw is damaged");
    probe(START).fails(1, "32 pieces");
    assert!(probe("k7/8/8/8/8/8/8/7K w - -").ok().contains("\nDraw\n"));
    folder.run("probe --tablebases none").fails(2, "cannot read none");
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn a_probe_gives_the_best_move_first_and_counts_the_clock() {
    let probe = |fen: &str| run(&format!("probe '{fen}' --json {}", tables()));
    let mate = &probe("k7/8/1K6/8/8/8/8/7R w - - 0 1").json()[0];
    assert_eq!([&mate["wdl"], &mate["dtz"]], [2, 1]);
    assert_eq!(mate["moves"][0]["san"], "Rh8#");
    for (clock, wdl) in [(0, -2), (60, -1)] {
        let lost = &probe(&format!("8/8/8/8/B7/N7/K2k4/8 b - - {clock} 80")).json()[0];
        assert_eq!([&lost["wdl"], &lost["moves"][0]["wdl"]], [wdl; 2]);
    }
    let without_dtz = probe("kn6/8/1K6/8/8/8/8/2N2B2 w - - 0 1");
    without_dtz.fails(0, "KBNvKN.rtbz is missing");
    assert_eq!(without_dtz.json()[0]["wdl"], 2);
}
