//! The moves that the pieces can make if check is ignored.

use alloc::vec::Vec;

use super::moves::{Group, Ranked, in_order};
use super::{LenientBoard, LenientMove, ahead};
use crate::chess::{Bitboard, Color, Piece, Rank, Role, Square};

impl LenientBoard {
    /// The moves from `origins` to `targets` if check is ignored. Drops are not among them.
    pub fn pseudo_legal_moves(
        &self,
        origins: Bitboard,
        targets: Bitboard,
    ) -> impl ExactSizeIterator<Item = LenientMove> + use<> {
        in_order(self.pseudo_legal_list(origins, targets))
    }

    pub(super) fn pseudo_legal_list(&self, origins: Bitboard, targets: Bitboard) -> Vec<Ranked> {
        let mut list = Vec::with_capacity(64);
        let (ours, pawns) = (self.by_color(self.turn), self.by_role(Role::Pawn));
        for from in ours & origins & !pawns {
            for to in self.attacks_from(from) & !ours & targets {
                list.push(Ranked::new(Group::Piece, LenientMove::between(from, to), to));
            }
        }
        self.add_castlings(origins, targets, &mut list);
        for from in ours & origins & pawns {
            self.add_pawn_moves(from, targets, &mut list);
        }
        if let Some(to) = self.en_passant.filter(|&to| targets.contains(to)) {
            for from in self.en_passant_capturers() & origins {
                list.push(Ranked::new(Group::EnPassant, LenientMove::between(from, to), to));
            }
        }
        list
    }

    fn add_pawn_moves(&self, from: Square, targets: Bitboard, list: &mut Vec<Ranked>) {
        let mut add = |group, to| {
            if !targets.contains(to) {
            } else if Bitboard::BACK_RANKS.contains(to) {
                for &role in self.variant.promotions() {
                    list.push(Ranked::new(group, LenientMove::new(from, to, Some(role), None), to));
                }
            } else {
                list.push(Ranked::new(group, LenientMove::between(from, to), to));
            }
        };
        for to in self.attacks_from(from) & self.by_color(!self.turn) {
            add(Group::PawnCapture, to);
        }
        let step = |square| ahead(self.turn, square).filter(|&to| !self.occupied().contains(to));
        let Some(first) = step(from) else { return };
        add(Group::Step, first);
        let is_at_home = match self.turn {
            Color::White => from.rank() <= Rank::Second,
            Color::Black => from.rank() >= Rank::Seventh,
        };
        if let Some(second) = step(first).filter(|_| is_at_home) {
            add(Group::DoubleStep, second);
        }
    }

    /// The pawns that could capture en passant.
    #[doc(hidden)]
    pub fn en_passant_capturers(&self) -> Bitboard {
        let rank = if self.turn == Color::White { Rank::Fifth } else { Rank::Fourth };
        self.en_passant.filter(|&to| !self.occupied().contains(to)).map_or(Bitboard::EMPTY, |to| {
            Piece::new(!self.turn, Role::Pawn).attacks(to, Bitboard::EMPTY)
                & self.pieces(self.turn, Role::Pawn)
                & Bitboard::rank(rank)
        })
    }

    /// The drops from the pocket onto the empty squares among `targets`.
    pub fn drops(&self, targets: Bitboard) -> impl ExactSizeIterator<Item = LenientMove> + use<> {
        in_order(self.drop_list(targets))
    }

    pub(super) fn drop_list(&self, targets: Bitboard) -> Vec<Ranked> {
        let mut list = Vec::new();
        for (role, count) in Role::ALL.into_iter().zip(self.pockets[self.turn.index()]) {
            let barred = if role == Role::Pawn { Bitboard::BACK_RANKS } else { Bitboard::EMPTY };
            for to in (targets & !self.occupied() & !barred).into_iter().filter(|_| count > 0) {
                list.push(Ranked::new(Group::Drop, LenientMove::new(to, to, None, Some(role)), to));
            }
        }
        list
    }

    /// Whether a move would be legal if check were ignored.
    pub fn is_pseudo_legal(&self, played: LenientMove) -> bool {
        let candidates = match played.drop() {
            Some(Role::King) => return false,
            Some(_) => self.drop_list(played.to().into()),
            None => self.pseudo_legal_list(played.from().into(), Bitboard::FULL),
        };
        self.is_among(played, &candidates)
    }

    /// Castling is found in either spelling.
    pub(super) fn is_among(&self, played: LenientMove, candidates: &[Ranked]) -> bool {
        let castling = self.spelled(played, self.is_chess960);
        candidates
            .iter()
            .any(|ranked| ranked.get() == if ranked.is_castling() { castling } else { played })
    }
}
