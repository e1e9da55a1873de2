//! The kernel of AVX2, which works on a byte for each square where the portable one loops over them.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::portable::Slots;
use super::tables::BIT_IN_EACH_BYTE;
use super::{Kernel, TextWriter, packing, replies};
use crate::chess::position::attacks::table;
use crate::chess::{Bitboard, Color, Move, Placement, Position, Role, Square};
use crate::cpu::Avx2;

/// How to write a rank that has pieces on some files, with the `/` after it. Each byte is a file,
/// for its letter, or a character with [`LITERAL`] added.
static RANK_TEXTS: [[u8; 16]; 256] = table![[0; 16]; 256, |occupied| {
    let (mut bytes, mut length, mut file) = ([0; 16], 0, 0);
    while file < 8 {
        let gap = ((occupied | 256) >> file).trailing_zeros() as u8;
        bytes[length] = if gap == 0 { file } else { LITERAL + b'0' + gap };
        (length, file) = (length + 1, file + if gap == 0 { 1 } else { gap });
    }
    bytes[length] = LITERAL + b'/';
    bytes
}];

/// A character for each piece, for each run of empty squares, and for the `/`.
static RANK_LENGTHS: [u8; 256] = table![0; 256, |occupied| {
    let empty = !occupied as u8;
    (occupied.count_ones() + (empty & !(empty << 1)).count_ones() + 1) as u8
}];

/// A shuffle makes a zero of any byte with this bit.
const LITERAL: u8 = 0x80;

/// All ones in the byte of each square that is in a set, for the lower or the upper half of the board.
#[inline(always)]
fn spread(_: Avx2, squares: Bitboard, half: usize) -> __m256i {
    const ONES: i64 = 0x0101_0101_0101_0101;
    // SAFETY: the first argument proves AVX2.
    unsafe {
        let first = 4 * half as i64 * ONES;
        let ranks = _mm256_setr_epi64x(first, first + ONES, first + 2 * ONES, first + 3 * ONES);
        let bytes = _mm256_shuffle_epi8(_mm256_set1_epi64x(squares.0.cast_signed()), ranks);
        let bits = _mm256_set1_epi64x(BIT_IN_EACH_BYTE.cast_signed());
        _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bits), bits)
    }
}

// SAFETY: the routines of `packing` fill a slot for each move that they count.
unsafe impl Kernel for Avx2 {
    #[inline(always)]
    fn write_moves(self, slots: &mut Slots, base: u16, scale: u16, targets: Bitboard) -> usize {
        packing::write_ranks(self, slots, base, scale, targets)
    }

    #[inline(always)]
    fn write_pawn_moves(self, slots: &mut Slots, base: u16, step: i32, targets: Bitboard) -> usize {
        packing::write_pawn_moves(self, slots, base, step, targets)
    }

    #[inline(always)]
    fn write_piece_moves(
        self,
        slots: &mut Slots,
        base: u16,
        role: Role,
        origin: Square,
        targets: Bitboard,
    ) -> usize {
        packing::write_piece_moves(self, slots, role, origin, targets).unwrap_or_else(
            #[inline(always)]
            || self.write_moves(slots, base, 1, targets),
        )
    }

    #[inline(always)]
    fn sum_over(self, bytes: &[u8; 64], squares: Bitboard) -> usize {
        // SAFETY: `self` proves AVX2, and the type that is converted holds any bits.
        unsafe {
            let [low, high] = transmute::<[u8; 64], [__m256i; 2]>(*bytes);
            let (low, high) = (
                _mm256_and_si256(low, spread(self, squares, 0)),
                _mm256_and_si256(high, spread(self, squares, 1)),
            );
            let zero = _mm256_setzero_si256();
            let sums = _mm256_add_epi64(_mm256_sad_epu8(low, zero), _mm256_sad_epu8(high, zero));
            transmute::<__m256i, [usize; 4]>(sums).into_iter().sum()
        }
    }

    #[inline(always)]
    fn count_replies<const WHITE: bool>(self, position: &Position, moves: &[Move]) -> u64 {
        replies::count::<WHITE>(self, position, moves)
    }

    /// Spreads the bitboards to a letter for each square, and packs each rank by a table.
    #[inline(always)]
    fn write_placement<const N: usize>(self, placement: &Placement, text: &mut TextWriter<'_, N>) {
        let [_, knights, bishops, rooks, queens, kings] =
            Role::ALL.map(|role| placement.by_role(role));
        // The bits of each piece's place in `LETTERS`.
        let planes = [
            knights | rooks | kings,
            bishops | rooks,
            queens | kings,
            placement.by_color(Color::Black),
        ];
        const LETTERS: [u8; 16] = *b"PNBRQK??pnbrqk??";
        for half in [1, 0] {
            // SAFETY: `self` proves AVX2, and the types that are converted hold any bits.
            let ranks = unsafe {
                let mut places = _mm256_setzero_si256();
                for plane in planes.into_iter().rev() {
                    // All ones are -1, so subtracting them adds the bit.
                    places =
                        _mm256_sub_epi8(_mm256_add_epi8(places, places), spread(self, plane, half));
                }
                let letters = transmute::<[[u8; 16]; 2], __m256i>([LETTERS; 2]);
                let [low, high] =
                    transmute::<__m256i, [__m128i; 2]>(_mm256_shuffle_epi8(letters, places));
                [low, _mm_srli_si128::<8>(low), high, _mm_srli_si128::<8>(high)]
            };
            for (index, letters) in ranks.into_iter().enumerate().rev() {
                let rank = 4 * half + index;
                let files = usize::from((placement.occupied().0 >> (8 * rank)) as u8);
                // SAFETY: `self` proves AVX2, and the types that are converted hold any bits.
                let written = unsafe {
                    let recipe = transmute::<[u8; 16], __m128i>(RANK_TEXTS[files]);
                    let literals = _mm_subs_epu8(recipe, _mm_set1_epi8(LITERAL.cast_signed()));
                    transmute::<__m128i, [u8; 16]>(_mm_or_si128(
                        _mm_shuffle_epi8(letters, recipe),
                        literals,
                    ))
                };
                text.push_first(
                    written,
                    usize::from(RANK_LENGTHS[files] % 16) - usize::from(rank == 0),
                );
            }
        }
    }
}
