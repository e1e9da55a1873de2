//! The scanner's vector code against the careful framer.
//!
//! Rust's own harness cannot skip a test at run time, and on a processor without the instructions
//! this one must not pass unseen. So it has another, and takes the private modules in by their paths.

#![allow(dead_code, unused_imports)]

#[path = "../src/frame/mod.rs"]
mod frame;
#[path = "../src/syntax/mod.rs"]
mod syntax;

use libtest_mimic::{Arguments, Completion, Trial};

fn main() {
    let vectors = Trial::ignorable_test("the_vector_framer_agrees", || {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = frame::block::Avx2::detect() {
            frame::tests::compare_with_the_careful_framer(cpu);
            return Ok(Completion::Completed);
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        if let Some(cpu) = frame::block::Neon::detect() {
            frame::tests::compare_with_the_careful_framer(cpu);
            return Ok(Completion::Completed);
        }
        Ok(Completion::ignored_with("there is no AVX2 or NEON, or RANKFILE_PORTABLE is set"))
    });
    libtest_mimic::run(&Arguments::from_args(), vec![vectors]).exit();
}
