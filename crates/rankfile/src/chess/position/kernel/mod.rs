//! The routines of chess that depend on the processor or need `unsafe`.
//!
//! Each vector routine has a portable twin that gives the same result, and a test that
//! compares the two.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod inline_text;
mod move_buffer;
#[cfg(target_arch = "x86_64")]
mod replies;
mod routines;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;

pub(crate) use inline_text::{InlineText, Pen};
pub(crate) use move_buffer::{Blank, Filled, MoveBuffer};
#[cfg(target_arch = "x86_64")]
pub(super) use replies::count_replies;
pub(crate) use routines::Routines;
