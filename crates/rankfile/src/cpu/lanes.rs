//! Four bitboards in one AVX2 vector.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor};

use super::Avx2;

/// Four 64-bit lanes. One can be made only from an [`Avx2`], so having one proves that
/// the instructions exist.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m256i);

/// Wraps intrinsics that only compute, and so need nothing but AVX2.
macro_rules! lanes {
    ($intrinsics:expr) => {
        // SAFETY: a `Lanes` or an `Avx2` is at hand wherever this is used.
        Lanes(unsafe { $intrinsics })
    };
}

impl Avx2 {
    #[inline(always)]
    pub(crate) fn splat(self, value: u64) -> Lanes {
        lanes!(_mm256_set1_epi64x(value as i64))
    }

    #[inline(always)]
    pub(crate) fn lanes(self, values: [u64; 4]) -> Lanes {
        lanes!(core::mem::transmute::<[u64; 4], __m256i>(values))
    }

    /// One small value in each lane.
    #[inline(always)]
    pub(crate) fn widen(self, values: [u16; 4]) -> Lanes {
        let packed = values.iter().rev().fold(0, |packed, &next| packed << 16 | i64::from(next));
        lanes!(_mm256_cvtepu16_epi64(_mm_cvtsi64_si128(packed)))
    }
}

impl Lanes {
    /// Each lane shifted left by `offset`, or right if that is negative.
    #[inline(always)]
    pub(crate) fn shift(self, offset: i32) -> Self {
        if offset >= 0 {
            lanes!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(offset)))
        } else {
            lanes!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(-offset)))
        }
    }

    /// Each lane shifted left by the matching lane of `counts`.
    #[inline(always)]
    pub(crate) fn shift_left_by(self, counts: Self) -> Self {
        lanes!(_mm256_sllv_epi64(self.0, counts.0))
    }

    /// Each lane shifted right by the matching lane of `counts`.
    #[inline(always)]
    pub(crate) fn shift_right_by(self, counts: Self) -> Self {
        lanes!(_mm256_srlv_epi64(self.0, counts.0))
    }

    /// The lanes that each two bits of `ORDER` name, from its lowest.
    #[inline(always)]
    pub(crate) fn arranged<const ORDER: i32>(self) -> Self {
        lanes!(_mm256_permute4x64_epi64::<ORDER>(self.0))
    }

    /// Its first two lanes, and then those of `other`.
    #[inline(always)]
    pub(crate) fn first_two_with(self, other: Self) -> Self {
        lanes!(_mm256_permute2x128_si256::<0x20>(self.0, other.0))
    }

    /// All ones in the lanes that are greater, as signed numbers.
    #[inline(always)]
    pub(crate) fn exceeds(self, other: Self) -> Self {
        lanes!(_mm256_cmpgt_epi64(self.0, other.0))
    }

    /// The bits that are set in any lane.
    #[inline(always)]
    pub(crate) fn union(self) -> u64 {
        let halves = self | lanes!(_mm256_permute2x128_si256::<1>(self.0, self.0));
        (halves | lanes!(_mm256_unpackhi_epi64(halves.0, halves.0))).to_array()[0]
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        lanes!(_mm256_andnot_si256(other.0, self.0))
    }

    /// All ones in the lanes that are equal.
    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> Self {
        lanes!(_mm256_cmpeq_epi64(self.0, other.0))
    }

    /// All ones in the lanes that are zero.
    #[inline(always)]
    pub(crate) fn is_zero(self) -> Self {
        self.equals(lanes!(_mm256_setzero_si256()))
    }

    /// Whether any lane has a bit set.
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        lanes!(_mm256_add_epi64(self.0, other.0))
    }

    #[inline(always)]
    pub(crate) fn minus_one(self) -> Self {
        self.plus(lanes!(_mm256_set1_epi64x(-1)))
    }

    #[inline(always)]
    pub(crate) fn minus_in_bytes(self, other: Self) -> Self {
        lanes!(_mm256_sub_epi8(self.0, other.0))
    }

    /// The number of bits set in each byte.
    #[inline(always)]
    pub(crate) fn count_in_bytes(self) -> Self {
        lanes!({
            let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let nibble = _mm256_set1_epi8(0x0f);
            let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(self.0, nibble));
            let high = _mm256_shuffle_epi8(
                counts,
                _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), nibble),
            );
            _mm256_add_epi8(low, high)
        })
    }

    /// The sum of the eight bytes of each lane.
    #[inline(always)]
    pub(crate) fn sum_bytes(self) -> Self {
        lanes!(_mm256_sad_epu8(self.0, _mm256_setzero_si256()))
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes that may hold any bits.
        unsafe { core::mem::transmute(self.0) }
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $intrinsic:ident) => {
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                lanes!($intrinsic(self.0, other.0))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl BitAndAssign for Lanes {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
