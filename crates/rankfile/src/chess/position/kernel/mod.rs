//! The routines of chess that depend on the processor or need `unsafe`.
//!
//! Each vector routine has a portable twin that gives the same result, and a test that
//! compares the two.

#[cfg(x86_simd)]
mod avx2;
#[cfg(x86_simd)]
mod avx512;
mod inline_text;
mod move_buffer;
#[cfg(arm_simd)]
mod neon;
#[cfg(x86_simd)]
mod packing;
mod portable;
#[cfg(simd)]
mod replies;
#[cfg(simd)]
mod tables;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use inline_text::{InlineText, TextWriter};
pub(crate) use move_buffer::{Filled, MoveBuffer, Unfilled};
pub(crate) use portable::Kernel;
