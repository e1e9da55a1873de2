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
    let avx2 = Trial::ignorable_test("the_avx2_framer_agrees", || {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = frame::block::Avx2::detect() {
            frame::tests::compare_with_the_careful_framer(cpu);
            return Ok(Completion::Completed);
        }
        Ok(Completion::ignored_with("the processor lacks AVX2, or RANKFILE_PORTABLE is set"))
    });
    libtest_mimic::run(&Arguments::from_args(), vec![avx2]).exit();
}
