//! The rules on 8x8 bitboards.
//!
//! They are written once, for one line at a time, over anything that acts like a bitboard.
//! A vector can then hold four positions, as in perft, or the four lines of one position.

use core::ops::{BitAnd, BitOr};

use crate::cpu::Portable;
#[cfg(x86_simd)]
use crate::cpu::{Avx2, Lanes};

const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// What a step along each line adds to a cell's number, and the cells that a run of discs
/// along it may cover without wrapping round the edge.
pub(super) const LINES: [(u64, u64); 4] =
    [(1, INNER_COLUMNS), (8, !0), (7, INNER_COLUMNS), (9, INNER_COLUMNS)];

pub(super) trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn up(self, steps: Self) -> Self;
    fn down(self, steps: Self) -> Self;
    fn doubled(self) -> Self;
    /// These bits where `condition` has any, and none elsewhere.
    fn only_if(self, condition: Self) -> Self;
}

impl Bits for u64 {
    #[inline]
    fn up(self, steps: Self) -> Self {
        self << steps
    }

    #[inline]
    fn down(self, steps: Self) -> Self {
        self >> steps
    }

    #[inline]
    fn doubled(self) -> Self {
        2 * self
    }

    #[inline]
    fn only_if(self, condition: Self) -> Self {
        self & u64::from(condition != 0).wrapping_neg()
    }
}

#[cfg(x86_simd)]
impl Bits for Lanes {
    #[inline]
    fn up(self, steps: Self) -> Self {
        self.shift_left_by(steps)
    }

    #[inline]
    fn down(self, steps: Self) -> Self {
        self.shift_right_by(steps)
    }

    #[inline]
    fn doubled(self) -> Self {
        self.plus(self)
    }

    #[inline]
    fn only_if(self, condition: Self) -> Self {
        self.without(condition.is_zero())
    }
}

/// The runs of `discs` that start next to `starts`, each way along a line.
#[inline(always)]
fn runs<B: Bits>(starts: B, discs: B, step: B) -> (B, B) {
    let (mut up, mut down) = (discs & starts.up(step), discs & starts.down(step));
    (up, down) = (up | discs & up.up(step), down | discs & down.down(step));
    let pairs_up = discs & discs.up(step);
    let (pairs_down, twice) = (pairs_up.down(step), step.doubled());
    (up, down) = (up | pairs_up & up.up(twice), down | pairs_down & down.down(twice));
    (up | pairs_up & up.up(twice), down | pairs_down & down.down(twice))
}

/// The cells beyond each run of `theirs` that starts next to `ours`. The empty ones are moves.
#[inline(always)]
pub(super) fn reach_along<B: Bits>(ours: B, theirs: B, step: B) -> B {
    let (up, down) = runs(ours, theirs, step);
    up.up(step) | down.down(step)
}

/// The discs that one placed on `cell` turns over along a line.
#[inline(always)]
pub(super) fn flips_along<B: Bits>(cell: B, ours: B, theirs: B, step: B) -> B {
    let (up, down) = runs(cell, theirs, step);
    up.only_if(up.up(step) & ours) | down.only_if(down.down(step) & ours)
}

/// The discs of the side to move, and of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Discs {
    pub(super) ours: u64,
    pub(super) theirs: u64,
}

impl Discs {
    #[inline]
    pub(super) fn empty(self) -> u64 {
        !(self.ours | self.theirs)
    }

    #[inline]
    pub(super) fn passed(self) -> Self {
        Self { ours: self.theirs, theirs: self.ours }
    }

    #[inline]
    pub(super) fn after(self, cell: u64, flips: u64) -> Self {
        Self { ours: self.theirs & !flips, theirs: self.ours | flips | cell }
    }
}

/// A processor's way to apply the rules to one position.
pub(super) trait MoveGenerator: Copy {
    fn moves(self, discs: Discs) -> u64;
    fn flips(self, discs: Discs, cell: u64) -> u64;

    #[inline(always)]
    fn play(self, discs: Discs, cell: u64) -> Discs {
        discs.after(cell, self.flips(discs, cell))
    }
}

impl MoveGenerator for Portable {
    #[inline(always)]
    fn moves(self, discs: Discs) -> u64 {
        LINES
            .into_iter()
            .fold(0, |all, (step, inner)| all | reach_along(discs.ours, discs.theirs & inner, step))
            & discs.empty()
    }

    #[inline(always)]
    fn flips(self, discs: Discs, cell: u64) -> u64 {
        LINES.into_iter().fold(0, |all, (step, inner)| {
            all | flips_along(cell, discs.ours, discs.theirs & inner, step)
        })
    }
}

#[cfg(x86_simd)]
impl MoveGenerator for Avx2 {
    #[inline(always)]
    fn moves(self, discs: Discs) -> u64 {
        let (steps, inner) = four_lines(self);
        reach_along(self.splat(discs.ours), self.splat(discs.theirs) & inner, steps).union()
            & discs.empty()
    }

    #[inline(always)]
    fn flips(self, discs: Discs, cell: u64) -> u64 {
        let (steps, inner) = four_lines(self);
        flips_along(
            self.splat(cell),
            self.splat(discs.ours),
            self.splat(discs.theirs) & inner,
            steps,
        )
        .union()
    }
}

#[cfg(x86_simd)]
#[inline]
fn four_lines(cpu: Avx2) -> (Lanes, Lanes) {
    let [a, b, c, d] = LINES;
    (cpu.lanes([a.0, b.0, c.0, d.0]), cpu.lanes([a.1, b.1, c.1, d.1]))
}

/// Each bit of `set` on its own, lowest first.
#[inline]
pub(super) fn each(mut set: u64) -> impl Iterator<Item = u64> {
    core::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
