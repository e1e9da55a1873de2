//! The columns about a move. Each appends a cell for every move that it is given.

use arrow_array::ArrowPrimitiveType;
use arrow_array::types::UInt64Type;
use rankfile::chess::{Color, Move, Role};
use rankfile_pgn::commands::{self, EngineComment, Eval, Score};

use super::Needs::{Clocks, Comments, Glyphs, Plies, Positions, San};
use super::{Column, Source};
use crate::cells::Filler::{Float, Int32, Int64, Text, UInt64};
use crate::cells::{Numbers, Texts, Word};

pub(crate) static COLUMNS: &[Column] = &[
    Column::new(
        Plies,
        "game",
        Int64(|of, cells| cells.extend(of.plies.iter().map(|_| of.number()))),
    ),
    Column::new(Plies, "ply", Int32(|of, cells| cells.extend(of.plies.iter().map(|it| it.number)))),
    Column::new(Plies, "color", Text(color)),
    Column::new(Positions, "fen", Text(fen)).varied(),
    Column::new(Positions, "polyglot_key", UInt64(polyglot_key)).varied().on_request(),
    Column::new(Plies, "uci", Text(uci)),
    Column::new(San, "san", Text(|of, cells| cells.push_each(of.plies.iter().map(|it| it.san)))),
    Column::new(Plies, "piece", Text(piece)).on_request(),
    Column::new(Positions, "captured", Text(captured)).on_request(),
    Column::new(Glyphs, "glyphs", Text(glyphs)).on_request(),
    Column::new(
        Comments,
        "clock",
        Float(|of, cells| {
            read(of, cells, of.comments.contains("%clk"), |text, _| commands::clock(text))
        }),
    ),
    Column::new(
        Comments,
        "elapsed",
        Float(|of, cells| read(of, cells, may_have(of, "%emt"), elapsed)),
    ),
    Column::new(
        Clocks,
        "time_taken",
        Float(|of, cells| of.plies.iter().for_each(|it| cells.push(it.time_taken))),
    )
    .on_request(),
    Column::new(Comments, "eval", Float(|of, cells| read(of, cells, may_have(of, "%eval"), pawns))),
    Column::new(Comments, "mate", Int32(|of, cells| read(of, cells, may_have(of, "#"), mate))),
    Column::new(Comments, "comment", Text(comment)).on_request(),
];

fn color(of: &Source<'_, '_>, cells: &mut Texts) {
    let names = [b"white", b"black"].map(|name| Word::new(name));
    cells.push_each(of.plies.iter().map(|ply| names[ply.mover.index()]));
}

fn fen(of: &Source<'_, '_>, cells: &mut Texts) {
    cells.push_fens(&of.positions[..of.plies.len()]);
}

fn polyglot_key(of: &Source<'_, '_>, cells: &mut Numbers<UInt64Type>) {
    cells.extend(of.positions[..of.plies.len()].iter().map(|before| before.polyglot_key()));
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

fn glyphs(of: &Source<'_, '_>, cells: &mut Texts) {
    for ply in of.plies {
        cells.push_option(Some(&of.glyphs[ply.glyphs.clone()]).filter(|it| !it.is_empty()));
    }
}

/// Whether the comments have a command's `sign`, or may be those of an engine match.
fn may_have(of: &Source<'_, '_>, sign: &str) -> bool {
    of.comments.contains(sign)
        || memchr::memchr3(b'/', b'=', b's', of.comments.as_bytes()).is_some()
}

/// Most games have no comment that `parse` could find anything in, and are spared the search.
#[inline]
fn read<T: ArrowPrimitiveType>(
    of: &Source<'_, '_>,
    cells: &mut Numbers<T>,
    may_be_there: bool,
    parse: impl Fn(&str, Color) -> Option<T::Native>,
) {
    if may_be_there {
        of.plies
            .iter()
            .for_each(|ply| cells.push(parse(&of.comments[ply.comments.clone()], ply.mover)));
    } else {
        cells.push_nulls(of.plies.len());
    }
}

fn elapsed(comment: &str, mover: Color) -> Option<f64> {
    commands::elapsed(comment).or_else(|| EngineComment::parse(comment, mover).elapsed())
}

fn score(comment: &str, mover: Color) -> Option<Score> {
    commands::eval(comment).or_else(|| EngineComment::parse(comment, mover).eval()).map(Eval::score)
}

fn pawns(comment: &str, mover: Color) -> Option<f64> {
    match score(comment, mover)? {
        Score::Centipawns(score) => Some(f64::from(score) / 100.0),
        Score::Mate(_) => None,
    }
}

fn mate(comment: &str, mover: Color) -> Option<i32> {
    match score(comment, mover)? {
        Score::Mate(moves) => Some(moves),
        Score::Centipawns(_) => None,
    }
}

fn comment(of: &Source<'_, '_>, cells: &mut Texts) {
    for ply in of.plies {
        cells.push_option(Some(&of.comments[ply.comments.clone()]).filter(|it| !it.is_empty()));
    }
}
