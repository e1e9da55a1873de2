//! The moves that the pieces can make if check is ignored.

use rankfile::chess::{Bitboard, Color, Piece, Rank, Role, Square};

use super::geometry::{ahead, back_ranks};
use super::ply::Group;
use super::{Listed, Ply, Rules, State};

impl State {
    /// The moves from `origins` to `aims`, in no order. Drops are not among them.
    pub(crate) fn pseudo_legal_moves(&self, origins: Bitboard, aims: Bitboard) -> Vec<Listed> {
        let mut list = Vec::with_capacity(64);
        let (ours, pawns) = (self.by_color(self.turn), self.by_role(Role::Pawn));
        for from in ours & origins & !pawns {
            for to in self.attacks_from(from) & !ours & aims {
                list.push(Listed::new(Group::Piece, Ply::plain(from, to), to));
            }
        }
        self.add_castlings(origins, aims, &mut list);
        for from in ours & origins & pawns {
            self.add_pawn_moves(from, aims, &mut list);
        }
        if let Some(to) = self.en_passant.filter(|&to| aims.contains(to)) {
            for from in self.en_passant_capturers() & origins {
                list.push(Listed::new(Group::EnPassant, Ply::plain(from, to), to));
            }
        }
        list
    }

    fn add_pawn_moves(&self, from: Square, aims: Bitboard, list: &mut Vec<Listed>) {
        let mut add = |group, to| {
            if !aims.contains(to) {
            } else if back_ranks().contains(to) {
                let last = if self.rules == Rules::Losing { Role::King } else { Role::Queen };
                for &role in &Role::ALL[Role::Knight.index()..=last.index()] {
                    list.push(Listed::new(group, Ply::new(from, to, Some(role), None), to));
                }
            } else {
                list.push(Listed::new(group, Ply::plain(from, to), to));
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
    pub(crate) fn en_passant_capturers(&self) -> Bitboard {
        let rank = if self.turn == Color::White { Rank::Fifth } else { Rank::Fourth };
        self.en_passant.filter(|&to| !self.occupied().contains(to)).map_or(Bitboard::EMPTY, |to| {
            Piece::new(!self.turn, Role::Pawn).attacks(to, Bitboard::EMPTY)
                & self.pieces(self.turn, Role::Pawn)
                & Bitboard::rank(rank)
        })
    }

    /// The drops from the pocket onto the empty squares among `aims`.
    pub(crate) fn drops(&self, aims: Bitboard) -> Vec<Listed> {
        let mut list = Vec::new();
        for (role, count) in Role::ALL.into_iter().zip(self.pockets[self.turn.index()]) {
            let barred = if role == Role::Pawn { back_ranks() } else { Bitboard::EMPTY };
            for to in (aims & !self.occupied() & !barred).into_iter().filter(|_| count > 0) {
                list.push(Listed::new(Group::Drop, Ply::new(to, to, None, Some(role)), to));
            }
        }
        list
    }

    pub(crate) fn is_pseudo_legal(&self, ply: Ply) -> bool {
        let candidates = match ply.drop() {
            Some(Role::King) => return false,
            Some(_) => self.drops(ply.to().into()),
            None => self.pseudo_legal_moves(ply.from().into(), Bitboard::FULL),
        };
        self.is_among(ply, &candidates)
    }

    /// Castling is found in either spelling.
    pub(super) fn is_among(&self, ply: Ply, candidates: &[Listed]) -> bool {
        let castling = self.spelled(ply, self.is_chess960);
        candidates
            .iter()
            .any(|listed| listed.ply() == if listed.is_castling() { castling } else { ply })
    }
}
