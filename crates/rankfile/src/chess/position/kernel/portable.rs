//! The routines that a processor may have a faster way to do, in their portable form.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use super::TextWriter;
use crate::chess::position::attacks::table;
use crate::chess::position::numbering::{Mask, NUMBERING};
use crate::chess::position::{LegalMoves, Ruleset};
use crate::chess::{Bitboard, Color, Move, Placement, Position, Rank, Role, Square};
use crate::cpu::Portable;

/// Room for the most targets in one set.
pub(super) type Slots = [MaybeUninit<Move>; 64];

/// A pawn's origin is its target less its step, so the target counts in both fields of its move.
pub(super) const PAWN_SCALE: u16 = 1 << 6 | 1;

/// # Safety
/// A routine that writes moves must initialise as many of the first slots as it returns.
pub(crate) unsafe trait Kernel: Copy {
    /// Writes `base + scale * square` for each square of `targets`, in order, and returns
    /// their number. The other slots may be overwritten.
    #[inline]
    fn write_moves(self, slots: &mut Slots, base: u16, scale: u16, targets: Bitboard) -> usize {
        let mut count = 0;
        for target in targets {
            slots[count % 64]
                .write(Move::from_bits(base.wrapping_add(scale * target.index() as u16)));
            count += 1;
        }
        count
    }

    /// As [`write_moves`](Self::write_moves), for pawns that all take one step.
    #[inline(always)]
    fn write_pawn_moves(
        self,
        slots: &mut Slots,
        base: u16,
        _step: i32,
        targets: Bitboard,
    ) -> usize {
        self.write_moves(slots, base, PAWN_SCALE, targets)
    }

    /// As [`write_moves`](Self::write_moves), for targets that the piece could reach on an empty board.
    #[inline(always)]
    fn write_piece_moves(
        self,
        slots: &mut Slots,
        base: u16,
        _role: Role,
        _origin: Square,
        targets: Bitboard,
    ) -> usize {
        self.write_moves(slots, base, 1, targets)
    }

    /// Marks the moves from `origin` to `targets`. Its other moves may be cleared.
    #[inline(always)]
    fn mark_moves(self, origin: Square, targets: Bitboard, mask: &mut Mask) {
        for target in targets {
            mask[usize::from(NUMBERING.numbers[origin.index()][target.index()])] = 1;
        }
    }

    /// Overwrites `marks` with 1 for each of `squares`, and 0 for the others.
    #[inline(always)]
    fn mark_squares(self, squares: Bitboard, marks: &mut [u8; 64]) {
        // Loops over single squares mispredict their ends.
        static RANKS: [[u8; 8]; 256] =
            table![[0; 8]; 256, |files| table![0; 8, |file| (files >> file) as u8 & 1]];
        for (rank, files) in marks.as_chunks_mut().0.iter_mut().zip(squares.0.to_le_bytes()) {
            *rank = RANKS[usize::from(files)];
        }
    }

    /// The sum of the bytes of some squares.
    #[inline(always)]
    fn sum_over(self, bytes: &[u8; 64], squares: Bitboard) -> usize {
        squares.into_iter().map(|square| usize::from(bytes[square.index()])).sum()
    }

    /// The number of replies to all of `moves`. Each only carries one piece. Captures en passant
    /// are not counted. `WHITE` tells who replies.
    #[inline]
    fn count_replies<const WHITE: bool>(self, position: &Position, moves: &[Move]) -> u64 {
        let count = |&played| {
            let mut next = position.successor(played);
            next.0.en_passant = None;
            next.count_moves() as u64
        };
        moves.iter().map(count).sum()
    }

    /// Appends the first field of a FEN.
    #[inline]
    fn write_placement<const N: usize>(self, placement: &Placement, text: &mut TextWriter<'_, N>) {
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

// SAFETY: the default routines fill a slot for each move that they count.
unsafe impl Kernel for Portable {}
