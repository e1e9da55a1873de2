//! The model-labelled cases of `cases/rules.jsonl`.

use rankfile::chess::{History, Position};
use serde_json::{Value, json};

use crate::support::sorted;

fn play(case: &Value) -> Result<History, Box<dyn std::error::Error>> {
    let mut game = History::new(case["fen"].as_str().unwrap().parse::<Position>()?);
    for uci in case["moves"].as_array().into_iter().flatten() {
        game.play(game.position().parse_uci(uci.as_str().unwrap())?)?;
    }
    Ok(game)
}

/// Our words for a fault that a case names.
fn wording(fault: &str) -> &str {
    match fault {
        "pawn on first or last rank" => "is on the first or last rank",
        "en passant square on wrong rank" => "is on the wrong rank",
        same => same,
    }
}

#[test]
fn every_case_holds() {
    for line in include_str!("../cases/rules.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let name = case["name"].as_str().unwrap();
        if let Some(fault) = case["error"].as_str() {
            let error = play(&case).expect_err(name).to_string();
            assert!(error.contains(wording(fault)), "{name}: {error}");
            continue;
        }
        let game = play(&case).expect(name);
        let (position, moves) = (game.position(), game.position().legal_moves());
        let is_chess960 = name.starts_with("chess960");
        let found = json!({
            "legal_uci": sorted(moves.iter().map(|m| if is_chess960 { m.uci_chess960() } else { m.uci() })),
            "legal_san": sorted(moves.iter().map(|&m| position.san(m))),
            "fen_after": position.to_string(),
            "outcome": game.outcome().map_or("none".into(), |outcome| outcome.reason().to_string()),
            "claimable": sorted(game.claimable_draws()),
        });
        for (key, expected) in case.as_object().unwrap() {
            if !["name", "about", "fen", "moves"].contains(&key.as_str()) {
                assert_eq!(&found[key], expected, "{name}: {key}");
            }
        }
    }
}
