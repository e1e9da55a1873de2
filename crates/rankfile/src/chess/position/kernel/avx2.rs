//! The kernel of AVX2, which works on a byte for each square where the portable one loops over them.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::portable::Slots;
use super::tables::BIT_IN_EACH_BYTE;
use super::{Kernel, TextWriter, packing, replies};
use crate::chess::position::attacks::table;
use crate::chess::position::numbering::{Mask, NUMBERING};
use crate::chess::{Bitboard, Color, Move, Placement, Position, Role, Square};
use crate::cpu::Avx2;

/// What follows a rank's letters in the vector that its text is picked from. An empty rank takes
/// its `8` from a square.
const GAPS: [u8; 8] = *b"/1234567";

/// The text of a rank that has pieces on some files, with the `/` after it.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct RankText {
    /// For each character its file, or 8 and its place in [`GAPS`].
    picks: [u8; 15],
    length: u8,
}

static RANK_TEXTS: [RankText; 256] = table![RankText { picks: [0; 15], length: 0 }; 256, |occupied| {
    let (mut picks, mut length, mut file) = ([8; 15], 0, 0);
    while file < 8 {
        let gap = ((occupied | 256) >> file).trailing_zeros() as u8;
        picks[length as usize] = if matches!(gap, 0 | 8) { file } else { 8 + gap };
        (length, file) = (length + 1, file + if gap == 0 { 1 } else { gap });
    }
    RankText { picks, length: length + 1 }
}];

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
    fn mark_moves(self, origin: Square, targets: Bitboard, mask: &mut Mask) {
        let spans = &NUMBERING.spans[origin.index()];
        for span in 0..3 {
            // SAFETY: `self` proves AVX2, and the types that are converted hold any bits.
            let marks = unsafe {
                let [ranks, bits] = transmute::<[[u8; 16]; 2], [__m128i; 2]>([
                    spans.ranks[span],
                    spans.file_bits[span],
                ]);
                let files = _mm_shuffle_epi8(_mm_cvtsi64_si128(targets.0.cast_signed()), ranks);
                let marks = _mm_min_epu8(_mm_and_si128(files, bits), _mm_set1_epi8(1));
                transmute::<__m128i, [u8; 16]>(marks)
            };
            mask[spans.starts[span].into()..][..16].copy_from_slice(&marks);
        }
    }

    #[inline(always)]
    fn mark_squares(self, squares: Bitboard, marks: &mut [u8; 64]) {
        for (half, marks) in marks.as_chunks_mut().0.iter_mut().enumerate() {
            // SAFETY: `self` proves AVX2, and the type that is converted holds any bits.
            *marks = unsafe {
                transmute::<__m256i, [u8; 32]>(_mm256_abs_epi8(spread(self, squares, half)))
            };
        }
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
        let ([r1, r2, r3, r4], [r5, r6, r7, r8]) =
            (letters(self, placement, 0), letters(self, placement, 1));
        let (letters, occupied) = ([r1, r2, r3, r4, r5, r6, r7, r8], placement.occupied().0);
        text.push_ranks(
            #[inline(always)]
            |rank| {
                let recipe = &RANK_TEXTS[usize::from((occupied >> (8 * rank)) as u8)];
                // SAFETY: `self` proves AVX2, and each type that is converted is 16 bytes of any bits.
                let written = unsafe {
                    let picks = transmute::<RankText, __m128i>(*recipe);
                    transmute::<__m128i, [u8; 16]>(_mm_shuffle_epi8(letters[rank], picks))
                };
                (written, recipe.length.into())
            },
        );
    }
}

/// For each rank of the lower or the upper half of the board: its letters, and then [`GAPS`].
#[inline(always)]
fn letters(cpu: Avx2, placement: &Placement, half: usize) -> [__m128i; 4] {
    const LETTERS: [u8; 16] = *b"8PNBRQK??pnbrqk?";
    let [pawns, knights, bishops, rooks, queens, kings] =
        Role::ALL.map(|role| placement.by_role(role));
    // The bits of each piece's place in `LETTERS`, from the highest.
    let planes = [
        placement.by_color(Color::Black),
        rooks | queens | kings,
        knights | bishops | kings,
        pawns | bishops | queens,
    ];
    // SAFETY: `cpu` proves AVX2, and the types that are converted hold any bits.
    unsafe {
        let mut places = _mm256_setzero_si256();
        for plane in planes {
            // All ones are -1, so subtracting them adds the bit.
            places = _mm256_sub_epi8(_mm256_add_epi8(places, places), spread(cpu, plane, half));
        }
        let letters = transmute::<[[u8; 16]; 2], __m256i>([LETTERS; 2]);
        let (ranks, gaps) =
            (_mm256_shuffle_epi8(letters, places), _mm256_set1_epi64x(i64::from_le_bytes(GAPS)));
        let [first, third] = transmute::<__m256i, [__m128i; 2]>(_mm256_unpacklo_epi64(ranks, gaps));
        let [second, fourth] =
            transmute::<__m256i, [__m128i; 2]>(_mm256_unpackhi_epi64(ranks, gaps));
        [first, second, third, fourth]
    }
}
