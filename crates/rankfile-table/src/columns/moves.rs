//! The columns about a move.

use arrow_array::builder::StringBuilder;
use rankfile::chess::{Move, Role};
use rankfile_pgn::commands::{self, Score};

use super::Needs::{Comments, Moves};
use super::{Column, Ply, Row, games};
use crate::cells::Getter::{Float, Int32, Text};

pub(crate) const COLUMNS: &[Column] = &[
    games::NUMBER,
    Column::new(Moves, "ply", Int32(|row| Some(row.ply.number))),
    Column::new(Moves, "color", Text(color)),
    Column::new(Moves, "fen", Text(|row, cells| cells.append_value(row.ply.before.fen()))).varied(),
    Column::new(Moves, "uci", Text(|row, cells| cells.append_value(row.uci(row.ply.played)))),
    Column::new(
        Moves,
        "san",
        Text(|row, cells| cells.append_value(row.ply.before.san(row.ply.played))),
    ),
    Column::new(Moves, "piece", Text(|row, cells| role(row, cells, |ply| Some(ply.played.role()))))
        .on_request(),
    Column::new(Moves, "captured", Text(|row, cells| role(row, cells, captured))).on_request(),
    Column::new(Comments, "clock", Float(|row| commands::clock(&row.ply.comments))),
    Column::new(Comments, "elapsed", Float(|row| commands::elapsed(&row.ply.comments))),
    Column::new(Comments, "eval", Float(pawns)),
    Column::new(Comments, "mate", Int32(mate)),
    Column::new(Comments, "comment", Text(comment)).on_request(),
];

fn color(row: &Row<'_, '_>, cells: &mut StringBuilder) {
    cells.append_value(["white", "black"][row.ply.before.turn().index()]);
}

fn role(row: &Row<'_, '_>, cells: &mut StringBuilder, get: fn(&Ply) -> Option<Role>) {
    cells.append_option(get(row.ply).filter(|_| row.ply.played != Move::NULL).map(Role::name));
}

fn captured(ply: &Ply) -> Option<Role> {
    ply.before.captured(ply.played)
}

fn pawns(row: &Row<'_, '_>) -> Option<f64> {
    match commands::eval(&row.ply.comments)?.score() {
        Score::Centipawns(score) => Some(f64::from(score) / 100.0),
        Score::Mate(_) => None,
    }
}

fn mate(row: &Row<'_, '_>) -> Option<i32> {
    match commands::eval(&row.ply.comments)?.score() {
        Score::Mate(moves) => Some(moves),
        Score::Centipawns(_) => None,
    }
}

fn comment(row: &Row<'_, '_>, cells: &mut StringBuilder) {
    cells.append_option(Some(&row.ply.comments).filter(|text| !text.is_empty()));
}
