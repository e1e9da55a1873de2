//! Tags as values of real types, and the tags that no column holds.

use std::borrow::Cow;

use arrow_array::types::Date32Type;
use chrono::{NaiveDate, NaiveTime};
use rankfile::chess::Color;
use rankfile_pgn::{Date, Game, GameResult};

use crate::cells::TextMap;

/// A tag's value, unless it only says that nothing is known.
pub(super) fn known<'a>(game: &Game<'a>, name: &str) -> Option<Cow<'a, str>> {
    game.tag(name).filter(|value| !is_placeholder(value))
}

fn is_placeholder(value: &str) -> bool {
    matches!(value.trim(), "" | "-" | "?" | "??" | "???" | "????.??.??" | "??:??:??")
}

fn calendar_date(date: Date) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(date.year()?.into(), date.month()?.into(), date.day()?.into())
}

pub(super) fn days(date: Date) -> Option<i32> {
    calendar_date(date).map(Date32Type::from_naive_date)
}

pub(super) fn utc_time(game: &Game<'_>) -> Option<i64> {
    let time = game.tag("UTCTime")?;
    let mut parts = time.trim().split(':').map(|part| part.parse().ok());
    let time = NaiveTime::from_hms_opt(parts.next()??, parts.next()??, parts.next()??)?;
    let date = calendar_date(Date::parse(&game.tag("UTCDate")?)?)?;
    parts.next().is_none().then(|| date.and_time(time).and_utc().timestamp_millis())
}

pub(super) fn rating(game: &Game<'_>, player: Color) -> Option<i32> {
    game.rating(player)?.try_into().ok()
}

pub(super) fn rating_diff(game: &Game<'_>, player: Color) -> Option<i32> {
    game.tag(["WhiteRatingDiff", "BlackRatingDiff"][player.index()])?.trim().parse().ok()
}

/// Whether a column holds all of a tag's value.
type Holds = fn(&Game<'_>, &str) -> bool;

/// Each tag that has a column.
const HELD: [(&str, Holds); 20] = [
    ("Event", |_, _| true),
    ("Site", |_, _| true),
    ("Date", |_, value| Date::parse(value).is_some_and(|date| date.day().is_some())),
    ("Round", |_, _| true),
    ("White", |_, _| true),
    ("Black", |_, _| true),
    ("Result", |_, value| GameResult::parse(value).is_some()),
    ("UTCDate", |game, _| utc_time(game).is_some()),
    ("UTCTime", |game, _| utc_time(game).is_some()),
    ("WhiteElo", |game, value| rating(game, Color::White).is_some() || value == "0"),
    ("BlackElo", |game, value| rating(game, Color::Black).is_some() || value == "0"),
    ("WhiteRatingDiff", |game, _| rating_diff(game, Color::White).is_some()),
    ("BlackRatingDiff", |game, _| rating_diff(game, Color::Black).is_some()),
    ("ECO", |_, _| true),
    ("Opening", |_, _| true),
    ("TimeControl", |_, _| true),
    ("Termination", |_, _| true),
    ("Variant", |_, _| true),
    ("FEN", |_, _| true),
    ("SetUp", |_, _| true),
];

/// Appends the tags that have no column, or a value that their column cannot hold.
pub(super) fn append_others(game: &Game<'_>, cells: &mut TextMap) {
    // A column takes the first tag of its name, so a second in another case is one of the others.
    let mut is_taken = [false; HELD.len()];
    for tag in game.tags().filter(|tag| !tag.is_repeat()) {
        let (name, value) = (tag.raw_name(), tag.value());
        let column = HELD.iter().position(|(held, _)| held.as_bytes().eq_ignore_ascii_case(name));
        let is_held = column.is_some_and(|index| {
            !std::mem::replace(&mut is_taken[index], true)
                && (HELD[index].1(game, &value) || is_placeholder(&value))
        });
        if !is_held {
            cells.keys().append_value(tag.name());
            cells.values().append_value(value);
        }
    }
}
