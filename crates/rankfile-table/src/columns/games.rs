//! The columns about a game.

use arrow_array::builder::StringBuilder;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Color, Move, Square};

use super::Needs::{Moves, Tags};
use super::tags::Known;
use super::{Column, Row};
use crate::cells::Getter::{Date, Float, Int32, Int64, Map, Text, Time};

/// A column that holds the tag of this name.
macro_rules! tag {
    ($column:literal, $tag:ident) => {
        Column::new(
            Tags,
            $column,
            Text(|row, cells| cells.append_option(row.tags.text(Known::$tag))),
        )
    };
}

pub(super) const NUMBER: Column =
    Column::new(Tags, "game", Int64(|row| row.origin.number_of(row.game).try_into().ok())).varied();

pub(crate) const COLUMNS: &[Column] = &[
    NUMBER,
    Column::new(Tags, "file", Text(|row, cells| cells.append_value(row.origin.name())))
        .on_request(),
    tag!("event", Event),
    tag!("site", Site).varied(),
    Column::new(Tags, "date", Date(|row| row.tags.days())),
    Column::new(Tags, "year", Int32(|row| row.tags.date().year().map(i32::from))),
    Column::new(Tags, "utc_time", Time(|row| row.tags.utc_time())).varied(),
    tag!("round", Round),
    tag!("white", White),
    tag!("black", Black),
    Column::new(Tags, "result", Text(|row, cells| cells.append_value(row.game.result().as_str()))),
    Column::new(Tags, "white_elo", Int32(|row| row.tags.rating(Color::White))),
    Column::new(Tags, "black_elo", Int32(|row| row.tags.rating(Color::Black))),
    Column::new(Tags, "white_rating_diff", Int32(|row| row.tags.integer(Known::WhiteRatingDiff))),
    Column::new(Tags, "black_rating_diff", Int32(|row| row.tags.integer(Known::BlackRatingDiff))),
    tag!("eco", Eco),
    tag!("opening", Opening),
    tag!("time_control", TimeControl),
    Column::new(Tags, "time_base", Float(|row| Some(row.tags.time_control()?.seconds))),
    Column::new(Tags, "time_increment", Float(|row| Some(row.tags.time_control()?.increment))),
    Column::new(Tags, "time_moves", Int32(|row| row.tags.time_control()?.moves)),
    tag!("termination", Termination),
    Column::new(Moves, "variant", Text(variant)),
    Column::new(Moves, "start_fen", Text(start_fen)),
    Column::new(Moves, "plies", Int32(|row| row.line.moves().len().try_into().ok())),
    Column::new(Moves, "uci", Text(uci)).varied(),
    Column::new(Moves, "san", Text(san)).varied().on_request(),
    Column::new(Moves, "fen", Text(|row, cells| cells.append_value(row.line.end().fen()))).varied(),
    Column::new(Moves, "ending", Text(ending)),
    Column::new(Tags, "tags", Map(|row, cells| row.tags.append_others(cells))),
];

fn variant(row: &Row<'_, '_>, cells: &mut StringBuilder) {
    match row.line.start().variant() {
        Variant::Chess if row.line.is_chess960() => cells.append_value("Chess960"),
        Variant::Chess => cells.append_value("Standard"),
        variant => cells.append_value(variant.to_string()),
    }
}

fn start_fen(row: &Row<'_, '_>, cells: &mut StringBuilder) {
    let start = row.line.start();
    cells.append_option((*start != VariantPosition::start(start.variant())).then(|| start.fen()));
}

fn uci(row: &Row<'_, '_>, cells: &mut StringBuilder) {
    let name = |square: Square| [b'a' + square.file() as u8, b'1' + square.rank() as u8];
    let mut text = Vec::with_capacity(6 * row.line.moves().len());
    for &played in row.line.moves() {
        // Most moves are two squares, and a copy of a fixed size is several times as fast.
        let is_rare =
            played.promotion().is_some() | played.castling_side().is_some() | played.is_drop();
        if is_rare || played == Move::NULL {
            text.extend(row.uci(played).bytes().chain([b' ']));
        } else {
            let ([a, b], [c, d]) = (name(played.from()), name(played.to()));
            text.extend_from_slice(&[a, b, c, d, b' ']);
        }
    }
    cells.append_option(str::from_utf8(text.trim_ascii_end()).ok());
}

fn san(row: &Row<'_, '_>, cells: &mut StringBuilder) {
    let mut text = String::with_capacity(6 * row.line.moves().len());
    for (before, played) in row.line.steps() {
        text.push_str(&before.san(played));
        text.push(' ');
    }
    cells.append_value(text.trim_ascii_end());
}

fn ending(row: &Row<'_, '_>, cells: &mut StringBuilder) {
    cells.append_option(row.line.outcome().map(|outcome| outcome.reason().to_string()));
}
