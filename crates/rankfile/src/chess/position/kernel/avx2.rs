//! Writing moves and FENs with byte shuffles. Loops over single bits end at a different
//! count each time, and the mispredicted branch costs more than all of this does.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::portable::Slots;
use super::tables::{BIT_IN_EACH_BYTE, BIT_NUMBERS, reach};
use super::{Kernel, TextWriter, replies};
use crate::chess::position::attacks::table;
use crate::chess::{Bitboard, Color, Move, Placement, Position, Role, Square};
use crate::cpu::Avx2;

/// How to write a rank that has pieces on some files.
#[derive(Clone, Copy)]
struct RankText {
    /// For each character the file whose letter it is, or `NO_FILE`; then the digits.
    bytes: [u8; 16],
    length: u8,
}

/// A shuffle makes a zero of this.
const NO_FILE: u8 = 0x80;

static RANK_TEXTS: [RankText; 256] = table![RankText { bytes: [0; 16], length: 0 }; 256, |occupied| {
    let (mut bytes, mut length, mut file) = (table![0; 16, |at| if at < 8 { NO_FILE } else { 0 }], 0, 0);
    while file < 8 {
        let gap = ((occupied | 256) >> file).trailing_zeros() as u8;
        if gap == 0 { bytes[length] = file } else { bytes[8 + length] = b'0' + gap }
        (length, file) = (length + 1, file + if gap == 0 { 1 } else { gap });
    }
    RankText { bytes, length: length as u8 }
}];

// SAFETY: each store of eight moves starts at the count so far, which then grows by at most eight.
unsafe impl Kernel for Avx2 {
    /// A rank at a time.
    #[inline(always)]
    fn write_moves(self, slots: &mut Slots, base: u16, scale: u16, targets: Bitboard) -> usize {
        let (mut left, mut count) = (targets.0, 0);
        loop {
            let first = left.trailing_zeros() & 56;
            let files = (left >> first) as u8;
            // SAFETY: `self` proves AVX2, and at most 56 moves of earlier ranks precede these eight slots.
            unsafe {
                let numbers = _mm_cvtepu8_epi16(_mm_cvtsi64_si128(i64::from_le_bytes(
                    BIT_NUMBERS[usize::from(files)],
                )));
                let base = _mm_set1_epi16(base.wrapping_add(scale * first as u16).cast_signed());
                let moves = _mm_add_epi16(
                    base,
                    _mm_mullo_epi16(numbers, _mm_set1_epi16(scale.cast_signed())),
                );
                _mm_storeu_si128(slots.as_mut_ptr().add(count).cast(), moves);
            }
            count += files.count_ones() as usize;
            left &= !0xff << first;
            if left == 0 {
                return count;
            }
        }
    }

    /// Tests all the squares that the piece could reach at once, and packs those that it can.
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
        // SAFETY: `self` proves AVX2, and at most 24 moves precede each eight slots.
        unsafe {
            let squares = transmute::<[u8; 32], __m256i>(*reach);
            let ranks = _mm256_and_si256(_mm256_srli_epi16::<3>(squares), _mm256_set1_epi8(7));
            let rank_targets =
                _mm256_shuffle_epi8(_mm256_set1_epi64x(targets.0.cast_signed()), ranks);
            let file_bits =
                _mm256_shuffle_epi8(_mm256_set1_epi64x(BIT_IN_EACH_BYTE.cast_signed()), squares);
            let found = _mm256_movemask_epi8(_mm256_cmpeq_epi8(
                _mm256_and_si256(rank_targets, file_bits),
                file_bits,
            ));
            for (squares, found) in
                reach.as_chunks::<8>().0.iter().zip(found.to_le_bytes()).take(eights)
            {
                let order = _mm_cvtsi64_si128(i64::from_le_bytes(BIT_NUMBERS[usize::from(found)]));
                let packed = _mm_cvtepu8_epi16(_mm_shuffle_epi8(
                    _mm_cvtsi64_si128(i64::from_le_bytes(*squares)),
                    order,
                ));
                _mm_storeu_si128(
                    slots.as_mut_ptr().add(count).cast(),
                    _mm_or_si128(packed, _mm_set1_epi16(base.cast_signed())),
                );
                count += found.count_ones() as usize;
            }
        }
        count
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
                let byte_of_square = _mm256_setr_epi64x(
                    0,
                    0x0101_0101_0101_0101,
                    0x0202_0202_0202_0202,
                    0x0303_0303_0303_0303,
                );
                let (bits, mut places) =
                    (_mm256_set1_epi64x(BIT_IN_EACH_BYTE.cast_signed()), _mm256_setzero_si256());
                for plane in planes.into_iter().rev() {
                    let spread = _mm256_shuffle_epi8(
                        _mm256_set1_epi32((plane.0 >> (32 * half)) as i32),
                        byte_of_square,
                    );
                    // A true comparison is -1, so subtracting it adds the bit.
                    places = _mm256_sub_epi8(
                        _mm256_add_epi8(places, places),
                        _mm256_cmpeq_epi8(_mm256_and_si256(spread, bits), bits),
                    );
                }
                transmute::<__m256i, [i64; 4]>(_mm256_shuffle_epi8(
                    transmute::<[[u8; 16]; 2], __m256i>([LETTERS; 2]),
                    places,
                ))
            };
            for (index, letters) in ranks.into_iter().enumerate().rev() {
                let rank = 4 * half + index;
                let RankText { bytes, length } =
                    RANK_TEXTS[usize::from((placement.occupied().0 >> (8 * rank)) as u8)];
                // SAFETY: `self` proves AVX2, and the type that is converted holds any bits.
                let written = unsafe {
                    let recipe = transmute::<[u8; 16], __m128i>(bytes);
                    _mm_cvtsi128_si64(_mm_or_si128(
                        _mm_shuffle_epi8(_mm_cvtsi64_si128(letters), recipe),
                        _mm_srli_si128::<8>(recipe),
                    ))
                };
                text.push_word(written.cast_unsigned(), length.into());
                text.push_if(rank > 0, b'/');
            }
        }
    }
}
