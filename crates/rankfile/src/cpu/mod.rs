//! The choice, at run time, between portable code and code for newer processors.
//!
//! The choice is made once for each call into the library, and all that the call then does
//! is inlined into a function that is compiled for the chosen processor.
//!
//! That is what `#[inline(always)]` is for in this crate. A function that is left out of line is
//! compiled for the oldest processor, and then calls each vector instruction as a function. The
//! mark stays on the way to those instructions, and where the compiler declined a plain `#[inline]`
//! in the benchmarks; small functions need only `#[inline]`.

#[cfg(x86_simd)]
mod avx2;
#[cfg(x86_simd)]
mod avx512;
#[cfg(x86_simd)]
mod lanes;
#[cfg(arm_simd)]
mod neon;

#[cfg(arm_simd)]
pub(crate) use neon::{Lanes, Neon};
#[cfg(x86_simd)]
pub(crate) use {avx2::Avx2, avx512::Avx512, lanes::Lanes};

/// The processor whose vectors are [`Lanes`].
#[cfg(x86_simd)]
pub(crate) type Simd = Avx2;
#[cfg(arm_simd)]
pub(crate) type Simd = Neon;

/// The best code that is to be used. Each level implies those before it.
#[cfg(simd)]
enum Level {
    Portable = 1,
    Simd,
    #[cfg(x86_simd)]
    Avx512,
}

/// The number of the [`Level`] of this processor, or of the lowest if `RANKFILE_PORTABLE` is set.
#[cfg(simd)]
#[inline(always)]
fn level() -> u8 {
    use core::sync::atomic::{AtomicU8, Ordering};

    const UNKNOWN: u8 = 0;
    static LEVEL: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[cold]
    fn find() -> u8 {
        let level = match () {
            #[cfg(feature = "std")]
            () if std::env::var_os("RANKFILE_PORTABLE").is_some_and(|it| !it.is_empty()) => {
                Level::Portable
            }
            #[cfg(x86_simd)]
            () if !Avx2::is_present() => Level::Portable,
            #[cfg(x86_simd)]
            () if Avx512::is_present() => Level::Avx512,
            () => Level::Simd,
        } as u8;
        LEVEL.store(level, Ordering::Relaxed);
        level
    }

    match LEVEL.load(Ordering::Relaxed) {
        UNKNOWN => find(),
        level => level,
    }
}

/// A kind of processor.
pub(crate) trait Run: Copy {
    /// Runs `work` in a function of its own, compiled for this processor as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// The same for work so short that its arguments should come in registers.
    #[inline(always)]
    fn call<A, B, T>(self, first: A, second: B, work: impl FnOnce(A, B) -> T) -> T {
        #[inline(never)]
        fn apart<A, B, T>(first: A, second: B, work: impl FnOnce(A, B) -> T) -> T {
            work(first, second)
        }
        apart(first, second, work)
    }
}

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Run for Portable {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Runs `$body` with `$cpu` as the first of the listed kinds of processor that this machine is,
/// or as [`Portable`]. Each kind compiles the body again, so the default is AVX2 alone.
macro_rules! on_best_cpu {
    (@if_built Neon, $attempt:block) => {
        #[cfg(arm_simd)]
        $attempt
    };
    (@if_built $kind:ident, $attempt:block) => {
        #[cfg(x86_simd)]
        $attempt
    };
    (|$cpu:ident| $body:expr) => {
        $crate::cpu::on_best_cpu!([Avx2], |$cpu| $body)
    };
    ([$($kind:ident),+], |$cpu:ident| $body:expr) => {
        'chosen: {
            $($crate::cpu::on_best_cpu!(@if_built $kind, {
                if let Some($cpu) = $crate::cpu::$kind::detect() {
                    break 'chosen $crate::cpu::Run::run(
                        $cpu,
                        #[inline(always)]
                        move || $body,
                    );
                }
            });)+
            let $cpu = $crate::cpu::Portable;
            break 'chosen $crate::cpu::Run::run(
                $cpu,
                #[inline(always)]
                move || $body,
            );
        }
    };
}
pub(crate) use on_best_cpu;
