//! Counts sequences of moves on bitboards.

use super::bits::{Discs, MoveGenerator, each};
use crate::cpu::Portable;

pub(super) fn count(discs: Discs, depth: u32) -> u64 {
    #[cfg(x86_simd)]
    if let Some(cpu) = crate::cpu::Avx2::detect().filter(|_| depth >= 3) {
        return vector::count(cpu, discs, depth);
    }
    one_by_one(discs, depth)
}

fn one_by_one(discs: Discs, depth: u32) -> u64 {
    let moves = Portable.moves(discs);
    match depth {
        0 => 1,
        _ if moves == 0 && Portable.moves(discs.passed()) == 0 => 0,
        _ if moves == 0 => one_by_one(discs.passed(), depth - 1),
        1 => moves.count_ones().into(),
        _ => each(moves).map(|cell| one_by_one(Portable.play(discs, cell), depth - 1)).sum(),
    }
}

/// Four positions at a time. The moves of each ply wait in a queue until there are enough
/// of them, so the lanes are full although a position has only eight moves or so.
#[cfg(x86_simd)]
pub(super) mod vector {
    use super::super::bits::{LINES, flips_along, reach_along};
    use super::{Discs, MoveGenerator, Portable, one_by_one};
    use crate::cpu::{Avx2, Lanes, Run};

    /// A queue is worked off when it has this many moves.
    const FULL: usize = 256;
    /// Room for the moves of four more positions, and for what is written past their end.
    const ROOM: usize = FULL + 4 * 64 + 8;

    /// Moves that wait to be played. A pass has no cell.
    #[derive(Clone)]
    struct Queue {
        ours: [u64; ROOM],
        theirs: [u64; ROOM],
        cells: [u64; ROOM],
        len: usize,
    }

    impl Queue {
        /// Adds each of `moves`, eight at a time whether or not there are so many.
        #[inline]
        fn push(&mut self, discs: Discs, mut moves: u64) {
            let mut at = self.len;
            self.len += if moves != 0 {
                moves.count_ones() as usize
            } else {
                usize::from(Portable.moves(discs.passed()) != 0)
            };
            loop {
                self.ours[at..at + 8].fill(discs.ours);
                self.theirs[at..at + 8].fill(discs.theirs);
                for cell in &mut self.cells[at..at + 8] {
                    *cell = moves & moves.wrapping_neg();
                    moves &= moves.wrapping_sub(1);
                }
                at += 8;
                if moves == 0 {
                    return;
                }
            }
        }

        /// Plays the four moves from `at`. Returns the positions after them, and their moves.
        #[inline(always)]
        fn play(&self, cpu: Avx2, at: usize) -> [Lanes; 3] {
            let load = |values: &[u64; ROOM]| {
                cpu.lanes([values[at], values[at + 1], values[at + 2], values[at + 3]])
            };
            let (ours, theirs, cell) = (load(&self.ours), load(&self.theirs), load(&self.cells));
            let (mut flips, mut reach) = (cpu.splat(0), cpu.splat(0));
            for (step, inner) in LINES {
                flips |= flips_along(cell, ours, theirs & cpu.splat(inner), cpu.splat(step));
            }
            let (ours, theirs) = (theirs ^ flips, ours | flips | cell);
            for (step, inner) in LINES {
                reach |= reach_along(ours, theirs & cpu.splat(inner), cpu.splat(step));
            }
            [ours, theirs, reach.without(ours | theirs)]
        }
    }

    pub(in crate::reversi) fn count(cpu: Avx2, discs: Discs, depth: u32) -> u64 {
        let mut queues = alloc::vec![
            Queue { ours: [0; ROOM], theirs: [0; ROOM], cells: [0; ROOM], len: 0 };
            depth as usize - 1
        ];
        queues[0].push(discs, Portable.moves(discs));
        (0..queues.len()).map(|ply| work_off(cpu, &mut queues[ply..])).sum()
    }

    /// Empties the first queue into the later ones, and those as far as they fill up.
    fn work_off(cpu: Avx2, queues: &mut [Queue]) -> u64 {
        let Some((queue, later)) = queues.split_first_mut() else { return 0 };
        cpu.run(
            #[inline(always)]
            || {
                let (len, mut total) = (core::mem::take(&mut queue.len).min(ROOM - 4), 0);
                for at in (0..len).step_by(4) {
                    let [ours, theirs, moves] = queue.play(cpu, at);
                    let (ours, theirs, moves) =
                        (ours.to_array(), theirs.to_array(), moves.to_array());
                    let discs = |lane: usize| Discs { ours: ours[lane], theirs: theirs[lane] };
                    if let Some(next) = later.first_mut() {
                        for (lane, &moves) in moves.iter().enumerate().take(len - at) {
                            next.push(discs(lane), moves);
                        }
                        if next.len >= FULL {
                            total += work_off(cpu, later);
                        }
                    } else {
                        for (lane, &moves) in moves.iter().enumerate().take(len - at) {
                            total += if moves != 0 {
                                moves.count_ones().into()
                            } else {
                                one_by_one(discs(lane), 1)
                            };
                        }
                    }
                }
                total
            },
        )
    }

    /// The vector routines against the portable ones.
    #[cfg(test)]
    pub(crate) fn is_played_alike(cpu: Avx2) {
        let mut random = 1;
        let mut bits =
            || crate::game::next_random(&mut random) << 32 | crate::game::next_random(&mut random);
        for round in 0..2000 {
            let (taken, ours) =
                (bits() | bits() | if round % 2 == 0 { bits() } else { 0 }, bits() | bits());
            let discs = Discs { ours: taken & ours, theirs: taken & !ours };
            assert_eq!(cpu.moves(discs), Portable.moves(discs));
            for cell in super::each(discs.empty()) {
                assert_eq!(cpu.flips(discs, cell), Portable.flips(discs, cell));
            }
            assert_eq!(count(cpu, discs, 5), one_by_one(discs, 5));
        }
    }
}
