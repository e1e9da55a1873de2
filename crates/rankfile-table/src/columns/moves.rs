//! The columns about a move. Each appends a cell for every move that it is given.

use arrow_array::ArrowPrimitiveType;
use rankfile::chess::{Move, Role};
use rankfile_pgn::commands::{self, Score};

use super::Needs::{Comments, Plies, Positions, San};
use super::{Column, Source};
use crate::cells::Filler::{Float, Int32, Int64, Text};
use crate::cells::{Numbers, Texts, Word};

pub(crate) const COLUMNS: &[Column] = &[
    Column::new(
        Plies,
        "game",
        Int64(|of, cells| cells.extend(of.plies.iter().map(|_| of.number()))),
    )
    .varied(),
    Column::new(Plies, "ply", Int32(|of, cells| cells.extend(of.plies.iter().map(|it| it.number)))),
    Column::new(Plies, "color", Text(color)),
    Column::new(Positions, "fen", Text(fen)).varied(),
    Column::new(Plies, "uci", Text(uci)),
    Column::new(San, "san", Text(|of, cells| cells.push_each(of.plies.iter().map(|it| it.san)))),
    Column::new(Plies, "piece", Text(piece)).on_request(),
    Column::new(Positions, "captured", Text(captured)).on_request(),
    Column::new(Comments, "clock", Float(|of, cells| command(of, cells, "%clk", commands::clock))),
    Column::new(
        Comments,
        "elapsed",
        Float(|of, cells| command(of, cells, "%emt", commands::elapsed)),
    ),
    Column::new(Comments, "eval", Float(|of, cells| command(of, cells, "%eval", pawns))),
    Column::new(Comments, "mate", Int32(|of, cells| command(of, cells, "#", mate))),
    Column::new(Comments, "comment", Text(comment)).on_request(),
];

fn color(of: &Source<'_, '_>, cells: &mut Texts) {
    let names = [b"white", b"black"].map(|name| Word::new(name));
    cells.push_each(of.plies.iter().map(|ply| names[ply.mover.index()]));
}

fn fen(of: &Source<'_, '_>, cells: &mut Texts) {
    of.positions[..of.plies.len()].iter().for_each(|before| cells.push(before.fen().as_str()));
}

fn uci(of: &Source<'_, '_>, cells: &mut Texts) {
    cells.push_each(of.plies.iter().map(|ply| super::uci(ply.played, ply.is_chess960)));
}

fn piece(of: &Source<'_, '_>, cells: &mut Texts) {
    for ply in of.plies {
        cells.push_option((ply.played != Move::NULL).then(|| ply.played.role().name()));
    }
}

fn captured(of: &Source<'_, '_>, cells: &mut Texts) {
    for (ply, before) in of.plies.iter().zip(of.positions) {
        let role = before.captured(ply.played).filter(|_| ply.played != Move::NULL);
        cells.push_option(role.map(Role::name));
    }
}

/// `read` finds nothing in a comment that lacks `sign`, and most games lack it altogether.
#[inline]
fn command<T: ArrowPrimitiveType>(
    of: &Source<'_, '_>,
    cells: &mut Numbers<T>,
    sign: &str,
    read: impl Fn(&str) -> Option<T::Native>,
) {
    if of.comments.contains(sign) {
        of.plies.iter().for_each(|ply| cells.push(read(&of.comments[ply.comments.clone()])));
    } else {
        cells.push_nulls(of.plies.len());
    }
}

fn pawns(comment: &str) -> Option<f64> {
    match commands::eval(comment)?.score() {
        Score::Centipawns(score) => Some(f64::from(score) / 100.0),
        Score::Mate(_) => None,
    }
}

fn mate(comment: &str) -> Option<i32> {
    match commands::eval(comment)?.score() {
        Score::Mate(moves) => Some(moves),
        Score::Centipawns(_) => None,
    }
}

fn comment(of: &Source<'_, '_>, cells: &mut Texts) {
    for ply in of.plies {
        cells.push_option(Some(&of.comments[ply.comments.clone()]).filter(|it| !it.is_empty()));
    }
}
