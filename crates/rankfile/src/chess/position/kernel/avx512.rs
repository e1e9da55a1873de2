//! Writing moves with the instruction that packs the chosen bytes of a vector.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::Kernel;
use super::portable::Slots;
use crate::chess::Bitboard;
use crate::chess::position::attacks::table;
use crate::cpu::Avx512;

const SQUARES: [u8; 64] = table![0; 64, |square| square as u8];

// SAFETY: the first 32 slots are always written, and the other 32 when more moves are counted.
unsafe impl Kernel for Avx512 {
    #[inline(always)]
    fn write_moves(self, slots: &mut Slots, base: u16, scale: u16, targets: Bitboard) -> usize {
        // SAFETY: `self` proves the features, and the types that are converted hold any bits.
        let halves: [__m256i; 2] = unsafe {
            transmute(_mm512_maskz_compress_epi8(
                targets.0,
                transmute::<[u8; 64], __m512i>(SQUARES),
            ))
        };
        for (slots, squares) in slots.as_chunks_mut::<32>().0.iter_mut().zip(halves) {
            // SAFETY: `self` proves the features, and 32 slots hold one vector.
            unsafe {
                let scaled = _mm512_mullo_epi16(
                    _mm512_cvtepu8_epi16(squares),
                    _mm512_set1_epi16(scale.cast_signed()),
                );
                let moves = _mm512_add_epi16(scaled, _mm512_set1_epi16(base.cast_signed()));
                _mm512_storeu_si512(slots.as_mut_ptr().cast(), moves);
            }
            if targets.len() <= 32 {
                break;
            }
        }
        targets.len()
    }
}
