//! Writing moves eight at a time with AVX2. Loops over single bits end at a different count each
//! time, and the mispredicted branch costs more than all of this does. `pext` is no faster, and is
//! very slow on some processors that have it.
//!
//! Each store starts at the count of the moves before it, so every slot that is counted is filled.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::portable::{PAWN_SCALE, Slots};
use super::tables::{BIT_NUMBERS, bit_numbers};
use crate::chess::position::attacks::{on_empty_board, table};
use crate::chess::position::moves::Kind;
use crate::chess::{Bitboard, Move, Role, Square};
use crate::cpu::Avx2;

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Eight([u16; 8]);

impl Eight {
    #[inline(always)]
    fn vector(self) -> __m128i {
        // SAFETY: both types are 16 bytes that may hold any bits.
        unsafe { transmute(self.0) }
    }
}

/// The squares that a piece could reach from one origin on an empty board, padded with that origin.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Reach<const EIGHTS: usize> {
    moves: [Eight; EIGHTS],
    ranks: [[u8; 8]; EIGHTS],
    file_bits: [[u8; 8]; EIGHTS],
    /// The squares up to the end of each eight.
    so_far: [u64; EIGHTS],
}

/// One static, so that a single base address serves every lookup.
struct Tables {
    /// By a set of eight: the shuffle that packs those moves.
    packings: [Eight; 256],
    /// By a rank's files, and by the rank: what a pawn's target adds to its move.
    pawn_files: [Eight; 256],
    pawn_ranks: [Eight; 8],
    knights: [Reach<1>; 64],
    bishops: [Reach<2>; 64],
    rooks: [Reach<2>; 64],
    queens: [Reach<4>; 64],
    kings: [Reach<1>; 64],
}

const NONE: Eight = Eight([0; 8]);

static TABLES: Tables = Tables {
    packings: numbers_of_bits(0x0202, 0x0100),
    pawn_files: numbers_of_bits(PAWN_SCALE, 0),
    pawn_ranks: table![NONE; 8, |rank| Eight([8 * rank as u16 * PAWN_SCALE; 8])],
    knights: reaches(Role::Knight),
    bishops: reaches(Role::Bishop),
    rooks: reaches(Role::Rook),
    queens: reaches(Role::Queen),
    kings: reaches(Role::King),
};

const fn numbers_of_bits(scale: u16, base: u16) -> [Eight; 256] {
    table![NONE; 256, |set| Eight(table![0; 8, |at| BIT_NUMBERS[set][at] as u16 * scale + base])]
}

const fn reaches<const EIGHTS: usize>(role: Role) -> [Reach<EIGHTS>; 64] {
    let bytes = [[0; 8]; EIGHTS];
    let none = Reach { moves: [NONE; EIGHTS], ranks: bytes, file_bits: bytes, so_far: [0; EIGHTS] };
    table![none; 64, |origin| {
        let (all, mut reach, mut so_far, mut index) = (on_empty_board(role, origin), none, 0, 0);
        let squares: [u8; 32] = bit_numbers(all, origin as u8);
        let from = Square::from_bits(origin as u32);
        while index < 8 * EIGHTS {
            let (eight, at, square) = (index / 8, index % 8, squares[index]);
            let to = Square::from_bits(square as u32);
            reach.moves[eight].0[at] = Move::new(Kind::plain(role), from, to).bits();
            (reach.ranks[eight][at], reach.file_bits[eight][at]) = (square / 8, 1 << (square % 8));
            so_far |= all & 1 << square;
            reach.so_far[eight] = so_far;
            index += 1;
        }
        reach
    }]
}

impl<const EIGHTS: usize> Reach<EIGHTS> {
    /// Tests all its squares at once, and packs those that are among the targets.
    #[inline(always)]
    fn write(&self, _: Avx2, slots: &mut Slots, Bitboard(targets): Bitboard) -> usize {
        let (whole, mut count) = (&raw const *self, 0);
        // SAFETY: the first argument proves AVX2. Both loads stay within `self`, as eight bytes or
        // more follow each of their fields. At most 24 moves precede each eight slots.
        unsafe {
            let (ranks, bits) = (&raw const (*whole).ranks, &raw const (*whole).file_bits);
            let found = if EIGHTS == 4 {
                let (ranks, bits) =
                    (_mm256_loadu_si256(ranks.cast()), _mm256_loadu_si256(bits.cast()));
                let files = _mm256_shuffle_epi8(_mm256_set1_epi64x(targets.cast_signed()), ranks);
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(files, bits), bits))
            } else {
                let (ranks, bits) = (_mm_loadu_si128(ranks.cast()), _mm_loadu_si128(bits.cast()));
                let files = _mm_shuffle_epi8(_mm_cvtsi64_si128(targets.cast_signed()), ranks);
                _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_and_si128(files, bits), bits))
            };
            for (eight, found) in found.to_le_bytes().into_iter().enumerate().take(EIGHTS) {
                let packing = TABLES.packings[usize::from(found)].vector();
                let moves = _mm_shuffle_epi8(self.moves[eight].vector(), packing);
                _mm_storeu_si128(slots.as_mut_ptr().add(count).cast(), moves);
                // This is known sooner than `found` is, and the next piece's stores wait for it.
                count = (targets & self.so_far[eight]).count_ones() as usize;
            }
        }
        count
    }
}

/// The plain moves of any piece but a pawn.
#[inline(always)]
pub(super) fn write_piece_moves(
    cpu: Avx2,
    slots: &mut Slots,
    role: Role,
    origin: Square,
    targets: Bitboard,
) -> Option<usize> {
    Some(match role {
        Role::Pawn => return None,
        Role::Knight => TABLES.knights[origin.index()].write(cpu, slots, targets),
        Role::Bishop => TABLES.bishops[origin.index()].write(cpu, slots, targets),
        Role::Rook => TABLES.rooks[origin.index()].write(cpu, slots, targets),
        Role::Queen => TABLES.queens[origin.index()].write(cpu, slots, targets),
        Role::King => TABLES.kings[origin.index()].write(cpu, slots, targets),
    })
}

#[inline(always)]
pub(super) fn write_pawn_moves(
    cpu: Avx2,
    slots: &mut Slots,
    base: u16,
    step: i32,
    targets: Bitboard,
) -> usize {
    if step % 8 != 0 {
        // There is seldom more than one capture to a side.
        let (mut left, mut count) = (targets.0, 0);
        loop {
            let code = base.wrapping_add(PAWN_SCALE * left.trailing_zeros() as u16);
            slots[count % 64].write(Move::from_bits(code));
            (left, count) = (left & left.wrapping_sub(1), count + 1);
            if left == 0 {
                return targets.len();
            }
        }
    }
    by_rank(
        cpu,
        slots,
        targets,
        #[inline(always)]
        |first, files| {
            let (rank, files) = (TABLES.pawn_ranks[first / 8], TABLES.pawn_files[files]);
            // SAFETY: `cpu` proves AVX2.
            unsafe {
                _mm_add_epi16(
                    _mm_add_epi16(_mm_set1_epi16(base.cast_signed()), rank.vector()),
                    files.vector(),
                )
            }
        },
    )
}

/// Writes `base + scale * square` for each of `targets`.
#[inline(always)]
pub(super) fn write_ranks(
    cpu: Avx2,
    slots: &mut Slots,
    base: u16,
    scale: u16,
    targets: Bitboard,
) -> usize {
    by_rank(
        cpu,
        slots,
        targets,
        #[inline(always)]
        // SAFETY: `cpu` proves AVX2.
        |first, files| unsafe {
            let numbers =
                _mm_cvtepu8_epi16(_mm_cvtsi64_si128(i64::from_le_bytes(BIT_NUMBERS[files])));
            let base = _mm_set1_epi16(base.wrapping_add(scale * first as u16).cast_signed());
            _mm_add_epi16(base, _mm_mullo_epi16(numbers, _mm_set1_epi16(scale.cast_signed())))
        },
    )
}

/// `moves` is given a rank's first square and its files.
#[inline(always)]
fn by_rank(
    _: Avx2,
    slots: &mut Slots,
    targets: Bitboard,
    moves: impl Fn(usize, usize) -> __m128i,
) -> usize {
    let (mut left, mut count) = (targets.0, 0);
    loop {
        let first = left.trailing_zeros() as usize & 56;
        let files = usize::from((left >> first) as u8);
        // SAFETY: the first argument proves AVX2, and at most 56 moves of earlier ranks precede
        // these eight slots.
        unsafe { _mm_storeu_si128(slots.as_mut_ptr().add(count).cast(), moves(first, files)) };
        count += files.count_ones() as usize;
        left &= !0xff << first;
        if left == 0 {
            return targets.len();
        }
    }
}
