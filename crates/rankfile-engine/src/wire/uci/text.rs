//! UCI's longer lines.

use std::fmt;
use std::time::Duration;

use crate::wire::report::Words;
use crate::wire::{Opponent, Request, Root};
use crate::{EngineOption, OptionKind, Value};

pub(super) struct Position<'a>(pub(super) &'a Root);

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_usual_start() {
            f.write_str("position startpos")?;
        } else {
            write!(f, "position fen {}", self.0.fen)?;
        }
        if self.0.moves.is_empty() { Ok(()) } else { write!(f, " moves {}", self.0.moves) }
    }
}

pub(super) struct Go<'a> {
    pub(super) request: &'a Request,
    pub(super) ponders: bool,
}

impl fmt::Display for Go<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ponders { "go ponder" } else { "go" })?;
        let limit = self.request.limit.unwrap_or_default();
        let millis = |time: Duration| (time.as_secs_f64() * 1000.0).round() as u64;
        // To many engines, a time of 0 is no limit at all.
        let positive = |time| millis(time).max(1);
        let fields = [
            ("wtime", limit.clocks[0].map(positive)),
            ("btime", limit.clocks[1].map(positive)),
            ("winc", limit.increments[0].map(millis)),
            ("binc", limit.increments[1].map(millis)),
            ("movestogo", limit.moves_to_go.map(u64::from)),
            ("depth", limit.depth.map(u64::from)),
            ("nodes", limit.nodes),
            ("mate", limit.mate.map(u64::from)),
            ("movetime", limit.time.map(positive)),
        ];
        for (name, value) in fields {
            value.map_or(Ok(()), |value| write!(f, " {name} {value}"))?;
        }
        if self.request.limit.is_none() {
            f.write_str(" infinite")?;
        }
        match self.request.moves.as_deref() {
            None => Ok(()),
            // With no move named, an engine would search them all.
            Some([]) => f.write_str(" searchmoves 0000"),
            Some(moves) => write!(f, " searchmoves {}", moves.join(" ")),
        }
    }
}

/// The value of `UCI_Opponent`.
pub(super) fn opponent(opponent: &Opponent) -> Option<String> {
    let name = opponent.name.as_deref().filter(|name| !name.is_empty())?;
    let title = opponent.title.as_deref().filter(|title| !title.is_empty()).unwrap_or("none");
    let rating = opponent.rating.map_or("none".into(), |rating| rating.to_string());
    Some(format!(
        "{title} {rating} {} {name}",
        if opponent.is_engine { "computer" } else { "human" }
    ))
}

/// Reads what follows `option`, unless it is badly declared.
pub(super) fn option(text: &str) -> Option<EngineOption> {
    let fields = fields(text);
    let field = |name| fields.iter().find(|(key, _)| *key == name).map(|&(_, value)| value);
    let bound = |name| field(name).map(str::parse::<i64>).transpose().ok();
    let kind = OptionKind::named(field("type")?)?;
    let mut option = EngineOption::new(field("name")?, kind, Value::None);
    (option.min, option.max) = (bound("min")?, bound("max")?);
    let choices = fields.iter().filter(|(key, _)| *key == "var");
    option.choices = choices.map(|&(_, choice)| choice.into()).collect();
    let default = field("default").unwrap_or_default();
    option.default = match kind {
        OptionKind::Check => option.fit(&default.into()).ok()?,
        OptionKind::Spin => Value::Number(default.parse().ok()?),
        _ if kind.is_button() => Value::None,
        _ => default.into(),
    };
    let is_backwards = option.min.zip(option.max).is_some_and(|(min, max)| min > max);
    (!is_backwards).then_some(option)
}

/// Each keyword with the text after it, whose own spaces are kept.
fn fields(text: &str) -> Vec<(&str, &str)> {
    let (mut fields, mut words) = (Vec::<(&str, &str)>::new(), Words(text));
    let mut start = 0;
    while let Some(word) = words.next() {
        let end = text.len() - words.0.len();
        let is_keyword = match fields.last() {
            // A name may hold other keywords, as in `Use max depth`, and so may a text.
            Some(("name", _)) => word == "type",
            Some(("default", _)) if fields.contains(&("type", "string")) => false,
            _ => matches!(word, "name" | "type" | "default" | "min" | "max" | "var"),
        };
        if is_keyword {
            fields.push((word, ""));
            start = end;
        } else if let Some((_, value)) = fields.last_mut() {
            *value = text[start..end].trim_ascii();
        }
    }
    fields
}
