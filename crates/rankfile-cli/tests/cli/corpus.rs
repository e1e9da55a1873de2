//! Public files that are not part of the project. `RANKFILE_CORPUS` names their folder.

use std::{env, fs};

use crate::support::{feed, run};

fn corpus(name: &str) -> String {
    format!("{}/{name}", env::var("RANKFILE_CORPUS").expect("RANKFILE_CORPUS is set"))
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn every_perft_suite_gives_its_counts() {
    let most = env::var("RANKFILE_MAX_NODES").unwrap_or("6000000".into());
    for (file, game) in [
        ("tricky.perft", "chess"),
        ("standard-whittington.epd", "chess"),
        ("enpassant-mosca.epd", "chess"),
        ("chess960.perft", "chess960"),
        ("3check.perft", "three-check"),
        ("antichess.perft", "antichess"),
        ("atomic.perft", "atomic"),
        ("crazyhouse.perft", "crazyhouse"),
        ("horde.perft", "horde"),
        ("racingkings.perft", "racing-kings"),
    ] {
        let summary = run(&format!(
            "perft --suite '{}' --game {game} --max-nodes {most}",
            corpus(&format!("perft/{file}"))
        ))
        .ok();
        assert!(!summary.starts_with("0 right"), "{file}: {summary}");
    }
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn every_wthor_game_reaches_its_score() {
    for file in ["othello/WTH_2025.wtb", "othello/WTH_2025.pgn"] {
        assert_eq!(
            run(&format!("check --game reversi '{}'", corpus(file))).ok(),
            "2010 games, 0 faulty, 0 warnings\n"
        );
    }
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn the_ffo_endgames_get_their_published_scores() {
    let text = ["1-19", "20-39"]
        .map(|part| fs::read_to_string(corpus(&format!("othello/fforum-{part}.obf"))).unwrap())
        .join("\n");
    let lines: Vec<_> = text.lines().filter(|line| line.len() > 64).collect();
    let answers = feed("solve - --game reversi --json", lines.join("\n")).json();
    assert!(answers.len() == lines.len() && lines.len() == 39);
    for (line, answer) in lines.iter().zip(answers) {
        let score = format!(":{:+};", answer["score"].as_i64().unwrap());
        assert!(line.split_inclusive(';').nth(1).unwrap().ends_with(&score), "{line}: {answer}");
        assert!(
            line.contains(&(answer["best"].as_str().unwrap().to_uppercase() + &score)),
            "{line}: {answer}"
        );
    }
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn every_problem_is_a_mate_in_two() {
    let problems =
        run(&format!("convert --to jsonl '{}'", corpus("pgn-mates/mate_in_2.pgn"))).json();
    let fens: Vec<_> =
        problems.iter().map(|problem| problem["tags"]["FEN"].as_str().unwrap()).collect();
    let answers = feed("solve - --mate 2 --json", fens.join("\n")).json();
    assert!(answers.len() == fens.len() && fens.len() > 100);
    for (fen, answer) in fens.iter().zip(answers) {
        assert_eq!(answer["mate"], 2, "{fen}");
    }
}
