//! Writing moves with NEON's table lookups, in the way of the AVX2 kernel.

#![allow(unsafe_code)]

use core::arch::aarch64::*;

use super::portable::Slots;
use super::tables::{BIT_IN_EACH_BYTE, BIT_NUMBERS, bit_numbers};
use super::{Kernel, replies};
use crate::chess::position::attacks::{self, table};
use crate::chess::{Bitboard, Move, Position, Role, Square};
use crate::cpu::Neon;

// SAFETY: each store of eight moves starts at the count so far, which then grows by at most eight.
unsafe impl Kernel for Neon {
    /// A rank at a time.
    #[inline(always)]
    fn write_moves(self, slots: &mut Slots, base: u16, scale: u16, targets: Bitboard) -> usize {
        let (mut left, mut count) = (targets.0, 0);
        loop {
            let first = left.trailing_zeros() & 56;
            let files = (left >> first) as u8;
            // SAFETY: the target has NEON, and at most 56 moves of earlier ranks precede these eight slots.
            unsafe {
                let numbers = vmovl_u8(vld1_u8(BIT_NUMBERS[usize::from(files)].as_ptr()));
                let base = vdupq_n_u16(base.wrapping_add(scale * first as u16));
                vst1q_u16(slots.as_mut_ptr().add(count).cast(), vmlaq_n_u16(base, numbers, scale));
            }
            count += usize::from(BIT_COUNTS[usize::from(files)]);
            left &= !0xff << first;
            if left == 0 {
                return count;
            }
        }
    }

    /// Tests eight of the squares that the piece could reach at once, and packs those that it can.
    #[inline(always)]
    fn write_piece_moves(
        self,
        slots: &mut Slots,
        base: u16,
        role: Role,
        origin: Square,
        targets: Bitboard,
    ) -> usize {
        let Some((reach, eights)) = reach(role, origin) else {
            return self.write_moves(slots, base, 1, targets);
        };
        let mut count = 0;
        for squares in &reach.as_chunks::<8>().0[..eights] {
            // SAFETY: the target has NEON, each load is of an array of eight bytes, and at most 24
            // moves precede these eight slots.
            unsafe {
                let (squares, bits) = (vld1_u8(squares.as_ptr()), vcreate_u8(BIT_IN_EACH_BYTE));
                let rank_targets = vtbl1_u8(vcreate_u8(targets.0), vshr_n_u8::<3>(squares));
                let file_bits = vtbl1_u8(bits, vand_u8(squares, vdup_n_u8(7)));
                let found = usize::from(vaddv_u8(vand_u8(vtst_u8(rank_targets, file_bits), bits)));
                let packed = vmovl_u8(vtbl1_u8(squares, vld1_u8(BIT_NUMBERS[found].as_ptr())));
                vst1q_u16(
                    slots.as_mut_ptr().add(count).cast(),
                    vorrq_u16(packed, vdupq_n_u16(base)),
                );
                count += usize::from(BIT_COUNTS[found]);
            }
        }
        count
    }

    #[inline(always)]
    fn count_replies<const WHITE: bool>(self, position: &Position, moves: &[Move]) -> u64 {
        replies::count::<WHITE>(self, position, moves)
    }
}

/// Arm counts bits only in its vector registers, and the way there and back is longer than a load.
static BIT_COUNTS: [u8; 256] = table![0; 256, |byte| byte.count_ones() as u8];

/// By role from the knight on, and by origin: the squares that the piece could reach on an
/// empty board, padded with its own.
static REACH: [[[u8; 32]; 64]; 5] = table![[[0; 32]; 64]; 5, |role| table![[0; 32]; 64, |origin| {
    bit_numbers(attacks::on_empty_board(Role::ALL[role + 1], origin), origin as u8)
}]];

/// Those squares for any piece but a pawn, and how many eights of them it can have.
#[inline(always)]
fn reach(role: Role, origin: Square) -> Option<(&'static [u8; 32], usize)> {
    let eights = match role {
        Role::Pawn => return None,
        Role::Knight | Role::King => 1,
        Role::Bishop | Role::Rook => 2,
        Role::Queen => 4,
    };
    Some((&REACH[role.index() - 1][origin.index()], eights))
}
