use serde_json::json;

use super::games;
use crate::support::{FAULTY, Folder, SOUND};

/// `a.pgn` and `b.pgn`, and a database of each.
fn with_databases() -> Folder {
    let folder = Folder::with("a.pgn", games(0..400));
    folder.write("b.pgn", games(400..420));
    folder.run("db import a.rfdb a.pgn").ok();
    folder.run("db import b b.pgn").ok();
    folder
}

#[test]
fn a_database_goes_wherever_a_file_does() {
    let folder = with_databases();
    let commands = [
        "convert",
        "convert --player cy --limit 150 --to jsonl",
        "convert --to uci --opening 'e4 c5'",
        "convert --to csv --since 2003",
        "convert --to csv --rows moves --result 0-1",
        "find --count --position 'rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w'",
        "find --count --variations --pattern 'Pc4 pe5'",
        "find --count --limit 7",
        "explore --json --play 'e4 c5 Nf3'",
        "explore --black ann --min-elo 1600",
        "explore --json --limit 405",
        "stats --json --crosstable",
        "stats --player bo",
    ];
    for command in commands {
        let expected = folder.run(&format!("{command} a.pgn b.pgn")).ok();
        assert!(!matches!(&*expected, "" | "0\n"), "{command}");
        for inputs in ["a.rfdb b", "a.rfdb b.pgn", "a.pgn b --threads 1"] {
            assert_eq!(
                folder.run(&format!("{command} {inputs}")).ok(),
                expected,
                "{command} {inputs}"
            );
        }
    }
    let found = folder.run("find a.rfdb b --json --tag Round=410").json();
    assert_eq!([&found[0]["game"], &found[0]["file"]], [&json!(411), &json!("b")]);
    assert!(folder.run("find b --limit 1").ok().starts_with("[Event \"Club\"]\n[Round \"400\"]"));
    folder.run("check a.rfdb").ok();
    folder.run("dedupe b b").fails(0, "20 duplicates removed");
}

#[test]
fn the_explorer_has_the_shape_of_lichesss() {
    let folder = Folder::with("a.pgn", games(0..10));
    folder.run("db import a.rfdb a.pgn").ok();
    let answer = &folder.run("explore a.rfdb --play 'e4 c5' --json").json()[0];
    // Games 0, 4 and 8 get there, rated 1500, 1504 and 1508.
    assert_eq!(
        [&answer["white"], &answer["draws"], &answer["black"], &answer["unfinished"]],
        [2, 0, 0, 1]
    );
    assert_eq!(answer["opening"], json!({"eco": "B20", "name": "Sicilian Defense"}));
    let only_move = json!({
        "uci": "g1f3", "san": "Nf3", "white": 2, "draws": 0, "black": 0, "unfinished": 1,
        "averageRating": 1504, "performance": 2800, "lastYear": 2004,
    });
    assert_eq!(answer["moves"], json!([only_move]));
    let best = json!({
        "id": "9", "uci": "g1f3", "winner": "white", "result": "1-0", "year": 2001, "month": "2001-05",
        "white": {"name": "Cy", "rating": 1508}, "black": {"name": "Ann", "rating": 2000},
    });
    assert_eq!([&answer["topGames"][0], &answer["recentGames"][0]["id"]], [&best, &json!("5")]);

    let list = "8/8/8/8/8/4k3/4P3/4K3 w - -\nnonsense\nrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3\n";
    for input in ["a.rfdb", "a.pgn"] {
        let run = folder.feed(&format!("explore {input} --fen - --json-errors"), list);
        let lines = run.json();
        assert_eq!(
            (run.code, &lines[0]["moves"], &lines[1]["line"], &lines[2]["white"]),
            (1, &json!([]), &json!(2), &json!(3))
        );
    }
}

#[test]
fn an_import_says_what_became_of_the_games() {
    let folder = Folder::with("a.pgn", [SOUND, FAULTY].concat());
    folder
        .run("db import a.rfdb a.pgn --rejects bad.pgn")
        .fails(1, "1 game added, 1 left out as faulty");
    assert_eq!(folder.read("bad.pgn").trim(), FAULTY.trim());
    folder.run("db import a.rfdb a.pgn --salvage").fails(1, "1 game added, 1 imported before");
    let copy = folder.feed("db import a.rfdb - --dedupe --json", SOUND).json();
    assert_eq!(copy, [json!({"added": 0, "known": 0, "duplicates": 1, "faulty": 0})]);
    folder
        .run("db import b.rfdb a.rfdb a.rfdb --white ann")
        .fails(0, "1 game added, 1 imported before");

    folder.run("db remove a.rfdb").fails(2, "with a filter");
    folder.run("db remove a.rfdb --white cy").fails(0, "1 game removed");
    let before = &folder.run("db info a.rfdb --json").json()[0];
    folder.run("db compact a.rfdb").ok();
    let after = &folder.run("db info a.rfdb --json").json()[0];
    assert_eq!(
        [&before["games"], &before["removed"], &after["games"], &after["removed"]],
        [1, 1, 1, 0]
    );
    let sizes =
        folder.path("a.rfdb").read_dir().unwrap().map(|it| it.unwrap().metadata().unwrap().len());
    assert_eq!(after["bytes"], sizes.sum::<u64>());
}

#[test]
fn mistakes_change_nothing() {
    let folder = with_databases();
    folder.write("picture.pgn", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0");
    let whole = zstd::encode_all(games(0..9000).as_bytes(), 1).unwrap();
    folder.write("cut.pgn.zst", &whole[..whole.len() - 9]);
    let (names, text) = (folder.names(), folder.run("convert b").ok());
    folder.run("db import a.pgn b.pgn").fails(2, "a.pgn: this is no database");
    folder.run("db import new.rfdb a.pgn missing.pgn").fails(2, "missing.pgn");
    folder.run("db import new.rfdb picture.pgn").fails(1, "0 games added");
    folder.run("db import b a.pgn cut.pgn.zst").fails(1, "nothing was imported");
    folder.run("db import b b/").fails(2, "into itself");
    folder.run("db info missing.rfdb").fails(2, "missing.rfdb");
    folder.run("convert b -o b/00000001.parquet").fails(2, "it is an input");
    folder.run("convert a.pgn -o new.rfdb").fails(2, "db import");
    folder.run("stats b --plot a.jpg").fails(2, ".svg or .png");
    assert_eq!((folder.names(), folder.run("convert b").ok()), (names, text));
}

#[test]
fn names_stay_text_in_tables_and_plots() {
    let pgn = "[Event \"\u{9b}2J\"] [White \"<b>&\u{9b}\"] [Black \"Bo\"] [WhiteElo \"1500\"] [Date \"2020.01.02\"] 1. e4 1-0";
    let folder = Folder::with("a.pgn", pgn);
    for command in
        ["explore", "stats --crosstable", "stats --player <b> --plot a.svg", "stats --plot a.png"]
    {
        assert!(!folder.run(&format!("{command} a.pgn")).ok().contains('\u{9b}'));
    }
    assert!(folder.read("a.svg").contains("<title>Rating of &#60;b&#62;&#38;\u{fffd}</title>"));
    assert!(std::fs::read(folder.path("a.png")).unwrap().starts_with(b"\x89PNG"));
}
