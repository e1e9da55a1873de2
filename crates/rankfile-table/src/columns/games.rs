//! The columns about a game. Each appends one cell.

use arrow_array::types::UInt64Type;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Color, Setup};

use super::Needs::{Line, Opening, Tags};
use super::tags::Known;
use super::{Column, Source};
use crate::cells::Filler::{Date, Float, Int32, Int64, Map, Text, Time, UInt64, UtcTime};
use crate::cells::{Numbers, Texts, Word};

/// A column that holds the tag of this name.
macro_rules! tag {
    ($column:literal, $tag:ident) => {
        Column::new(Tags, $column, Text(|of, cells| cells.push_option(of.tags.text(Known::$tag))))
    };
}

/// A column of numbers that are worked out from the tags.
macro_rules! number {
    ($column:literal, $kind:ident, |$tags:ident| $value:expr) => {
        Column::new(Tags, $column, $kind(|&Source { tags: $tags, .. }, cells| cells.push($value)))
    };
}

pub(crate) static COLUMNS: &[Column] = &[
    Column::new(Tags, "game", Int64(|of, cells| cells.push(Some(of.number())))).varied(),
    Column::new(Tags, "file", Text(|of, cells| cells.push(of.origin.name()))).on_request(),
    tag!("event", Event),
    tag!("site", Site).varied(),
    number!("date", Date, |tags| tags.days()),
    number!("year", Int32, |tags| tags.date().year().map(i32::from)),
    number!("utc_time", Time, |tags| tags.utc_time()).varied(),
    number!("utc_timestamp", UtcTime, |tags| tags.utc_time()).varied().on_request(),
    tag!("round", Round),
    tag!("white", White),
    tag!("black", Black),
    Column::new(Tags, "result", Text(|of, cells| cells.push(of.game.result().as_str()))),
    number!("white_elo", Int32, |tags| tags.rating(Color::White)),
    number!("black_elo", Int32, |tags| tags.rating(Color::Black)),
    number!("white_rating_diff", Int32, |tags| tags.integer(Known::WhiteRatingDiff)),
    number!("black_rating_diff", Int32, |tags| tags.integer(Known::BlackRatingDiff)),
    tag!("eco", Eco),
    tag!("opening", Opening),
    Column::new(
        Opening,
        "opening_eco",
        Text(|of, cells| cells.push_option(of.opening.map(|it| it.0))),
    )
    .on_request(),
    Column::new(
        Opening,
        "opening_name",
        Text(|of, cells| cells.push_option(of.opening.map(|it| it.1))),
    )
    .on_request(),
    tag!("time_control", TimeControl),
    number!("time_base", Float, |tags| tags.time_control().map(|it| it.seconds)),
    number!("time_increment", Float, |tags| tags.time_control().map(|it| it.increment)),
    number!("time_moves", Int32, |tags| tags.time_control().and_then(|it| it.moves)),
    tag!("termination", Termination),
    Column::new(Line, "variant", Text(variant)),
    Column::new(Line, "start_fen", Text(start_fen)),
    Column::new(
        Line,
        "plies",
        Int32(|of, cells| cells.push(of.line.moves().len().try_into().ok())),
    ),
    Column::new(Line, "uci", Text(uci)).varied(),
    Column::new(Line, "san", Text(san)).varied().on_request(),
    Column::new(Line, "fen", Text(|of, cells| cells.push(of.line.last_fen()))).varied(),
    Column::new(Line, "polyglot_key", UInt64(polyglot_key)).varied().on_request(),
    Column::new(Line, "ending", Text(ending)),
    Column::new(Tags, "tags", Map(|of, cells| of.tags.append_others(cells))),
];

fn variant(of: &Source<'_, '_>, cells: &mut Texts) {
    match of.line.start().variant() {
        Variant::Chess if of.line.is_chess960() => cells.push("chess960"),
        variant => cells.push(variant.name()),
    }
}

fn start_fen(of: &Source<'_, '_>, cells: &mut Texts) {
    let start = of.line.start();
    let fen = (*start != VariantPosition::start(start.variant())).then(|| start.fen());
    cells.push_option(of.line.diagram().map(Setup::fen).or(fen));
}

fn uci(of: &Source<'_, '_>, cells: &mut Texts) {
    let (moves, is_chess960) = (of.line.moves(), of.line.is_chess960());
    cells.push_joined(moves.len(), moves.iter().map(|&played| super::uci(played, is_chess960)));
}

fn san(of: &Source<'_, '_>, cells: &mut Texts) {
    let words = of.line.steps().map(|(before, played)| Word::new(before.san(played).as_bytes()));
    cells.push_joined(of.line.moves().len(), words);
}

fn polyglot_key(of: &Source<'_, '_>, cells: &mut Numbers<UInt64Type>) {
    cells.push(of.line.diagram().is_none().then(|| of.line.end().polyglot_key()));
}

fn ending(of: &Source<'_, '_>, cells: &mut Texts) {
    cells.push_option(of.line.outcome().map(|outcome| outcome.reason().to_string()));
}
