//! Numbers the moves of chess as neural networks do: by their place among the sorted UCI texts that
//! a move can have. It is here, and not with the arrays for training, so that the generator can mark
//! the legal ones without listing them.

use super::attacks::{on_empty_board, table};
use super::kernel::Kernel;
use super::moves::Kind;
use super::sink::Sink;
use super::{Generate, Move, Position};
use crate::chess::{Bitboard, Role, Square};
use crate::cpu::on_best_cpu;

/// The moves of a queen or a knight, and the promotions.
const COUNT: usize = 1968;

pub(crate) type Mask = [u8; COUNT];

/// In the order of their letters, which is that of their numbers.
const PROMOTIONS: [Role; 4] = [Role::Bishop, Role::Knight, Role::Queen, Role::Rook];

/// The moves from one origin have numbers that follow each other, 23 to 41 of them. Three spans of
/// sixteen, which overlap, cover just those.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Spans {
    /// For each move its target's rank, and the bit of its file. A promotion has no bit.
    pub(crate) ranks: [[u8; 16]; 3],
    pub(crate) file_bits: [[u8; 16]; 3],
    pub(crate) starts: [u16; 3],
}

pub(crate) struct Numbering {
    /// By origin and target. A move's promotions follow it.
    pub(crate) numbers: [[u16; 64]; 64],
    #[cfg_attr(not(x86_simd), allow(dead_code, reason = "only the kernel of AVX2 reads them"))]
    pub(crate) spans: [Spans; 64],
}

pub(crate) static NUMBERING: Numbering = {
    /// Squares are sorted by their files first.
    const fn by_name(place: usize) -> usize {
        place % 8 * 8 + place / 8
    }
    let none = Spans { ranks: [[0; 16]; 3], file_bits: [[0; 16]; 3], starts: [0; 3] };
    let (mut all, mut count, mut origin) =
        (Numbering { numbers: [[0; 64]; 64], spans: [none; 64] }, 0, 0);
    let (mut ranks, mut file_bits) = ([0; COUNT], [0; COUNT]);
    while origin < 64 {
        let (from, first, mut target) = (by_name(origin), count, 0);
        let reach = on_empty_board(Role::Queen, from) | on_empty_board(Role::Knight, from);
        while target < 64 {
            let to = by_name(target);
            if reach >> to & 1 == 1 {
                all.numbers[from][to] = count as u16;
                (ranks[count], file_bits[count]) = (to as u8 / 8, 1 << (to % 8));
                let may_promote = matches!((from / 8, to / 8), (6, 7) | (1, 0))
                    && (from % 8).abs_diff(to % 8) <= 1;
                count += if may_promote { 1 + PROMOTIONS.len() } else { 1 };
            }
            target += 1;
        }
        let starts = [first, (first + count - 16) / 2, count - 16];
        all.spans[from] = Spans {
            ranks: table![[0; 16]; 3, |span| table![0; 16, |at| ranks[starts[span] + at]]],
            file_bits: table![[0; 16]; 3, |span| table![0; 16, |at| file_bits[starts[span] + at]]],
            starts: table![0; 3, |span| starts[span] as u16],
        };
        origin += 1;
    }
    assert!(count == COUNT);
    all
};

impl Move {
    /// Its number. A null move, a drop and a promotion to a king have none.
    #[doc(hidden)]
    #[inline]
    pub fn uci_number(self) -> Option<u16> {
        let numbers = &NUMBERING.numbers[self.origin().index()];
        match (self.kind(), self.promotion()) {
            (Kind::DROP | Kind::NULL, _) => None,
            (Kind::CASTLING, _) => Some(numbers[self.uci_target().index()]),
            (_, None) => Some(numbers[self.target().index()]),
            (_, Some(role)) => (1..).zip(PROMOTIONS).find_map(|(after, it)| {
                (it == role).then_some(numbers[self.target().index()] + after)
            }),
        }
    }
}

impl Position {
    /// Overwrites `mask` with 1 at the [numbers](Move::uci_number) of the legal moves, and 0 elsewhere.
    #[doc(hidden)]
    pub fn mark_legal_moves(&self, mask: &mut [u8; COUNT]) {
        on_best_cpu!(|cpu| mark(cpu, self, mask));
    }
}

#[inline(always)]
pub(super) fn mark(cpu: impl Kernel, position: &Position, mask: &mut Mask) {
    mask.fill(0);
    position.generate_into(&mut Marker { cpu, mask });
}

struct Marker<'a, C> {
    cpu: C,
    mask: &'a mut Mask,
}

impl<C> Marker<'_, C> {
    #[inline(always)]
    fn mark(&mut self, legal: Move) {
        legal.uci_number().into_iter().for_each(|number| self.mask[usize::from(number)] = 1);
    }
}

impl<C: Kernel> Sink for Marker<'_, C> {
    /// A piece's plain moves come all at once, and before its others.
    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        if kind.is_plain() {
            return self.cpu.mark_moves(origin, targets, self.mask);
        }
        for target in targets {
            self.mark(Move::new(kind, origin, target));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        for target in targets {
            self.mark(Move::new(kind, target.offset(-step), target));
        }
    }
}
