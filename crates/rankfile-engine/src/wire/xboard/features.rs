//! What an XBoard engine says that it can do.

use crate::wire::Settings;
use crate::wire::desk::Desk;
use crate::{EngineOption, Error, OptionKind, Result, Value};

/// These are no options of the engine's. They are said with each `new`.
pub(super) const OF_THE_GAME: [&str; 5] =
    ["random", "computer", "name", "engine_rating", "opponent_rating"];

pub(super) fn flag(settings: &Settings, name: &str) -> Option<bool> {
    settings.features.get(name).map(|value| *value != Value::Number(0))
}

/// The items of a feature such as `variants`.
pub(super) fn list(settings: &Settings, name: &str) -> Vec<String> {
    let text = settings.features.get(name).map(Value::to_string).unwrap_or_default();
    text.split(',').map(|item| item.trim().to_owned()).filter(|item| !item.is_empty()).collect()
}

pub(super) fn declare_game_options(settings: &mut Settings) {
    for name in OF_THE_GAME {
        settings.declare(match name {
            "random" | "computer" => EngineOption::new(name, OptionKind::Check, false),
            "name" => EngineOption::new(name, OptionKind::String, ""),
            _ => EngineOption::new(name, OptionKind::Spin, 0),
        });
    }
}

/// Reads what follows `feature`.
pub(super) fn read(settings: &mut Settings, mut text: &str) {
    while let Some((name, rest)) = text.split_once('=') {
        let (value, rest) = match rest.strip_prefix('"') {
            Some(quoted) => {
                let is_end = |&at: &usize| !quoted[..at].ends_with('\\') || at + 1 == quoted.len();
                let end = quoted.match_indices('"').map(|(at, _)| at).find(is_end);
                end.map_or((quoted, ""), |end| (&quoted[..end], &quoted[end + 1..]))
            }
            None => rest.split_once(' ').unwrap_or((rest, "")),
        };
        let value = &*value.replace("\\\"", "\"");
        match name.trim() {
            "option" => option(value).into_iter().for_each(|option| settings.declare(option)),
            name => settings.features.set(name, value.parse().map_or(value.into(), Value::Number)),
        }
        text = rest;
    }
}

/// Reads an option such as `Contempt -spin 0 -100 100`, unless it is badly declared.
fn option(text: &str) -> Option<EngineOption> {
    let (name, kind, rest) = text.match_indices(" -").find_map(|(at, _)| {
        let (kind, rest) = text[at + 2..].split_once(' ').unwrap_or((&text[at + 2..], ""));
        let kind = OptionKind::named(if kind == "slider" { "spin" } else { kind })?;
        Some((text[..at].trim(), kind, rest.trim()))
    })?;
    let mut option = EngineOption::new(name, kind, Value::None);
    match kind {
        OptionKind::Check => option.default = option.fit(&rest.into()).ok()?,
        OptionKind::Spin => {
            let mut numbers = rest.split_whitespace().map(|word| word.parse::<i64>().ok());
            option.default = numbers.next()??.into();
            (option.min, option.max) = (Some(numbers.next()??), Some(numbers.next()??));
        }
        OptionKind::Combo => {
            for choice in rest.split("///").map(str::trim) {
                if let Some(chosen) = choice.strip_prefix('*') {
                    option.default = chosen.into();
                }
                option.choices.push(choice.trim_start_matches('*').into());
            }
        }
        _ if kind.is_button() => {}
        _ => option.default = rest.into(),
    }
    Some(option)
}

/// Answers the features, once all have come.
pub(super) fn negotiate(desk: &mut Desk) -> Result<()> {
    if flag(&desk.settings, "ping") != Some(true) {
        return Err(Error::unsupported("ping, without which its answers cannot be told apart"));
    }
    for (name, refused) in [("reuse", false), ("sigterm", false), ("san", true)] {
        if flag(&desk.settings, name) == Some(refused) {
            desk.say(format_args!("rejected {name}"));
        }
    }
    if let Some(name) = desk.settings.features.get("myname").map(Value::to_string) {
        desk.settings.id.set("name", name.into());
    }
    for (feature, name, default) in [("memory", "memory", 16), ("smp", "cores", 1)] {
        if flag(&desk.settings, feature) == Some(true) {
            let option = EngineOption::new(name, OptionKind::Spin, default);
            desk.settings.declare(EngineOption { min: Some(1), ..option });
            desk.say(format_args!("accepted {feature}"));
        }
    }
    let tablebases = list(&desk.settings, "egt");
    for kind in &tablebases {
        let name = format!("egtpath {kind}");
        desk.settings.declare(EngineOption::new(&name, OptionKind::Path, Value::None));
    }
    if !tablebases.is_empty() {
        desk.say("accepted egt");
    }
    Ok(())
}

/// Tells the engine of changed options, and returns whether one of them needs a new game.
pub(super) fn set(desk: &mut Desk, changes: Vec<(String, Value)>) -> bool {
    let mut needs_new_game = false;
    for (name, value) in changes {
        match value {
            _ if OF_THE_GAME.contains(&name.as_str()) => needs_new_game = true,
            _ if matches!(name.as_str(), "memory" | "cores") || name.starts_with("egtpath ") => {
                desk.say(format_args!("{name} {value}"));
            }
            Value::None => desk.say(format_args!("option {name}")),
            Value::Bool(is_on) => desk.say(format_args!("option {name}={}", u8::from(is_on))),
            _ => desk.say(format_args!("option {name}={value}")),
        }
    }
    needs_new_game
}
