//! The detection of x86-64 processors with AVX2 and BMI.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, Ordering};

use super::Run;

/// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

const UNKNOWN: u8 = 0;
const ABSENT: u8 = 1;
const PRESENT: u8 = 2;
static SUPPORT: AtomicU8 = AtomicU8::new(UNKNOWN);

#[cold]
fn find_support() -> bool {
    let present = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
        && std::env::var_os("RANKFILE_PORTABLE").is_none_or(|value| value.is_empty());
    SUPPORT.store(if present { PRESENT } else { ABSENT }, Ordering::Relaxed);
    present
}

impl Avx2 {
    /// The proof, unless the processor lacks a feature or `RANKFILE_PORTABLE` is set.
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        let support = SUPPORT.load(Ordering::Relaxed);
        (support == PRESENT || (support == UNKNOWN && find_support())).then_some(Self(()))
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
        // SAFETY: `self` exists only where `find_support` found these features.
        unsafe { with_features(work) }
    }
}
