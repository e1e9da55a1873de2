//! The storage of a move list. It is left uninitialised, since clearing it would cost more
//! than generating the moves.

#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::Kernel;
use super::portable::Slots;
use crate::chess::position::moves::Kind;
use crate::chess::position::sink::Sink;
use crate::chess::{Bitboard, Move, Square};

/// More moves than any position has.
///
/// With n pieces, a side has at most 27 moves for each piece, and each of the other 64 - n
/// squares can be reached in at most 16 ways. Five drops on each of those squares bring the
/// most to 840, at n = 24. Promotions add at most 22 * 4, and castling 2.
const CAPACITY: usize = 930;
/// The slots after the capacity, which the last set of moves may be written over.
const SPARE: usize = size_of::<Slots>() / size_of::<Move>();

#[derive(Clone, Copy)]
pub(crate) struct MoveBuffer {
    /// At most `CAPACITY`. This many slots are initialised.
    len: usize,
    slots: [MaybeUninit<Move>; CAPACITY + SPARE],
}

impl MoveBuffer {
    /// The buffer that `fill` leaves. It is built where the caller wants it, and never copied,
    /// as long as `fill` is one call of a function that is not inlined.
    #[inline(always)]
    pub(crate) fn build(fill: impl for<'a> FnOnce(Unfilled<'a>) -> Filled<'a>) -> Self {
        let mut buffer = MaybeUninit::uninit();
        fill(Unfilled(&mut buffer, PhantomData));
        // SAFETY: only `Unfilled::fill` makes a `Filled`, the lifetime ties it to this buffer, and it has set `len`.
        unsafe { buffer.assume_init() }
    }

    /// The moves that `fill` leaves in `place`. Unlike [`build`](Self::build), this is never a copy,
    /// whatever else `fill` writes to.
    #[inline(always)]
    pub(crate) fn build_in(
        place: &mut MaybeUninit<Self>,
        fill: impl for<'a> FnOnce(Unfilled<'a>) -> Filled<'a>,
    ) -> &[Move] {
        fill(Unfilled(place, PhantomData));
        // SAFETY: as in `build`.
        unsafe { place.assume_init_ref() }.as_slice()
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[Move] {
        // SAFETY: the first `len` slots exist and are initialised.
        unsafe { core::slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }

    #[inline]
    pub(crate) fn as_mut_slice(&mut self) -> &mut [Move] {
        // SAFETY: the first `len` slots exist and are initialised.
        unsafe { core::slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len) }
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

/// A lifetime that can be neither lengthened nor shortened, and so stands for one buffer.
type Brand<'a> = PhantomData<fn(&'a ()) -> &'a ()>;

/// A buffer that is yet to be filled.
pub struct Unfilled<'a>(&'a mut MaybeUninit<MoveBuffer>, Brand<'a>);

/// Proof that a [`Unfilled`] has been filled.
pub struct Filled<'a>(Brand<'a>);

impl<'a> Unfilled<'a> {
    /// Fills the buffer with the moves that `generate` hands to the writer.
    #[inline(always)]
    pub(crate) fn fill<C: Kernel>(
        self,
        cpu: C,
        generate: impl FnOnce(&mut Writer<'_, C>),
    ) -> Filled<'a> {
        let buffer = self.0.as_mut_ptr();
        // SAFETY: the buffer is ours alone, and its slots need no initialisation.
        let mut writer = Writer { cpu, slots: unsafe { &mut (*buffer).slots }, len: 0 };
        generate(&mut writer);
        // SAFETY: the buffer is ours alone.
        unsafe { (&raw mut (*buffer).len).write(writer.len) };
        Filled(PhantomData)
    }
}

/// Appends to a [`MoveBuffer`], with the length in a register rather than in memory.
pub(crate) struct Writer<'a, C> {
    cpu: C,
    slots: &'a mut [MaybeUninit<Move>; CAPACITY + SPARE],
    len: usize,
}

impl<C: Kernel> Writer<'_, C> {
    #[inline(always)]
    fn append(&mut self, write: impl FnOnce(C, &mut Slots) -> usize) {
        // SAFETY: `len` is at most `CAPACITY`, and the spare slots follow that.
        let slots = unsafe { &mut *self.slots.as_mut_ptr().add(self.len).cast() };
        // No position reaches the capacity, but memory safety should not rest on a proof
        // about chess.
        self.len += write(self.cpu, slots);
        assert!(self.len <= CAPACITY);
    }
}

impl<C: Kernel> Sink for Writer<'_, C> {
    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        let base = Move::new(kind, origin, Square::A1).bits();
        self.append(
            #[inline(always)]
            |cpu, slots| {
                if kind.is_plain() {
                    cpu.write_piece_moves(slots, base, kind.arriving_role(), origin, targets)
                } else {
                    cpu.write_moves(slots, base, 1, targets)
                }
            },
        );
    }

    #[inline(always)]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        let base = Move::new(kind, Square::A1, Square::A1).bits().wrapping_sub((step << 6) as u16);
        self.append(
            #[inline(always)]
            |cpu, slots| cpu.write_pawn_moves(slots, base, step, targets),
        );
    }
}
