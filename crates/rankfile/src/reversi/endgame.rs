//! Solves 8x8 endgames.
//!
//! This is MTD(f): every search has a null window, and the answers close in on the
//! score. Moves that leave the opponent few replies come first, since they are refuted or
//! confirmed soonest.

use alloc::vec;
use alloc::vec::Vec;

use super::Move;
use super::bits::{Discs, MoveGenerator, each};
use crate::cpu::{Portable, Run, on_best_cpu};
use crate::game::{Search, Solution, Stopped};

const CORNERS: u64 = 0x8100_0000_0000_0081;
const EDGES_OF_ROWS: u64 = 0x8181_8181_8181_8181;
const EDGES_OF_COLUMNS: u64 = 0xff00_0000_0000_00ff;
const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// Up to this many empty cells, sorting moves and the transposition table cost more than they save.
const SHALLOW: u32 = 6;
/// From this many empty cells, moves are sorted by a short search rather than by a glance.
const DEEP: u32 = 14;

pub(super) fn solve(search: &mut Search<'_>, discs: Discs) -> Result<Solution<Move>, Stopped> {
    let slots = 1 << discs.empty().count_ones().clamp(10, 22);
    let table = vec![Entry::default(); slots];
    on_best_cpu!(|cpu| Solver { cpu, search, table }.solve(discs))
}

/// What is known of a position. The default matches none that is searched.
#[derive(Clone, Copy, Default)]
struct Entry {
    discs: Discs,
    least: i8,
    most: i8,
    best: u8,
    empty_cells: u8,
}

struct Solver<'a, 'b, C> {
    cpu: C,
    search: &'a mut Search<'b>,
    table: Vec<Entry>,
}

impl<C: MoveGenerator + Run> Solver<'_, '_, C> {
    fn solve(mut self, mut discs: Discs) -> Result<Solution<Move>, Stopped> {
        // Scores are even, so an odd bound is never met exactly.
        let (mut least, mut most, mut guess) = (-64, 64, 0);
        while least < most {
            let bound = if guess == least { guess + 1 } else { guess - 1 };
            guess = self.null_window(discs, bound)?;
            if guess > bound { least = guess } else { most = guess }
        }
        let (mut line, mut wanted) = (Vec::new(), least);
        while Portable.moves(discs) | Portable.moves(discs.passed()) != 0 {
            let (mut chosen, mut next) = (Move::Pass, discs.passed());
            for &(_, cell, after) in
                self.sorted_moves(discs, Portable.moves(discs), &mut [Default::default(); 64])
            {
                if -self.null_window(after, 1 - wanted)? >= wanted {
                    (chosen, next) = (Move::of_bit(cell), after);
                    break;
                }
            }
            line.push(chosen);
            (discs, wanted) = (next, -wanted);
        }
        Ok(Solution { score: least, line })
    }

    /// A value that the score is at least, if that is above the odd `bound`; or else at most.
    fn null_window(&mut self, discs: Discs, bound: i32) -> Result<i32, Stopped> {
        let (cpu, empty_cells) = (self.cpu, discs.empty().count_ones());
        if empty_cells <= SHALLOW {
            return Ok(shallow(cpu, discs, bound));
        }
        cpu.run(
            #[inline(always)]
            || {
                self.search.visit()?;
                if let Some(most) = stable_bound(discs, bound) {
                    return Ok(most);
                }
                if let Some(known) = self.probe(discs).and_then(|entry| entry.decides(bound)) {
                    return Ok(known);
                }
                let moves = cpu.moves(discs);
                if moves == 0 {
                    return Ok(if cpu.moves(discs.passed()) == 0 {
                        final_score(discs)
                    } else {
                        -self.null_window(discs.passed(), -bound)?
                    });
                }
                let mut buffer = [Default::default(); 34];
                let mut roomy;
                let buffer: &mut [_] = if moves.count_ones() <= 34 {
                    &mut buffer
                } else {
                    roomy = [Default::default(); 64];
                    &mut roomy
                };
                let sorted = self.sorted_moves(discs, moves, buffer);
                if empty_cells >= DEEP - 2 {
                    let mut known = sorted
                        .iter()
                        .filter_map(|&(_, _, after)| self.probe(after)?.decides(-bound));
                    if let Some(reply) = known.find(|&reply| -reply > bound) {
                        return Ok(-reply);
                    }
                }
                let (mut best, mut best_cell) = (-64, sorted[0].1);
                for &(_, cell, after) in sorted {
                    best = best.max(-self.null_window(after, -bound)?);
                    if best > bound {
                        best_cell = cell;
                        break;
                    }
                }
                self.store(discs, best, bound, best_cell);
                Ok(best)
            },
        )
    }

    /// Each move with the position after it, the likeliest to be best first.
    #[inline(always)]
    fn sorted_moves<'m>(
        &self,
        discs: Discs,
        moves: u64,
        buffer: &'m mut [(i32, u64, Discs)],
    ) -> &'m [(i32, u64, Discs)] {
        let empty_cells = discs.empty().count_ones();
        let hash_move = self.probe(discs).map_or(0, |entry| 1 << entry.best);
        let sorted = &mut buffer[..moves.count_ones() as usize];
        for (index, cell) in each(moves).enumerate() {
            let after = self.cpu.play(discs, cell);
            let mut cost = 16 * weighted(self.cpu.moves(after))
                + 3 * (around(after.theirs) & after.empty()).count_ones() as i32;
            cost += 12 * i32::from(cell & beside_empty_corners(discs) != 0)
                - 12 * i32::from(cell & CORNERS != 0);
            if empty_cells >= DEEP {
                cost += estimate(
                    self.cpu,
                    after,
                    (empty_cells.min(26) - DEEP) / 3 + 1,
                    -10_000,
                    10_000,
                );
            }
            let cost = if cell == hash_move { i32::MIN } else { cost };
            let mut at = index;
            while at > 0 && sorted[at - 1].0 > cost {
                sorted[at] = sorted[at - 1];
                at -= 1;
            }
            sorted[at] = (cost, cell, after);
        }
        sorted
    }

    /// The first of the two slots that a position may be in.
    #[inline]
    fn slot(&self, discs: Discs) -> usize {
        let mixed = discs.ours.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ discs.theirs.wrapping_mul(0xc2b2_ae3d_27d4_eb4f).rotate_left(31);
        (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.table.len() - 2)
    }

    #[inline]
    fn probe(&self, discs: Discs) -> Option<Entry> {
        self.table[self.slot(discs)..][..2]
            .iter()
            .find(|entry| entry.discs == discs && entry.empty_cells > 0)
            .copied()
    }

    /// The first slot keeps what took most work, and the second whatever came last.
    #[inline]
    fn store(&mut self, discs: Discs, value: i32, bound: i32, best: u64) {
        let empty_cells = discs.empty().count_ones() as u8;
        let mut entry = self.probe(discs).unwrap_or(Entry {
            discs,
            least: -64,
            most: 64,
            best: 0,
            empty_cells,
        });
        *if value > bound { &mut entry.least } else { &mut entry.most } = value as i8;
        entry.best = best.trailing_zeros() as u8;
        let slot = self.slot(discs);
        let is_second = self.table[slot].empty_cells > empty_cells;
        if !is_second && self.table[slot].discs != discs {
            self.table[slot + 1] = self.table[slot];
        }
        self.table[slot + usize::from(is_second)] = entry;
    }
}

impl Entry {
    #[inline]
    fn decides(self, bound: i32) -> Option<i32> {
        let (least, most) = (i32::from(self.least), i32::from(self.most));
        if least > bound { Some(least) } else { (most < bound).then_some(most) }
    }
}

#[inline]
fn final_score(discs: Discs) -> i32 {
    let lead = discs.ours.count_ones() as i32 - discs.theirs.count_ones() as i32;
    lead + lead.signum() * discs.empty().count_ones() as i32
}

/// As [`Solver::null_window`], for the last few cells. The last move in a region is usually good,
/// so regions with an odd number of empty cells come first.
fn shallow<C: MoveGenerator + Run>(cpu: C, discs: Discs, bound: i32) -> i32 {
    cpu.run(
        #[inline(always)]
        || {
            let empty = discs.empty();
            let moves = cpu.moves(discs);
            if moves == 0 {
                return if cpu.moves(discs.passed()) == 0 {
                    final_score(discs)
                } else {
                    -shallow(cpu, discs.passed(), -bound)
                };
            }
            let odd = QUADRANTS.into_iter().fold(0, |odd, quadrant| {
                odd | (quadrant * u64::from((empty & quadrant).count_ones() % 2))
            });
            let mut best = -64;
            for group in [moves & odd, moves & !odd] {
                for cell in each(group) {
                    let (after, left) = (cpu.play(discs, cell), empty ^ cell);
                    best = best.max(-if left & left.wrapping_sub(1) == 0 {
                        last_cell(cpu, after, left)
                    } else {
                        shallow(cpu, after, -bound)
                    });
                    if best > bound {
                        return best;
                    }
                }
            }
            best
        },
    )
}

#[inline(always)]
fn last_cell(cpu: impl MoveGenerator, discs: Discs, cell: u64) -> i32 {
    let flips = cpu.flips(discs, cell);
    if flips != 0 {
        return -final_score(discs.after(cell, flips));
    }
    match cpu.flips(discs.passed(), cell) {
        0 => final_score(discs),
        flips => final_score(discs.passed().after(cell, flips)),
    }
}

/// The most that the score can be, if the opponent's discs that can never be turned over keep
/// it below `bound`.
#[inline]
fn stable_bound(discs: Discs, bound: i32) -> Option<i32> {
    let most = |kept: u64| 64 - 2 * kept.count_ones() as i32;
    if most(discs.theirs) > bound || discs.theirs & CORNERS == 0 {
        return None;
    }
    let stable = stable_discs(discs.theirs, discs.empty());
    Some(most(stable)).filter(|&most| most < bound)
}

/// Some of `own` that are safe along each line: it is full, or the edge or a safe disc is beside them.
#[inline]
fn stable_discs(own: u64, empty: u64) -> u64 {
    let full = |step: u32, wrap_up: u64, wrap_down: u64| {
        let (mut open, mut up, mut down) = (empty, wrap_up, wrap_down);
        for distance in [step, 2 * step, 4 * step] {
            open |= open << distance & up | open >> distance & down;
            (up, down) = (up & up << distance, down & down >> distance);
        }
        !open
    };
    let (not_first, not_last, rim) =
        (0xfefe_fefe_fefe_fefe, 0x7f7f_7f7f_7f7f_7f7f, EDGES_OF_ROWS | EDGES_OF_COLUMNS);
    let safe = [
        (1, full(1, not_first, not_last) | EDGES_OF_ROWS),
        (8, full(8, !0, !0) | EDGES_OF_COLUMNS),
        (7, full(7, not_last, not_first) | rim),
        (9, full(9, not_first, not_last) | rim),
    ];
    let mut stable = 0_u64;
    loop {
        let more = safe
            .iter()
            .fold(own, |more, &(step, safe)| more & (safe | stable << step | stable >> step));
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

#[inline]
fn weighted(moves: u64) -> i32 {
    (moves.count_ones() + (moves & CORNERS).count_ones()) as i32
}

#[inline]
fn around(cells: u64) -> u64 {
    let row = cells | (cells & 0x7f7f_7f7f_7f7f_7f7f) << 1 | (cells & 0xfefe_fefe_fefe_fefe) >> 1;
    row | row << 8 | row >> 8
}

#[inline]
fn beside_empty_corners(discs: Discs) -> u64 {
    around(discs.empty() & CORNERS) & !CORNERS
}

/// A guess at the position from a search of `depth` plies, on the scale of the sorting costs.
fn estimate<C: MoveGenerator + Run>(
    cpu: C,
    discs: Discs,
    depth: u32,
    mut alpha: i32,
    beta: i32,
) -> i32 {
    cpu.run(
        #[inline(always)]
        || {
            let moves = cpu.moves(discs);
            if depth == 0 {
                let lead = |cells: u64| {
                    (discs.ours & cells).count_ones() as i32
                        - (discs.theirs & cells).count_ones() as i32
                };
                let (risky, rim) = (beside_empty_corners(discs), EDGES_OF_ROWS | EDGES_OF_COLUMNS);
                let anchored = around(CORNERS & !discs.empty()) & rim;
                return 10 * (weighted(moves) - weighted(cpu.moves(discs.passed())))
                    + 36 * lead(CORNERS)
                    + 10 * lead(anchored)
                    - 22 * lead(risky & !rim)
                    - 5 * lead(risky & rim)
                    + 3 * lead(rim)
                    - 4 * lead(around(discs.empty()))
                    + lead(!0);
            }
            if moves == 0 {
                return -estimate(cpu, discs.passed(), depth - 1, -beta, -alpha);
            }
            for cell in each(moves & CORNERS).chain(each(moves & !CORNERS)) {
                alpha = alpha.max(-estimate(cpu, cpu.play(discs, cell), depth - 1, -beta, -alpha));
                if alpha >= beta {
                    break;
                }
            }
            alpha
        },
    )
}
