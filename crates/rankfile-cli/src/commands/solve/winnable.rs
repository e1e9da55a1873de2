//! `solve --winnable`: who can still mate.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail};
use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Position, Winnability};
use serde_json::json;

use super::search_within;
use crate::Soundness;
use crate::input::positions::PositionArgs;
use crate::output::Output;

const USUAL_TIME: Duration = Duration::from_secs(10);

pub fn run(positions: &PositionArgs, time: Option<Duration>, as_json: bool) -> Result<Soundness> {
    let mut out = Output::stdout();
    let soundness = positions.for_each_chess(&mut out, |input, out| {
        let VariantPosition::Chess(position) = *input.history.position() else {
            bail!("--winnable is for chess and Chess960");
        };
        let answers = search_within(time.or(Some(USUAL_TIME)), |search| position.winnability(search));
        if as_json {
            let uci = |played: &Move| String::from(if input.is_chess960 { played.uci_chess960() } else { played.uci() });
            let [(white, white_line), (black, black_line)] = answers.map(|answer| match answer {
                Winnability::Winnable(line) => (Some(true), Some(line.iter().map(uci).collect::<Vec<_>>().join(" "))),
                Winnability::Unwinnable => (Some(false), None),
                Winnability::Unknown => (None, None),
            });
            let position = position.to_string();
            writeln!(out, "{}", json!({"white": white, "black": black, "white_line": white_line, "black_line": black_line, "position": position}))?;
        } else {
            writeln!(out, "{}", sentences(&position, &answers))?;
        }
        Ok(out.flush()?)
    })?;
    out.finish()?;
    Ok(soundness)
}

fn sentences(position: &Position, answers: &[Winnability; 2]) -> String {
    if answers.iter().all(|answer| *answer == Winnability::Unwinnable) {
        return "Neither side can mate: the position is dead.".into();
    }
    let sentence = |color: Color| {
        let side = ["White", "Black"][color.index()];
        match &answers[color.index()] {
            Winnability::Winnable(line) if line.is_empty() => format!("{side} has mated."),
            Winnability::Winnable(line) => {
                let names = line.iter().scan(*position, |position, &played| {
                    let san = String::from(position.san(played));
                    position.play_unchecked(played);
                    Some(san)
                });
                format!("{side} can mate: {}", names.collect::<Vec<_>>().join(" "))
            }
            Winnability::Unwinnable => format!("{side} cannot mate."),
            Winnability::Unknown => {
                format!("Whether {side} can mate was not found out; --time gives it longer.")
            }
        }
    };
    Color::ALL.map(sentence).join("\n")
}
