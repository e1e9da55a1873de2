//! The detection of x86-64 processors that can pack the bytes of a 512-bit vector.

#![allow(unsafe_code)]

use super::avx2::has_features;
use super::{Level, Run};

/// Proof that the processor has AVX-512 with VBMI2, and all that [`Avx2`](super::Avx2) proves.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    /// The proof, unless the processor lacks a feature or `RANKFILE_PORTABLE` is set.
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        (super::level() >= Level::Avx512 as u8).then_some(Self(()))
    }

    pub(super) fn is_present() -> bool {
        has_features!("avx512f", "avx512bw", "avx512vbmi2", "avx512vl")
    }
}

impl Run for Avx512 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512vbmi2,avx512vl")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { with_features(work) }
    }
}
