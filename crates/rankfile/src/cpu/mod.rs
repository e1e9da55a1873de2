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

#[cfg(x86_simd)]
pub(crate) use {avx2::Avx2, avx512::Avx512, lanes::Lanes};

/// A kind of processor.
pub(crate) trait Run: Copy {
    /// Runs `work` in a function of its own, compiled for this processor as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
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
    (|$cpu:ident| $body:expr) => {
        $crate::cpu::on_best_cpu!([Avx2], |$cpu| $body)
    };
    ([$($kind:ident),+], |$cpu:ident| $body:expr) => {
        'chosen: {
            $(
                #[cfg(x86_simd)]
                if let Some($cpu) = $crate::cpu::$kind::detect() {
                    break 'chosen $crate::cpu::Run::run(
                        $cpu,
                        #[inline(always)]
                        move || $body,
                    );
                }
            )+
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
