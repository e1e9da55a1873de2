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
mod portable;
#[cfg(x86_simd)]
mod replies;
#[cfg(all(test, x86_simd))]
pub(crate) mod tests;

pub(crate) use inline_text::{InlineText, TextWriter};
pub(crate) use move_buffer::{Filled, MoveBuffer, Unfilled};
pub(crate) use portable::Kernel;
#[cfg(x86_simd)]
pub(super) use replies::count_replies;
