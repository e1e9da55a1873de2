//! Scores, lines and numbers, as they are printed.

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Score};
use serde_json::{Value, json};

/// Such as `+0.31` or `#-3`.
pub fn score_text(score: Option<Score>) -> String {
    match score {
        Some(Score::Centipawns(0)) => "0.00".into(),
        Some(Score::Centipawns(lead)) => format!("{:+.2}", f64::from(lead) / 100.0),
        Some(Score::Mate(moves)) => format!("#{moves}"),
        None => "?".into(),
    }
}

/// A line in SAN, perhaps with the numbers of its moves.
pub fn san(mut position: VariantPosition, moves: &[Move], is_numbered: bool) -> String {
    let mut words = Vec::new();
    for &played in moves {
        match position.turn() {
            Color::White if is_numbered => words.push(format!("{}.", position.fullmove_number())),
            _ if is_numbered && words.is_empty() => {
                words.push(format!("{}...", position.fullmove_number()))
            }
            _ => {}
        }
        words.push(position.san(played).into());
        position.play_unchecked(played);
    }
    words.join(" ")
}

/// A number with so many decimals, or null.
pub fn rounded(number: Option<f64>, decimals: i32) -> Value {
    let scale = 10_f64.powi(decimals);
    // Adding 0 turns -0 into 0.
    json!(number.map(|number| (number * scale).round() / scale + 0.0))
}
