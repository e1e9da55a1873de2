//! Counting sequences of moves faster than by listing the last ones.

use super::{Position, Ruleset};

/// Lists the moves of every level but the last, which is only counted.
#[inline(never)] // Its move list would weigh on each call of `of_chess`.
pub(super) fn by_counting(position: &impl Ruleset, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        2 => position
            .all_moves()
            .iter()
            .map(|&legal| position.successor(legal).count_moves() as u64)
            .sum(),
        _ => position
            .all_moves()
            .iter()
            .map(|&legal| position.successor(legal).perft_nodes(depth - 1))
            .sum(),
    }
}

/// As [`by_counting`], with the last level counted four positions at a time where the
/// processor can.
pub(super) fn of_chess(position: &Position, depth: u32) -> u64 {
    #[cfg(x86_simd)]
    if depth == 2
        && let Some(cpu) = crate::cpu::Avx2::detect()
    {
        return super::kernel::count_replies(cpu, position);
    }
    by_counting(position, depth)
}
