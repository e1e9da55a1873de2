//! The commands with Debian's engines.

use rankfile::chess::variant::Variant;
use serde_json::json;

use crate::support::Folder;

const LEGAL: &str =
    "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0\n\n";

#[test]
#[ignore = "needs stockfish"]
fn annotations_and_puzzles_do_not_depend_on_the_number_of_engines() {
    let folder = Folder::with("games.pgn", [LEGAL, "1. f3 e5 2. g4 Qh4# 0-1\n\n", LEGAL].concat());
    for command in ["annotate", "puzzles"] {
        let run = |threads| {
            folder.run(&format!("{command} games.pgn --nodes 20000 --threads {threads}")).ok()
        };
        assert_eq!(run(1), run(3));
    }
    let games = folder.run("annotate games.pgn --depth 10 --json --limit 1").json();
    assert_eq!(games[0]["moves"][9]["judgement"], "blunder");
    let puzzles = folder.run("puzzles games.pgn --depth 10 --json --limit 1").json();
    assert_eq!(
        (&puzzles[0]["uci"], &puzzles[0]["themes"]),
        (&json!("c4f7 e8e7 c3d5"), &json!(["mate", "mateIn2"]))
    );
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn a_match_can_be_played_in_each_variant() {
    // Debian's build does not have Atomic.
    let variants = Variant::ALL.iter().filter(|&&it| it != Variant::Atomic).map(|it| it.name());
    for game in variants.chain(["chess960"]) {
        let folder = Folder::new();
        let engines = "--engine fairy-stockfish --engine fairy-stockfish";
        folder.run(&format!("match {engines} --game {game} --games 2 --depth 2 -o out.pgn")).ok();
        assert_eq!(folder.run(&format!("find out.pgn --variant {game} --count")).ok(), "2\n");
        folder.run("check out.pgn").ok();
    }
}

#[test]
#[ignore = "needs stockfish and RANKFILE_CORPUS"]
fn tablebases_decide_where_they_cover_the_position() {
    let folder = Folder::new();
    let tables = format!(
        "--tablebases '{}/syzygy' --depth 1 --json",
        std::env::var("RANKFILE_CORPUS").unwrap()
    );
    let fen = "8/8/8/4k3/8/8/4P3/4K3 b - - 0 1";
    let scores = |fen: &str| {
        folder.run(&format!("analyze '{fen}' {tables}")).json()[0]["lines"][0]["cp"].clone()
    };
    assert_eq!([scores(fen), scores("8/8/4k3/8/4K3/8/4P3/8 w - - 0 1")], [json!(0), json!(20_000)]);

    folder.write(
        "game.pgn",
        "[FEN \"8/8/4k3/8/4K3/8/4P3/8 w - - 0 1\"]\n\n1. Ke3 Ke5 2. Kd3 Kd5 3. e4+ *\n",
    );
    let moves = folder.run(&format!("annotate game.pgn {tables}")).json()[0]["moves"].clone();
    assert_eq!((&moves[0]["cp"], &moves[0]["judgement"]), (&json!(0), &json!("blunder")));

    folder.write("openings.epd", "8/8/4k3/8/4K3/8/4P3/8 w - -\n");
    let engines = "--engine stockfish --engine stockfish";
    let games =
        folder.run(&format!("match {engines} --games 2 --openings openings.epd {tables}")).json();
    assert_eq!((&games[1]["result"], &games[1]["reason"]), (&json!("1-0"), &json!("tablebases")));
}
