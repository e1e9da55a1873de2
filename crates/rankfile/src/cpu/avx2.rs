//! The detection of x86-64 processors with AVX2 and BMI.

#![allow(unsafe_code)]

use super::{Level, Run};

/// Whether the processor has all of these. Only `std` can ask it; without that, the build tells.
macro_rules! has_features {
    ($($name:tt),*) => {{
        #[cfg(feature = "std")]
        let present = $(std::is_x86_feature_detected!($name))&&*;
        #[cfg(not(feature = "std"))]
        let present = cfg!(all($(target_feature = $name),*));
        present
    }};
}
pub(super) use has_features;

/// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    /// The proof, unless the processor lacks a feature or `RANKFILE_PORTABLE` is set.
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        (super::level() >= Level::Simd as u8).then_some(Self(()))
    }

    pub(super) fn is_present() -> bool {
        has_features!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt")
    }
}

impl Run for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn call<A, B, T>(self, first: A, second: B, work: impl FnOnce(A, B) -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<A, B, T>(first: A, second: B, work: impl FnOnce(A, B) -> T) -> T {
            work(first, second)
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { with_features(first, second, work) }
    }
}
