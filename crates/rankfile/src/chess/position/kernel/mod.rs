//! The code that depends on the processor, and all of the crate's `unsafe`.
//!
//! Each vector routine has a portable twin that gives the same result, and a test that
//! compares the two.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cpu;
mod inline_text;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod move_buffer;
#[cfg(target_arch = "x86_64")]
mod replies;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use cpu::{Cpu, Portable, on_best_cpu};
pub(crate) use inline_text::InlineText;
pub(super) use move_buffer::MoveBuffer;
#[cfg(target_arch = "x86_64")]
pub(super) use replies::count_replies;
