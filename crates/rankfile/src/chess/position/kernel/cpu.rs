//! The choice between the portable code and that for newer processors.

use std::mem::MaybeUninit;

use super::InlineText;
use crate::chess::{Bitboard, Color, Move, Placement, Rank, Role};

/// The most targets in one set, and the most slots that writing one may touch.
pub(super) const SLOTS: usize = 64 + 8;

/// The routines that a processor may have a faster way to do.
///
/// # Safety
/// [`write_moves`](Self::write_moves) must initialise the slots that it promises to.
#[allow(unsafe_code)]
pub(crate) unsafe trait Cpu: Copy {
    /// Writes `base + scale * square` for each square of `targets`, in order, into the
    /// first `targets.len()` slots. The other slots may be overwritten.
    #[inline(always)]
    fn write_moves(
        self,
        slots: &mut [MaybeUninit<Move>; SLOTS],
        base: u16,
        scale: u16,
        targets: Bitboard,
    ) {
        for (slot, target) in slots.iter_mut().zip(targets) {
            slot.write(Move::from_bits(base.wrapping_add(scale * target.index() as u16)));
        }
    }

    /// Appends the first field of a FEN.
    #[inline(always)]
    fn write_placement<const N: usize>(self, placement: &Placement, text: &mut InlineText<N>) {
        let mut letters = [0; 64];
        for role in Role::ALL {
            for square in placement.by_role(role) {
                let lower_case = u8::from(placement.by_color(Color::Black).contains(square)) << 5;
                letters[square.index()] = role.letter() as u8 | lower_case;
            }
        }
        for rank in Rank::ALL.into_iter().rev() {
            let mut next_file = 0;
            for square in placement.occupied() & Bitboard::rank(rank) {
                let gap = square.file_index() as u8 - next_file;
                text.push_if(gap > 0, b'0' + gap);
                text.push(letters[square.index()]);
                next_file += gap + 1;
            }
            text.push_if(next_file < 8, b'8' - next_file);
            text.push_if(rank != Rank::First, b'/');
        }
    }
}

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

// SAFETY: the default `write_moves` fills a slot for each target.
#[allow(unsafe_code)]
unsafe impl Cpu for Portable {}

/// Runs `$body` with `$cpu` as the best [`Cpu`] that this machine is, and compiled for it.
macro_rules! on_best_cpu {
    (|$cpu:ident| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::chess::position::kernel::Avx2::detect() {
                break 'chosen $cpu.run(
                    #[inline(always)]
                    || $body,
                );
            }
            let $cpu = $crate::chess::position::kernel::Portable;
            $cpu.run(
                #[inline(always)]
                || $body,
            )
        }
    };
}
pub(crate) use on_best_cpu;

impl Portable {
    /// Runs `work` in a function of its own, which keeps the choosing code small.
    #[inline(never)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
