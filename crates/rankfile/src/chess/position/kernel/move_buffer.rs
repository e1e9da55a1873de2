//! The storage of a move list. It is left uninitialised, since clearing it would cost more
//! than generating the moves.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::Cpu;
use super::cpu::SLOTS;
use crate::chess::position::moves::Kind;
use crate::chess::position::sink::Sink;
use crate::chess::{Bitboard, Move, Square};

/// More moves than any position has.
///
/// With n pieces, a side has at most 27 moves for each piece, and each of the other 64 - n
/// squares can be reached in at most 16 ways. Five drops on each of those squares bring the
/// most to 840, at n = 24. Promotions add at most 22 * 4, and castling 2.
const CAPACITY: usize = 930;

#[derive(Clone, Copy)]
pub(crate) struct MoveBuffer {
    /// At most `CAPACITY`. This many slots are initialised.
    len: usize,
    slots: [MaybeUninit<Move>; CAPACITY + SLOTS],
}

impl MoveBuffer {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        // Built in place: for a struct literal the compiler clears or copies the slots too.
        let mut buffer = MaybeUninit::<Self>::uninit();
        // SAFETY: `len` is written, and the slots need no initialisation.
        unsafe {
            (&raw mut (*buffer.as_mut_ptr()).len).write(0);
            buffer.assume_init()
        }
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[Move] {
        // SAFETY: the first `len` slots exist and are initialised.
        unsafe { std::slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }

    #[inline(always)]
    pub(crate) fn as_mut_slice(&mut self) -> &mut [Move] {
        // SAFETY: the first `len` slots exist and are initialised.
        unsafe { std::slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len) }
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Replaces the contents with the moves that `generate` hands to the writer.
    #[inline(always)]
    pub(crate) fn fill<C: Cpu>(&mut self, cpu: C, generate: impl FnOnce(&mut Writer<'_, C>)) {
        let mut writer = Writer { cpu, slots: &mut self.slots, len: 0 };
        generate(&mut writer);
        self.len = writer.len;
    }
}

/// Appends to a [`MoveBuffer`], with the length in a register rather than in memory.
pub(crate) struct Writer<'a, C> {
    cpu: C,
    slots: &'a mut [MaybeUninit<Move>; CAPACITY + SLOTS],
    len: usize,
}

impl<C: Cpu> Writer<'_, C> {
    #[inline(always)]
    fn append(&mut self, base: u16, scale: u16, targets: Bitboard) {
        // SAFETY: `len` is at most `CAPACITY`, and `SLOTS` slots follow that.
        let slots = unsafe { &mut *self.slots.as_mut_ptr().add(self.len).cast() };
        self.cpu.write_moves(slots, base, scale, targets);
        // No position reaches the capacity, but memory safety should not rest on a proof
        // about chess.
        self.len = (self.len + targets.len()).min(CAPACITY);
    }
}

impl<C: Cpu> Sink for Writer<'_, C> {
    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        self.append(Move::new(kind, origin, Square::A1).bits(), 1, targets);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        // The origin is the target less the step, so the target counts in both fields.
        let base = Move::new(kind, Square::A1, Square::A1).bits().wrapping_sub((step << 6) as u16);
        self.append(base, 1 << 6 | 1, targets);
    }
}
