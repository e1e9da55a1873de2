//! The squares that a piece passes and lands on. Boards and games both get their moves from here.

use alloc::vec::Vec;

use super::{FairyPiece, Gait, Manner, Origin};
use crate::chess::Color;
use crate::fairy::region::{Region, Size, Square};
use crate::grid::BoardDirection;

/// What a square holds, as a bit, so that one `&` with [`Step::lands`] decides a move.
pub(in crate::fairy) const EMPTY: u8 = 4;
/// In [`Step::lands`]: no move ends here, but a king may not stand here, facing the other.
pub(in crate::fairy) const FACING: u8 = 8;

/// The bit of a square with this colour's piece.
#[inline(always)]
pub(in crate::fairy) fn holding(color: Color) -> u8 {
    1 << color.index()
}

/// A square on a line. Lines lie one after another in a slice.
#[derive(Clone, Copy, Debug)]
pub(in crate::fairy) struct Step {
    pub(in crate::fairy) square: Square,
    /// What the square may hold for a move to end on it. It is 0 for a square that is only passed.
    pub(in crate::fairy) lands: u8,
    /// How many steps of this line follow.
    pub(in crate::fairy) rest: u8,
    /// 0 on the line of a rider. On that of a hopper, its range beyond the hurdle.
    pub(in crate::fairy) beyond: u8,
}

/// A board, with the squares that each [`Origin`] stands for, for one colour.
pub(in crate::fairy) struct Terrain {
    pub(in crate::fairy) size: Size,
    pub(in crate::fairy) color: Color,
    pub(in crate::fairy) first_move: Region,
    pub(in crate::fairy) triple_step: Region,
    pub(in crate::fairy) past_river: Region,
}

impl Terrain {
    /// Appends the line of one gait from `from`, unless it has nowhere to land.
    pub(in crate::fairy) fn add_line(
        &self,
        piece: &FairyPiece,
        gait: Gait,
        from: Square,
        steps: &mut Vec<Step>,
    ) {
        let is_open = match gait.origin {
            Origin::Anywhere => true,
            Origin::FirstMove => self.first_move.contains(from),
            Origin::TripleStep => self.triple_step.contains(from),
            Origin::PastRiver => self.past_river.contains(from),
        };
        if !is_open {
            return;
        }
        let direction = self.color.pick(gait.direction, -gait.direction);
        let lands =
            (u8::from(gait.moves) * EMPTY) | (u8::from(gait.captures) * holding(!self.color));
        let beyond = match gait.manner {
            Manner::Free | Manner::Lame => 0,
            Manner::Hop => Gait::UNLIMITED,
            Manner::Grasshop => 1,
        };
        let step = |square, lands| Step { square, lands, rest: 0, beyond };

        let (start, mut end, mut here) = (steps.len(), steps.len(), from);
        for _ in 0..gait.range {
            let Some(next) = self.size.step(here, direction) else { break };
            if gait.manner == Manner::Lame {
                let legs = legs(direction).filter_map(|leg| self.size.step(here, leg));
                steps.extend(legs.map(|square| step(square, 0)));
            }
            // A hopper's first square can only hold its hurdle.
            let may_land =
                piece.regions[self.color.index()].contains(next) && (beyond == 0 || here != from);
            steps.push(step(next, if may_land { lands } else { 0 }));
            end = if may_land { steps.len() } else { end };
            here = next;
        }
        steps.truncate(end);
        for (rest, step) in steps[start..].iter_mut().rev().enumerate() {
            step.rest = rest as u8;
        }
    }
}

/// The squares that block a lame leap: it goes straight first, and then diagonally.
fn legs(leap: BoardDirection) -> impl Iterator<Item = BoardDirection> {
    let (rows, columns) = (leap.row_change(), leap.column_change());
    let length = rows.abs().max(columns.abs());
    let along = move |side: i32, gone: i32| side.signum() * (gone - (length - side.abs())).max(0);
    (1..length).map(move |gone| BoardDirection::new(along(rows, gone), along(columns, gone)))
}

/// Each line of a slice of steps.
#[inline(always)]
pub(in crate::fairy) fn lines(mut steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    core::iter::from_fn(move || {
        let line;
        (line, steps) = steps.split_at(usize::from(steps.first()?.rest) + 1);
        Some(line)
    })
}

/// Calls `land` with each square where a move along one line can end. `holds` gives the bit
/// for what stands on a square.
#[inline(always)]
pub(in crate::fairy) fn walk(
    line: &[Step],
    holds: impl Fn(Square) -> u8,
    mut land: impl FnMut(Square),
) {
    let mut open = line;
    if let Some(first) = line.first().filter(|first| first.beyond > 0) {
        let Some(hurdle) = line.iter().position(|step| holds(step.square) != EMPTY) else { return };
        open = &line[hurdle + 1..];
        open = &open[..open.len().min(first.beyond.into())];
    }
    for step in open {
        let held = holds(step.square);
        if held & step.lands != 0 {
            land(step.square);
        }
        if held != EMPTY {
            break;
        }
    }
}

/// Whether the way to the last step of `path`, which is the start of a line, is open.
#[inline]
pub(in crate::fairy) fn is_open(path: &[Step], is_taken: impl Fn(Square) -> bool) -> bool {
    let Some((last, before)) = path.split_last() else { return false };
    let mut pieces = before.iter().rev().enumerate().filter(|(_, step)| is_taken(step.square));
    match (pieces.next(), usize::from(last.beyond)) {
        (None, beyond) => beyond == 0,
        (Some((gap, _)), beyond) => gap < beyond && pieces.next().is_none(),
    }
}

/// The paths that end on `to` with one of the bits `lands`.
#[inline]
pub(in crate::fairy) fn paths_to(
    steps: &[Step],
    to: Square,
    lands: u8,
) -> impl Iterator<Item = &[Step]> {
    lines(steps).filter_map(move |line| {
        let end = line.iter().position(|step| step.square == to)?;
        (line[end].lands & lands != 0).then(|| &line[..=end])
    })
}
