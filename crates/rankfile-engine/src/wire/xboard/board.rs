//! An XBoard engine keeps a board and a time control, and is told only what changes.

use std::time::Duration;

use super::features::{flag, list};
use crate::wire::desk::Desk;
use crate::wire::{Opponent, Request, Root, Settings};
use crate::{Error, Limit, Result, Value};

/// The name of the rules, unless they are those that `new` gives.
fn variant_of(root: &Root) -> Option<&str> {
    if root.is_chess() { root.is_chess960.then_some("fischerandom") } else { Some(&root.variant) }
}

pub(super) fn check_root(settings: &Settings, root: &Root) -> Result<()> {
    match variant_of(root) {
        Some(name) if !list(settings, "variants").iter().any(|known| known == name) => {
            Err(Error::unsupported(format_args!("the variant {name}")))
        }
        _ if !root.is_usual_start() && flag(settings, "setboard") != Some(true) => {
            Err(Error::unsupported("setboard, so its games must begin at the usual start"))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_search(settings: &Settings, request: &Request) -> Result<()> {
    let limit = request.limit.unwrap_or_default();
    let has_clocks = limit.clocks != [None; 2];
    let lacks = |feature| flag(settings, feature) == Some(false);
    let missing = match (request.is_analysis, limit.nodes) {
        _ if request.lines > 1 => "several lines at once",
        (true, _) if lacks("analyze") => "analysis",
        (true, _) if has_clocks => "clocks in an analysis",
        (true, _) if request.moves.is_some() && flag(settings, "exclude") != Some(true) => {
            "a choice of moves"
        }
        (false, _) if request.moves.is_some() => "a choice of moves when it plays",
        (false, Some(_)) if lacks("nps") => "a limit on nodes",
        (false, Some(_)) if has_clocks || limit.time.is_some() => "limits on both nodes and time",
        _ => return check_root(settings, &request.root),
    };
    Err(Error::unsupported(missing))
}

/// The options that stand for an opponent.
pub(super) fn opponent_options(opponent: &Opponent) -> Vec<(String, Value)> {
    let name = [opponent.title.as_deref(), opponent.name.as_deref()].map(Option::unwrap_or_default);
    vec![
        ("name".into(), name.join(" ").trim().into()),
        ("opponent_rating".into(), opponent.rating.unwrap_or(0).into()),
        ("computer".into(), opponent.is_engine.into()),
    ]
}

/// Brings the engine's board from `known` to `root`, and leaves it in force mode.
pub(super) fn set_up(desk: &mut Desk, known: Option<&Root>, root: &Root) {
    let same_start = |known: &&Root| {
        (&known.variant, known.is_chess960, &known.fen)
            == (&root.variant, root.is_chess960, &root.fen)
    };
    let old: Vec<_> = match known.filter(same_start) {
        Some(known) => {
            desk.say("force");
            known.moves.split_whitespace().collect()
        }
        None => {
            start_game(desk, root);
            Vec::new()
        }
    };
    let shared =
        root.moves.split_whitespace().zip(&old).take_while(|(new, old)| new == *old).count();
    for taken_back in old[shared..].chunks(2) {
        desk.say(if taken_back.len() == 2 { "remove" } else { "undo" });
    }
    let prefix = if flag(&desk.settings, "usermove") == Some(true) { "usermove " } else { "" };
    for played in root.moves.split_whitespace().skip(shared) {
        desk.say(format_args!("{prefix}{played}"));
    }
}

fn start_game(desk: &mut Desk, root: &Root) {
    let [random, computer, name, own, other] = super::features::OF_THE_GAME
        .map(|name| desk.settings.current.get(name).map(Value::to_string).unwrap_or_default());
    desk.say("new");
    if let Some(variant) = variant_of(root) {
        desk.say(format_args!("variant {variant}"));
    }
    if random == "true" {
        desk.say("random");
    }
    if !name.is_empty() && flag(&desk.settings, "name") != Some(false) {
        desk.say(format_args!("name {name}"));
    }
    if own != "0" || other != "0" {
        desk.say(format_args!("rating {own} {other}"));
    }
    if computer == "true" {
        desk.say("computer");
    }
    desk.say("force");
    if !root.is_usual_start() {
        desk.say(format_args!("setboard {}", root.fen));
    }
}

/// Says the limits of a move. Without `is_new_control` the engine knows the time control.
pub(super) fn set_limit(desk: &mut Desk, request: &Request, is_new_control: bool) {
    let (limit, turn): (Limit, _) = (request.limit.unwrap_or_default(), request.root.turn);
    let (own, other) = (limit.clocks[turn.index()], limit.clocks[(!turn).index()]);
    if is_new_control {
        let increment = limit.increments[turn.index()];
        if limit.moves_to_go.is_some() || increment.is_some_and(|gain| !gain.is_zero()) {
            let (moves, base) = (limit.moves_to_go.unwrap_or(0), own.unwrap_or_default().as_secs());
            let gain = increment.unwrap_or_default().as_secs_f64();
            desk.say(format_args!("level {moves} {}:{:02} {gain}", base / 60, base % 60));
        }
        if let Some(time) = limit.time {
            desk.say(format_args!("st {}", time.as_secs_f64().max(0.01)));
        }
    }
    if let Some(nodes) = limit.nodes {
        // At one node a second, the seconds are nodes.
        desk.say("nps 1");
        desk.say(format_args!("st {nodes}"));
    }
    if let Some(depth) = limit.depth {
        desk.say(format_args!("sd {depth}"));
    }
    let centiseconds = |time: Duration| ((time.as_secs_f64() * 100.0).round() as u64).max(1);
    for (name, clock) in [("time", own), ("otim", other)] {
        if let Some(left) = clock {
            desk.say(format_args!("{name} {}", centiseconds(left)));
        }
    }
}
