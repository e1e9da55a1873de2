//! What `rankfile/games` asks. Every reply is JSON.

mod boards;
mod json;
mod pgn;
mod play;
mod slots;

use rankfile::any::{AnyGame, GameName};
use rankfile::fairy::Definitions;
use serde_json::Value;

use crate::exchange::{Arguments, Fault, answer};

fn answer_json(mut work: impl FnMut(&mut Arguments<'_>) -> Result<Value, Fault>) -> i32 {
    answer(&mut |arguments, reply| Ok(serde_json::to_writer(reply, &work(arguments)?)?))
}

fn read_definitions(text: &str) -> Result<Definitions, Fault> {
    Ok(Definitions::parse(text).map_err(|error| format!("bad definitions: {error}"))?)
}

/// The game of this name from `position`, or from its usual start if that is empty.
fn start_game(name: &str, position: &str, definitions: &str) -> Result<AnyGame, Fault> {
    let own = read_definitions(definitions)?;
    let rules = if own.defines(name) {
        GameName::of_fairy(&own.game(name).map_err(|error| format!("bad definitions: {error}"))?)
    } else {
        name.parse().map_err(|error| format!("unknown game {name:?}: {error}"))?
    };
    Ok(if position.is_empty() { rules.start() } else { rules.read_line(position)? })
}
