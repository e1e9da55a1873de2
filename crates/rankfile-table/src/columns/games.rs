//! The columns about a game.

use arrow_array::builder::StringBuilder;
use rankfile::chess::Color;
use rankfile::chess::variant::{Variant, VariantPosition};

use super::Needs::{Moves, Tags};
use super::time_control::TimeControl;
use super::{Column, Row, tags};
use crate::cells::Getter::{Date, Float, Int32, Int64, Map, Text, Time};

/// A column that holds the tag of this name.
macro_rules! tag {
    ($column:literal, $tag:literal) => {
        Column::new(
            Tags,
            $column,
            Text(|row, cells| cells.append_option(tags::known(row.game, $tag))),
        )
    };
}

pub(super) const NUMBER: Column =
    Column::new(Tags, "game", Int64(|row| row.origin.number_of(row.game).try_into().ok())).varied();

pub(crate) const COLUMNS: &[Column] = &[
    NUMBER,
    Column::new(Tags, "file", Text(|row, cells| cells.append_value(row.origin.name())))
        .on_request(),
    tag!("event", "Event"),
    tag!("site", "Site"),
    Column::new(Tags, "date", Date(|row| tags::days(row.game.date()))),
    Column::new(Tags, "year", Int32(|row| row.game.date().year().map(i32::from))),
    Column::new(Tags, "utc_time", Time(|row| tags::utc_time(row.game))).varied(),
    tag!("round", "Round"),
    tag!("white", "White"),
    tag!("black", "Black"),
    Column::new(Tags, "result", Text(|row, cells| cells.append_value(row.game.result().as_str()))),
    Column::new(Tags, "white_elo", Int32(|row| tags::rating(row.game, Color::White))),
    Column::new(Tags, "black_elo", Int32(|row| tags::rating(row.game, Color::Black))),
    Column::new(Tags, "white_rating_diff", Int32(|row| tags::rating_diff(row.game, Color::White))),
    Column::new(Tags, "black_rating_diff", Int32(|row| tags::rating_diff(row.game, Color::Black))),
    tag!("eco", "ECO"),
    tag!("opening", "Opening"),
    tag!("time_control", "TimeControl"),
    Column::new(Tags, "time_base", Float(|row| Some(time_control(row)?.seconds))),
    Column::new(Tags, "time_increment", Float(|row| Some(time_control(row)?.increment))),
    Column::new(Tags, "time_moves", Int32(|row| time_control(row)?.moves)),
    tag!("termination", "Termination"),
    Column::new(Moves, "variant", Text(variant)),
    Column::new(Moves, "start_fen", Text(start_fen)),
    Column::new(Moves, "plies", Int32(|row| row.line.moves().len().try_into().ok())),
    Column::new(Moves, "uci", Text(|row, cells| words(row.line.uci(), cells))).varied(),
    Column::new(Moves, "san", Text(san)).varied().on_request(),
    Column::new(Moves, "fen", Text(|row, cells| cells.append_value(row.line.end().fen()))).varied(),
    Column::new(Moves, "ending", Text(ending)),
    Column::new(Tags, "tags", Map(|row, cells| tags::append_others(row.game, cells))),
];

fn time_control(row: &Row<'_>) -> Option<TimeControl> {
    TimeControl::parse(&row.game.tag("TimeControl")?)
}

fn variant(row: &Row<'_>, cells: &mut StringBuilder) {
    match row.line.start().variant() {
        Variant::Chess if row.line.is_chess960() => cells.append_value("Chess960"),
        variant => cells.append_value(variant.to_string()),
    }
}

fn start_fen(row: &Row<'_>, cells: &mut StringBuilder) {
    let start = row.line.start();
    cells.append_option((*start != VariantPosition::start(start.variant())).then(|| start.fen()));
}

fn san(row: &Row<'_>, cells: &mut StringBuilder) {
    words(row.line.steps().map(|(before, played)| before.san(played)), cells);
}

fn ending(row: &Row<'_>, cells: &mut StringBuilder) {
    cells.append_option(row.line.outcome().map(|outcome| outcome.reason().to_string()));
}

fn words(words: impl Iterator<Item = impl AsRef<str>>, cells: &mut StringBuilder) {
    let mut text = String::with_capacity(1024);
    for word in words {
        text.push_str(word.as_ref());
        text.push(' ');
    }
    cells.append_value(text.trim_ascii_end());
}
