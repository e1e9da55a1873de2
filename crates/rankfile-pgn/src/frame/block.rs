//! Thirty-two bytes at a time.

use std::array;
use std::ops::{BitAnd, BitOr};

use wide::i8x16;

/// A way to load [`Block`]s.
pub(crate) trait Cpu: Copy {
    type Block: Block;

    fn load(self, bytes: &[u8; 32]) -> Self::Block;
}

/// Thirty-two bytes. A comparison makes each all ones or all zeros.
pub(crate) trait Block: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn is(self, byte: u8) -> Self;
    fn matches(self, other: Self) -> Self;
    /// The bytes that are less than `byte`, or are not ASCII.
    fn is_below(self, byte: u8) -> Self;
    fn with_bits(self, bits: u8) -> Self;
    fn without(self, other: Self) -> Self;
    /// A bit for each byte of a comparison.
    fn bits(self) -> u32;
}

/// Any processor, with whatever vectors every processor of its family has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[derive(Clone, Copy)]
pub(crate) struct PortableBlock([i8x16; 2]);

impl Cpu for Portable {
    type Block = PortableBlock;

    #[inline(always)]
    fn load(self, bytes: &[u8; 32]) -> PortableBlock {
        let (parts, _) = bytes.as_chunks::<16>();
        PortableBlock(array::from_fn(|index| i8x16::new(parts[index].map(u8::cast_signed))))
    }
}

impl PortableBlock {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(i8x16, i8x16) -> i8x16) -> Self {
        let (Self([a, b]), Self([c, d])) = (self, other);
        Self([combine(a, c), combine(b, d)])
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([i8x16::splat(byte.cast_signed()); 2])
    }
}

impl BitAnd for PortableBlock {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, BitAnd::bitand)
    }
}

impl BitOr for PortableBlock {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, BitOr::bitor)
    }
}

impl Block for PortableBlock {
    #[inline(always)]
    fn matches(self, other: Self) -> Self {
        self.zip(other, |left, right| left.simd_eq(right))
    }

    #[inline(always)]
    fn is(self, byte: u8) -> Self {
        self.matches(Self::splat(byte))
    }

    #[inline(always)]
    fn is_below(self, byte: u8) -> Self {
        self.zip(Self::splat(byte), |left, right| left.simd_lt(right))
    }

    #[inline(always)]
    fn with_bits(self, bits: u8) -> Self {
        self | Self::splat(bits)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |kept, removed| kept & !removed)
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.iter().rev().fold(0, |bits, part| bits << 16 | part.to_bitmask())
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;
    use std::ops::{BitAnd, BitOr};
    use std::sync::LazyLock;

    use super::{Block, Cpu};

    /// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT.
    #[derive(Clone, Copy)]
    pub(crate) struct Avx2(());

    impl Avx2 {
        /// The proof, unless the processor lacks a feature or `RANKFILE_PORTABLE` is set.
        pub(crate) fn detect() -> Option<Self> {
            static IS_PRESENT: LazyLock<bool> = LazyLock::new(|| {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt")
                    && std::env::var_os("RANKFILE_PORTABLE").is_none_or(|value| value.is_empty())
            });
            IS_PRESENT.then_some(Self(()))
        }

        /// Runs `work` compiled with the features, as far as it is inlined.
        #[inline(always)]
        pub(crate) fn run(self, work: impl FnOnce()) {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_features(work: impl FnOnce()) {
                work();
            }
            // SAFETY: `self` exists only where `detect` found these features.
            unsafe { with_features(work) }
        }
    }

    /// One can be made only by an [`Avx2`], so having one proves that the instructions exist.
    #[derive(Clone, Copy)]
    pub(crate) struct Avx2Block(__m256i);

    impl Cpu for Avx2 {
        type Block = Avx2Block;

        #[inline(always)]
        fn load(self, bytes: &[u8; 32]) -> Avx2Block {
            // SAFETY: both types are 32 bytes that may hold any bits.
            Avx2Block(unsafe { std::mem::transmute::<[u8; 32], __m256i>(*bytes) })
        }
    }

    /// Wraps intrinsics that only compute, and so need nothing but AVX2.
    macro_rules! block {
        ($intrinsics:expr) => {
            // SAFETY: an `Avx2Block` is at hand wherever this is used.
            Avx2Block(unsafe { $intrinsics })
        };
    }

    impl BitAnd for Avx2Block {
        type Output = Self;

        #[inline(always)]
        fn bitand(self, other: Self) -> Self {
            block!(_mm256_and_si256(self.0, other.0))
        }
    }

    impl BitOr for Avx2Block {
        type Output = Self;

        #[inline(always)]
        fn bitor(self, other: Self) -> Self {
            block!(_mm256_or_si256(self.0, other.0))
        }
    }

    impl Block for Avx2Block {
        #[inline(always)]
        fn matches(self, other: Self) -> Self {
            block!(_mm256_cmpeq_epi8(self.0, other.0))
        }

        #[inline(always)]
        fn is(self, byte: u8) -> Self {
            block!(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(byte.cast_signed())))
        }

        #[inline(always)]
        fn is_below(self, byte: u8) -> Self {
            block!(_mm256_cmpgt_epi8(_mm256_set1_epi8(byte.cast_signed()), self.0))
        }

        #[inline(always)]
        fn with_bits(self, bits: u8) -> Self {
            block!(_mm256_or_si256(self.0, _mm256_set1_epi8(bits.cast_signed())))
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            block!(_mm256_andnot_si256(other.0, self.0))
        }

        #[inline(always)]
        fn bits(self) -> u32 {
            // SAFETY: `self` proves AVX2.
            unsafe { _mm256_movemask_epi8(self.0) }.cast_unsigned()
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub(crate) use neon::Neon;

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon {
    use std::arch::aarch64::*;
    use std::mem::transmute;
    use std::ops::{BitAnd, BitOr};
    use std::sync::LazyLock;

    use super::{Block, Cpu};

    /// The choice to use NEON. The module is compiled only for targets that always have it.
    #[derive(Clone, Copy)]
    pub(crate) struct Neon(());

    impl Neon {
        /// The choice, unless `RANKFILE_PORTABLE` is set.
        pub(crate) fn detect() -> Option<Self> {
            static IS_CHOSEN: LazyLock<bool> = LazyLock::new(|| {
                std::env::var_os("RANKFILE_PORTABLE").is_none_or(|value| value.is_empty())
            });
            IS_CHOSEN.then_some(Self(()))
        }
    }

    #[derive(Clone, Copy)]
    pub(crate) struct NeonBlock([uint8x16_t; 2]);

    impl Cpu for Neon {
        type Block = NeonBlock;

        #[inline(always)]
        fn load(self, bytes: &[u8; 32]) -> NeonBlock {
            // SAFETY: both types are 32 bytes that may hold any bits.
            NeonBlock(unsafe { transmute::<[u8; 32], [uint8x16_t; 2]>(*bytes) })
        }
    }

    /// Applies intrinsics that only compute to each half of some blocks.
    macro_rules! halves {
        ($($half:ident in $block:expr),+ => $intrinsics:expr) => {
            // SAFETY: the target has NEON.
            NeonBlock(unsafe {
                [{ $(let $half = $block.0[0];)+ $intrinsics }, { $(let $half = $block.0[1];)+ $intrinsics }]
            })
        };
    }

    impl BitAnd for NeonBlock {
        type Output = Self;

        #[inline(always)]
        fn bitand(self, other: Self) -> Self {
            halves!(left in self, right in other => vandq_u8(left, right))
        }
    }

    impl BitOr for NeonBlock {
        type Output = Self;

        #[inline(always)]
        fn bitor(self, other: Self) -> Self {
            halves!(left in self, right in other => vorrq_u8(left, right))
        }
    }

    impl Block for NeonBlock {
        #[inline(always)]
        fn matches(self, other: Self) -> Self {
            halves!(left in self, right in other => vceqq_u8(left, right))
        }

        #[inline(always)]
        fn is(self, byte: u8) -> Self {
            halves!(half in self => vceqq_u8(half, vdupq_n_u8(byte)))
        }

        #[inline(always)]
        fn is_below(self, byte: u8) -> Self {
            halves!(half in self => vcltq_s8(vreinterpretq_s8_u8(half), vdupq_n_s8(byte.cast_signed())))
        }

        #[inline(always)]
        fn with_bits(self, bits: u8) -> Self {
            halves!(half in self => vorrq_u8(half, vdupq_n_u8(bits)))
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            halves!(kept in self, removed in other => vbicq_u8(kept, removed))
        }

        /// NEON cannot gather a bit from each byte, so each keeps a bit of its own, and neighbours
        /// are added. Both halves share those additions, which the portable block cannot have them do.
        #[inline(always)]
        fn bits(self) -> u32 {
            let Self([low, high]) = halves!(half in self => {
                vandq_u8(half, vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)))
            });
            // SAFETY: the target has NEON.
            unsafe {
                let pairs = vpaddq_u8(low, high);
                let fours = vpaddq_u8(pairs, pairs);
                vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
            }
        }
    }
}
