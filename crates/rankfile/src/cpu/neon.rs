//! 64-bit Arm, and four bitboards in two of its vectors.

#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor};

use super::{Level, Run};

/// The choice to use NEON. The module is compiled only for targets that always have it.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    /// The choice, unless `RANKFILE_PORTABLE` is set.
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        (super::level() >= Level::Simd as u8).then_some(Self(()))
    }

    #[inline(always)]
    pub(crate) fn splat(self, value: u64) -> Lanes {
        self.lanes([value; 4])
    }

    #[inline(always)]
    pub(crate) fn lanes(self, values: [u64; 4]) -> Lanes {
        // SAFETY: both types are 32 bytes that may hold any bits.
        Lanes(unsafe { transmute::<[u64; 4], [uint64x2_t; 2]>(values) })
    }

    /// One small value in each lane.
    #[inline(always)]
    pub(crate) fn widen(self, values: [u16; 4]) -> Lanes {
        self.lanes(values.map(u64::from))
    }
}

impl Run for Neon {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Four 64-bit lanes, with the methods that those of AVX2 have.
#[derive(Clone, Copy)]
pub(crate) struct Lanes([uint64x2_t; 2]);

/// Applies intrinsics that only compute to each half of some lanes.
macro_rules! halves {
    ($($half:ident in $lanes:expr),+ => $intrinsics:expr) => {
        // SAFETY: the target has NEON.
        Lanes(unsafe {
            [{ $(let $half = $lanes.0[0];)+ $intrinsics }, { $(let $half = $lanes.0[1];)+ $intrinsics }]
        })
    };
}

impl Lanes {
    /// Each lane shifted left by `offset`, or right if that is negative.
    #[inline(always)]
    pub(crate) fn shift(self, offset: i32) -> Self {
        halves!(half in self => vshlq_u64(half, vdupq_n_s64(offset.into())))
    }

    /// Each lane shifted left by the matching lane of `counts`.
    #[inline(always)]
    pub(crate) fn shift_left_by(self, counts: Self) -> Self {
        halves!(half in self, count in counts => vshlq_u64(half, vreinterpretq_s64_u64(count)))
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        halves!(kept in self, removed in other => vbicq_u64(kept, removed))
    }

    /// All ones in the lanes that are equal.
    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> Self {
        halves!(left in self, right in other => vceqq_u64(left, right))
    }

    /// All ones in the lanes that are zero.
    #[inline(always)]
    pub(crate) fn is_zero(self) -> Self {
        halves!(half in self => vceqzq_u64(half))
    }

    /// Whether any lane has a bit set.
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64(vorrq_u64(self.0[0], self.0[1]))) != 0 }
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        halves!(left in self, right in other => vaddq_u64(left, right))
    }

    #[inline(always)]
    pub(crate) fn minus_one(self) -> Self {
        halves!(half in self => vsubq_u64(half, vdupq_n_u64(1)))
    }

    #[inline(always)]
    pub(crate) fn minus_in_bytes(self, other: Self) -> Self {
        halves!(left in self, right in other => {
            vreinterpretq_u64_u8(vsubq_u8(vreinterpretq_u8_u64(left), vreinterpretq_u8_u64(right)))
        })
    }

    /// The number of bits set in each byte.
    #[inline(always)]
    pub(crate) fn count_in_bytes(self) -> Self {
        halves!(half in self => vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(half))))
    }

    /// The sum of the eight bytes of each lane.
    #[inline(always)]
    pub(crate) fn sum_bytes(self) -> Self {
        halves!(half in self => vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u64(half)))))
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes that may hold any bits.
        unsafe { transmute(self.0) }
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $intrinsic:ident) => {
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                halves!(left in self, right in other => $intrinsic(left, right))
            }
        }
    };
}

operator!(BitAnd, bitand, vandq_u64);
operator!(BitOr, bitor, vorrq_u64);
operator!(BitXor, bitxor, veorq_u64);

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
