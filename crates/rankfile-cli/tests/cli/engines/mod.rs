//! The commands that run engines. Those here are shell scripts.

#![cfg(unix)]

mod installed;

use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Folder, finish};

const ENGINE: &str = "--engine sh --engine-arg engine.sh";
const FOOL: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. f3 {hm} e5 2. g4 Qh4# 0-1\n\n";
const SHORT: &str = "[White \"Cy\"]\n[Black \"Di\"]\n\n1. a3 *\n\n";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A folder with an engine that knows the games above. `first` runs before each search, with the
/// position's command in `$at`.
fn with_engine(first: &str) -> Folder {
    let script = format!(
        r#"echo $$ >> pids
        say() {{ echo "info depth 9 score $1 pv $2"; [ -z "$3" ] || echo "info multipv 2 depth 8 score $3 pv $4"; echo "bestmove ${{2%% *}}"; }}
        while read -r line; do case $line in
            uci) echo 'id name Script'; echo 'option name MultiPV type spin default 1 min 1 max 9'
                 echo 'option name Hash type spin default 1 min 1 max 9'; echo uciok;;
            isready) echo readyok;;
            position*) at=$line;;
            go*) echo "$at" >> searches; {first}
                case $at in
                    *startpos) say 'cp 31' 'e2e4 e7e5' 'cp 20' d2d4;;
                    *f2f3|*a2a3|*e2e4) say 'cp 60' e7e5;;
                    *e7e5) say 'cp -80' b1c3;;
                    *g2g4) say 'mate 1' d8h4 'cp 90' d7d5;;
                    *b1c3) say 'cp 0' b8c6;; *b8c6) say 'cp 0' c3b1;; *c3b1) say 'cp 0' c6b8;; *c6b8) say 'cp 0' b1c3;;
                    *) say 'mate 1' a1a8;;
                esac;;
            quit) exit;;
        esac; done"#
    );
    let folder = Folder::with("engine.sh", script);
    folder.write("games.pgn", [FOOL, SHORT].concat());
    folder
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn has(folder: &Folder, name: &str, text: &str) -> bool {
    std::fs::read_to_string(folder.path(name)).is_ok_and(|all| all.contains(text))
}

fn signal(mut child: Child, name: &str) {
    Command::new("kill").args([name, &child.id().to_string()]).status().unwrap();
    child.wait().unwrap();
}

#[test]
fn analyze_gives_lines_for_white() {
    let folder = with_engine("");
    let lines = [
        json!({"cp": 31, "mate": null, "depth": 9, "uci": "e2e4 e7e5", "san": "e4 e5"}),
        json!({"cp": 20, "mate": null, "depth": 8, "uci": "d2d4", "san": "d4"}),
    ];
    let answers = folder.run(&format!("analyze {ENGINE} --lines 2 --json")).json();
    assert_eq!(answers, [json!({"position": START, "lines": lines, "best": "e2e4"})]);
    let shown = folder.run(&format!("analyze {ENGINE} --play 'f3 e5 g4'")).ok();
    assert!(shown.ends_with("\n    #-1  depth 9   2... Qh4#\n"), "{shown}");
    let shown = folder.run(&format!("analyze {ENGINE} games.pgn")).ok();
    assert!(shown.ends_with("The game is over: Black won by checkmate\n"), "{shown}");
}

#[test]
fn a_suite_is_scored_by_bm_am_and_dm() {
    let folder = with_engine("");
    let asked = [
        "bm Ra8#; id \"one\";",
        "bm Ra7 Ra6;",
        "am Ra8;",
        "am Ra2;",
        "dm 1;",
        "bm Ra7; dm 2;",
        "id \"bare\";",
        "bm Qh5;",
    ];
    folder.write(
        "suite.epd",
        asked.map(|it| format!("6k1/5ppp/8/8/8/8/8/R3K3 w - - {it}\n")).concat(),
    );
    let run = folder.run(&format!("analyze {ENGINE} --suite suite.epd --json"));
    run.fails(1, "suite.epd:7: the position has no bm");
    run.fails(1, "suite.epd:8: bm: ");
    let answers = run.json();
    let solved: Vec<_> = answers[..6].iter().map(|it| it["solved"].as_bool().unwrap()).collect();
    assert_eq!(solved, [true, false, false, true, true, false]);
    assert_eq!(
        (&answers[0]["id"], &answers[6]),
        (&json!("one"), &json!({"positions": 6, "solved": 3}))
    );
}

#[test]
fn the_exit_code_tells_a_failing_engine_from_wrong_usage() {
    let folder = with_engine("");
    folder.run("analyze --engine ./missing").fails(2, "cannot start the engine ./missing");
    folder.run(&format!("analyze {ENGINE} --option Hash=10")).fails(2, "from 1 up to 9");
    folder.run(&format!("analyze {ENGINE} --option Cache=1")).fails(2, "it has MultiPV, Hash");
    folder.run(&format!("analyze {ENGINE} --game horde")).fails(2, "the variant horde");
    folder.run(&format!("analyze {ENGINE} --depth 1 --nodes 1")).fails(2, "cannot be used with");
    folder.run(&format!("analyze {ENGINE} --tablebases .")).fails(2, "no Syzygy tables");
    folder.run(&format!("annotate {ENGINE} games.pgn -o games.pgn")).fails(2, "it is an input");
    folder.run(&format!("match {ENGINE} --games 2")).fails(2, "--engine twice");

    let dying = with_engine("printf '\\033[2Jbye\\n' >&2; exit 3");
    let run = dying.run(&format!("analyze {ENGINE}"));
    run.fails(1, "(exit status: 3)");
    assert!(run.err.contains("bye") && !run.err.contains('\u{1b}'));
    dying.run(&format!("annotate {ENGINE} games.pgn -o out.pgn")).fails(1, "game 1, Ann - Bo");
    assert!(dying.names().iter().all(|name| !name.contains("out")));
}

#[test]
fn the_engine_is_found_by_the_variable() {
    let folder = with_engine("");
    let mut command = folder.command("analyze --engine-arg engine.sh --json");
    assert_eq!(finish(command.env("RANKFILE_ENGINE", "sh"), b"").json()[0]["best"], "e2e4");
}

#[test]
fn a_game_that_cannot_be_analysed_is_kept_and_named() {
    let folder = with_engine("");
    let fairy = "[White \"Eve\"]\n[Variant \"capablanca\"]\n\n1. e4 *\n\n";
    folder.write("mixed.pgn", [fairy, SHORT].concat());
    for command in ["annotate", "puzzles"] {
        let run = folder.run(&format!("{command} {ENGINE} mixed.pgn"));
        let warnings = Vec::from_iter(run.err.lines().filter(|it| it.contains("passed over")));
        assert!(matches!(warnings[..], [line] if line.contains("Eve")), "{run:?}");
        assert_eq!((run.code, run.out.contains("capablanca")), (0, command == "annotate"));
    }
}

#[test]
fn annotate_writes_pgn_json_and_a_plot() {
    let folder = with_engine("");
    let run = folder
        .run(&format!("annotate {ENGINE} games.pgn --player Ann -o once.pgn --plot plot.svg"));
    assert!(
        run.err.contains(
            "Ann                             1      2     27.4%           498    1    0    1"
        ),
        "{run:?}"
    );
    assert!(folder.read("once.pgn").contains("1. f3 $6 { hm [%eval -0.60] }"));
    assert!(folder.read("plot.svg").contains("<title>Game 1: Ann - Bo  0-1</title>"));
    assert_eq!(folder.run(&format!("annotate {ENGINE} once.pgn")).ok(), folder.read("once.pgn"));

    let games = folder.run(&format!("annotate {ENGINE} games.pgn --json")).json();
    let blunder = json!({"ply": 3, "uci": "g2g4", "cp": null, "mate": -1, "best": "b1c3", "judgement": "blunder"});
    assert_eq!((&games[0]["moves"][2], &games[1]["game"]), (&blunder, &json!(2)));
    let white = json!({"accuracy": 27.4, "average_loss": 498, "inaccuracies": 1, "mistakes": 0, "blunders": 1});
    assert_eq!(games[0]["white"]["phases"]["opening"], white);
    assert!(
        white.as_object().unwrap().iter().all(|(name, value)| games[0]["white"][name] == *value)
    );
    assert_eq!(games[1]["black"]["accuracy"], json!(null));
}

#[test]
fn a_game_that_the_engine_fails_on_is_kept_as_it_was() {
    let folder = with_engine("case $at in *g2g4) exit 1;; esac");
    let run = folder.run(&format!("annotate {ENGINE} games.pgn"));
    run.fails(1, "game 1, Ann - Bo: the engine died");
    assert!(run.out.contains("1. f3 { hm } 1... e5") && run.out.contains("1. a3 $6"), "{run:?}");
}

#[test]
fn an_interrupted_annotation_goes_on_where_it_stopped() {
    for name in ["-TERM", "-KILL"] {
        let folder = with_engine(
            "case $at in *a2a3) [ -e free ] || { sleep 600 & echo $! >> pids; : > stuck; wait; };; esac",
        );
        let command = format!("annotate {ENGINE} games.pgn -o out.pgn --timeout 600");
        folder.write("out.pgn", "old");
        let child = folder.command(&command).spawn().unwrap();
        eventually(|| has(&folder, "out.pgn.resume", "d8h4\t") && has(&folder, "stuck", ""));
        signal(child, name);
        assert_eq!(folder.read("out.pgn"), "old");
        let is_gone = |pid: &str| {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |it| it.contains(") Z "))
        };
        eventually(|| folder.read("pids").lines().all(is_gone));

        folder.write("free", "");
        folder.write("searches", "");
        folder.run(&command).ok();
        assert!(
            !folder.read("searches").contains("f2f3") && !folder.path("out.pgn.resume").exists()
        );
        assert_eq!(
            folder.read("out.pgn"),
            folder.run(&format!("annotate {ENGINE} games.pgn")).ok()
        );
    }
}

#[test]
fn puzzles_are_written_in_each_form() {
    let folder = with_engine("");
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2";
    let expected =
        json!({"game": 1, "ply": 3, "fen": fen, "uci": "d8h4", "themes": ["mate", "mateIn1"]});
    assert_eq!(folder.run(&format!("puzzles {ENGINE} games.pgn --json")).json(), [expected]);
    folder.run(&format!("puzzles {ENGINE} games.pgn -o found.pgn")).ok();
    assert!(folder.read("found.pgn").contains(fen) && folder.run("check found.pgn").code == 0);
    folder.run(&format!("puzzles {ENGINE} games.pgn -o found.csv")).ok();
    assert_eq!(
        folder.read("found.csv"),
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n\
         g1p3,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,,,,,mate mateIn1,,Barnes_Opening\n"
    );
}

#[test]
fn a_match_takes_openings_and_gives_its_result_last() {
    let folder = with_engine("");
    let contest = format!("match --engine sh {ENGINE} --depth 1");
    folder.write("openings.pgn", "1. f3 e5 2. g4 *\n\n1. e4 *\n");
    let run = folder
        .run(&format!("{contest} --games 4 --openings openings.pgn --sprt -5,5 --json -o out.pgn"));
    let lines = run.json();
    let first = json!({"game": 1, "white": "Script (1)", "black": "Script (2)", "result": "0-1", "reason": "checkmate", "plies": 4});
    let last = json!({"games": 4, "wins": 1, "draws": 2, "losses": 1, "pairs": [0, 0, 2, 0, 0], "elo": 0.0, "error": 0.0, "llr": 0.0, "normalized_elo": null, "accepted": null});
    assert_eq!((run.code, &lines[0], &lines[4]), (0, &first, &last));
    assert_eq!(folder.run("find out.pgn --count").ok(), "4\n");

    folder.write("openings.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - -\n");
    assert!(
        folder
            .run(&format!("{contest} --games 1 --openings openings.epd"))
            .ok()
            .contains("1. Ra8#")
    );
    folder
        .run(&format!("{contest} --games 2 --openings games.pgn"))
        .fails(1, "games.pgn:1: this is no opening");
}

#[test]
fn a_match_has_written_each_game_before_the_next_ends() {
    let folder = with_engine("case $at in *a2a3) sleep 600;; esac");
    folder.write("openings.pgn", "1. e4 *\n\n1. a3 *\n");
    let command = format!(
        "match --engine sh {ENGINE} --clock 600 --games 4 --openings openings.pgn -o out.pgn"
    );
    let child = folder.command(&command).spawn().unwrap();
    eventually(|| has(&folder, "out.pgn", "[Round \"2\"]"));
    signal(child, "-KILL");
    assert_eq!(folder.run("find out.pgn --count").ok(), "2\n");
}
