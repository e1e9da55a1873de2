//! `check --game reversi`.

use serde_json::json;

use crate::support::feed;

const SHORTEST: &str = "e6f4e3f6g5d6e7f5c5";
const WHITE_WINS: &str = "e6d6c5f4f3f6c4b4f5f2d7d8g5h5";

fn findings(input: impl AsRef<[u8]>) -> Vec<String> {
    let lines = feed("check - --game reversi --json", input).json();
    let (totals, found) = lines.split_last().unwrap();
    let found = found.iter().map(|found| {
        format!(
            "{} {} {}:{}",
            found["game"],
            found["code"].as_str().unwrap(),
            found["line"],
            found["column"]
        )
    });
    found.chain([format!("{} games", totals["games"])]).collect()
}

#[test]
fn transcripts_are_replayed_and_their_scores_checked() {
    let text = format!(
        "\u{feff}# ours\r\n{SHORTEST} 64-0\r\n{} 13-0\r\n{SHORTEST} 64-4\r\nf5f5\r\nf5 ?\r\nf5d6\r\n",
        SHORTEST.to_uppercase()
    );
    assert_eq!(
        findings(text),
        [
            "3 wrong-score 4:24",
            "4 illegal-move 5:3",
            "5 unreadable-move 6:4",
            "6 unfinished-game 7:5",
            "6 games"
        ]
    );
    assert!(
        feed("check - --game reversi", "f5a1")
            .out
            .contains("illegal move a1: it would turn no disc over")
    );
}

#[test]
fn a_result_may_name_only_the_winner() {
    let text = ["1-0", "0-1", "1/2-1/2"].map(|result| format!("{SHORTEST} {result}\n")).concat();
    assert_eq!(findings(text), ["2 result-mismatch 2:23", "3 wrong-score 3:27", "3 games"]);
    let tagged = format!("% a comment\n[Result \"0-1\"]\n{WHITE_WINS}\n");
    assert_eq!(findings(tagged), ["1 games"]);
}

#[test]
fn tagged_games_may_take_many_lines() {
    let game = |result| {
        format!(
            "[Black \"A\"]\n[Result \"{result}\"]\n1. E6 F4\n2. E3 F6\n3. G5 D6\n4. E7 F5\n5. C5\n\n"
        )
    };
    assert_eq!(findings(game("64-0") + &game("0-64")), ["2 wrong-score 15:6", "2 games"]);
}

#[test]
fn wthor_files_are_known_by_their_header() {
    let record = |score: u8, moves: &[u8]| {
        [&[0, 0, 0, 0, 0, 0, score, score], moves, &vec![0; 60 - moves.len()]].concat()
    };
    let moves = [65, 46, 35, 66, 57, 64, 75, 56, 53];
    let header = [20, 26, 1, 1, 4, 0, 0, 0, 0, 0, 0xe9, 0x07, 8, 0, 22, 0].to_vec();
    let file = [header, record(64, &moves), record(63, &moves), record(64, &[65, 99])].concat();
    assert_eq!(
        findings(&file),
        ["2 wrong-score 1:91", "3 illegal-move 1:162", "4 truncated 1:221", "4 games"]
    );
    assert_eq!(
        feed("check - --game reversi --json", &file[..84]).json()[1],
        json!({"games": 2, "faulty": 1, "warnings": 0})
    );
}
