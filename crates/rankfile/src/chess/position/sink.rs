//! Where the generator's moves go. It hands them out as sets of targets, so a sink can
//! count or search them without ever making a list.

use super::moves::Kind;
use super::{Move, State};
use crate::chess::{Bitboard, Role, Square};

pub trait Sink {
    /// The pieces whose moves matter. The generator may leave out the others.
    #[inline]
    fn origins(&self) -> Bitboard {
        Bitboard::FULL
    }

    /// The moves from one origin to each of `targets`.
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard);

    /// The moves to each of `targets` from the square `step` numbers before it.
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard);

    /// As [`pawn_moves`](Self::pawn_moves), once for each of `roles`.
    #[inline(always)]
    fn promotions(&mut self, roles: &[Role], step: i32, targets: Bitboard) {
        for &role in roles {
            self.pawn_moves(Kind::promotion(role), step, targets);
        }
    }
}

#[derive(Default)]
pub(crate) struct Counter(pub(crate) usize);

impl Sink for Counter {
    #[inline]
    fn piece_moves(&mut self, _: Kind, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline]
    fn pawn_moves(&mut self, _: Kind, _: i32, targets: Bitboard) {
        self.0 += targets.len();
    }
}

/// Looks for one move.
pub(crate) struct Finder {
    pub(crate) wanted: Move,
    pub(crate) found: bool,
}

impl Sink for Finder {
    #[inline]
    fn origins(&self) -> Bitboard {
        self.wanted.origin().into()
    }

    #[inline]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        let target = self.wanted.target();
        self.found |= targets.contains(target) & (Move::new(kind, origin, target) == self.wanted);
    }

    #[inline]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        self.piece_moves(kind, self.wanted.target().offset(-step), targets);
    }
}

/// A part of the legal moves.
#[derive(Clone, Copy)]
pub struct Filter {
    pub(crate) origins: Bitboard,
    /// For castling this is the rook, which is neither a capture nor an empty square.
    pub(crate) targets: Bitboard,
    pub(crate) en_passant_targets: Bitboard,
    pub(crate) drops: bool,
}

impl Filter {
    pub(crate) fn between(origins: Bitboard, targets: Bitboard) -> Self {
        Self { origins, targets, en_passant_targets: targets, drops: false }
    }

    pub(crate) fn captures(state: &State) -> Self {
        Self { en_passant_targets: Bitboard::FULL, ..Self::between(Bitboard::FULL, state.them()) }
    }

    pub(crate) fn quiet(state: &State) -> Self {
        let quiet = Self::between(Bitboard::FULL, !state.them());
        Self { en_passant_targets: Bitboard::EMPTY, drops: true, ..quiet }
    }
}

/// Passes on the moves that a [`Filter`] selects.
pub(crate) struct Filtered<'a, S> {
    pub(crate) filter: Filter,
    pub(crate) sink: &'a mut S,
}

impl<S: Sink> Sink for Filtered<'_, S> {
    #[inline]
    fn origins(&self) -> Bitboard {
        self.filter.origins & self.sink.origins()
    }

    #[inline]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        let from_here = self.filter.origins.contains(origin);
        let wanted = match kind {
            Kind::DROP => self.filter.targets.only_if(self.filter.drops),
            Kind::EN_PASSANT => self.filter.en_passant_targets.only_if(from_here),
            _ => self.filter.targets.only_if(from_here),
        };
        self.sink.piece_moves(kind, origin, targets & wanted);
    }

    #[inline]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        let wanted = self.filter.targets & self.filter.origins.shift(step);
        self.sink.pawn_moves(kind, step, targets & wanted);
    }
}
