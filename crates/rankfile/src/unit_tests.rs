//! The list of unit tests.
//!
//! They have a harness of their own, since Rust's cannot skip a test at run time, and one of a
//! vector kernel that this processor lacks must not pass unseen. `#[test]` does nothing here:
//! add a new test to the list.

use libtest_mimic::{Arguments, Completion, Trial};

use crate::chess::position::kernel::{Kernel, tests as chess};
use crate::chess::position::{attacks, compact_attacks};
use crate::cpu::{Portable, Run};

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

fn kernel_trials<C: Kernel + Run + Send + 'static>(cpu: Option<C>, kind: &str) -> [Trial; 6] {
    let trial = |name: &str, test: fn(C)| on(cpu, &alloc::format!("{kind}::{name}"), test);
    [
        trial("replies_are_counted_alike", chess::replies_are_counted_alike),
        trial("moves_are_listed_alike", chess::moves_are_listed_alike),
        trial("moves_are_marked_alike", chess::moves_are_marked_alike),
        trial("squares_are_marked_alike", chess::squares_are_marked_alike),
        trial("drops_are_listed_alike", chess::drops_are_listed_alike),
        trial("placements_are_written_alike", chess::placements_are_written_alike),
    ]
}

pub(crate) fn main() {
    let mut trials = alloc::vec![
        on(Some(()), "attacks::magic_lookups_agree_with_walking", |()| {
            attacks::tests::lookups_agree_with_walking()
        }),
        on(Some(()), "attacks::arithmetic_agrees_with_the_tables", |()| {
            compact_attacks::tests::agree_with_the_tables()
        }),
    ];
    trials.push(on(Some(Portable), "portable::replies_are_counted_alike", {
        chess::replies_are_counted_alike
    }));
    #[cfg(x86_simd)]
    {
        let (avx2, avx512) = (crate::cpu::Avx2::detect(), crate::cpu::Avx512::detect());
        trials.extend(kernel_trials(avx2, "avx2"));
        trials.push(on(avx2, "avx2::reversi_is_played_alike", crate::reversi::is_played_alike));
        trials.extend(kernel_trials(avx512, "avx512"));
    }
    #[cfg(arm_simd)]
    trials.extend(kernel_trials(crate::cpu::Neon::detect(), "neon"));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
