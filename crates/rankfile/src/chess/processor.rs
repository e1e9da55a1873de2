//! Lets another crate's loop over moves be compiled for the processor that it runs on.

use super::position::kernel::Kernel;
use super::variant::VariantPosition;
use super::{Bitboard, Move};
use crate::cpu::Portable;
#[cfg(x86_simd)]
use crate::cpu::{Avx2, Run};

/// What is known of the processor within [`Processor::run`].
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Processor {
    #[cfg(x86_simd)]
    avx2: Option<Avx2>,
}

impl Processor {
    /// Compiles `work` for each kind of processor, as far as it is inlined, and runs it.
    #[inline(always)]
    pub fn run<T>(work: impl FnOnce(Self) -> T) -> T {
        #[cfg(x86_simd)]
        if let Some(cpu) = Avx2::detect() {
            return cpu.run(
                #[inline(always)]
                || work(Self { avx2: Some(cpu) }),
            );
        }
        work(Self {
            #[cfg(x86_simd)]
            avx2: None,
        })
    }

    /// Overwrites `marks` with 1 for each of `squares`, and 0 for the others.
    #[inline(always)]
    pub fn mark_squares(self, squares: Bitboard, marks: &mut [u8; 64]) {
        #[cfg(x86_simd)]
        if let Some(cpu) = self.avx2 {
            return cpu.mark_squares(squares, marks);
        }
        Portable.mark_squares(squares, marks);
    }

    /// As [`VariantPosition::play_exact_san`], with no call for most moves.
    #[inline(always)]
    pub fn play_exact_san(self, position: &mut VariantPosition, text: &[u8]) -> Option<Move> {
        #[cfg(x86_simd)]
        if let (Some(cpu), VariantPosition::Chess(position)) = (self.avx2, &mut *position) {
            return super::notation::exact_san::lanes::play_inline(cpu, position, text);
        }
        position.play_exact_san(text)
    }
}
