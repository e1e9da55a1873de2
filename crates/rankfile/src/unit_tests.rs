//! The list of unit tests.
//!
//! They have a harness of their own, since Rust's cannot skip a test at run time, and one of a
//! vector kernel that this processor lacks must not pass unseen. `#[test]` does nothing here:
//! add a new test to the list.

use libtest_mimic::{Arguments, Completion, Trial};

use crate::chess::position::{attacks, compact_attacks};

/// A test that needs `cpu`, and is reported as ignored without it.
fn on<C: Send + 'static>(cpu: Option<C>, name: &str, test: fn(C)) -> Trial {
    Trial::ignorable_test(name, move || {
        let Some(cpu) = cpu else {
            return Ok(Completion::ignored_with(
                "the processor lacks it, or RANKFILE_PORTABLE is set",
            ));
        };
        test(cpu);
        Ok(Completion::Completed)
    })
}

pub(crate) fn main() {
    let trials = alloc::vec![
        on(Some(()), "attacks::magic_lookups_agree_with_walking", |()| {
            attacks::tests::lookups_agree_with_walking()
        }),
        on(Some(()), "attacks::arithmetic_agrees_with_the_tables", |()| {
            compact_attacks::tests::agree_with_the_tables()
        }),
    ];
    #[cfg(x86_simd)]
    let trials = {
        use crate::chess::position::kernel::tests as chess;
        use crate::cpu::{Avx2, Avx512};

        let (avx2, avx512) = (Avx2::detect(), Avx512::detect());
        let kernels = [
            on(avx2, "avx2::replies_are_counted_alike", chess::replies_are_counted_alike),
            on(avx2, "avx2::moves_are_listed_alike", chess::moves_are_listed_alike),
            on(avx2, "avx2::drops_are_listed_alike", chess::drops_are_listed_alike),
            on(avx2, "avx2::placements_are_written_alike", chess::placements_are_written_alike),
            on(avx2, "avx2::reversi_is_played_alike", crate::reversi::is_played_alike),
            on(avx512, "avx512::moves_are_listed_alike", chess::moves_are_listed_alike),
            on(avx512, "avx512::drops_are_listed_alike", chess::drops_are_listed_alike),
        ];
        trials.into_iter().chain(kernels).collect()
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
