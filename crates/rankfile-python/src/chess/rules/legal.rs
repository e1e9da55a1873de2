//! The legal moves: from the rules crate if it takes the position, and else by trial.

use rankfile::chess::{Bitboard, Move, Role, Square};

use super::geometry::between;
use super::ply::Group;
use super::{Listed, Ply, Rules, State};

impl State {
    /// The moves from `origins` to `aims`, in no order. Castling aims at its rook, and a drop
    /// starts where it ends.
    pub(crate) fn legal_moves(&self, origins: Bitboard, aims: Bitboard) -> Vec<Listed> {
        let only_origin = origins.first().filter(|&origin| origins == origin.into());
        let mut list = if let Some(position) = self.chess() {
            match only_origin {
                Some(origin) => self.listed(&position.moves_from(origin), origins, aims),
                None => self.listed(&position.legal_moves(), origins, aims),
            }
        } else if let Some(position) = self.position() {
            self.listed(&position.legal_moves(), origins, aims)
        } else {
            self.moves_by_trial(origins, aims)
        };
        if self.rules != Rules::Atomic && !self.checkers(self.turn).is_empty() {
            let kings = self.by_role(Role::King);
            for listed in list.iter_mut().filter(|listed| kings.contains(listed.ply().from())) {
                *listed = listed.out_of_check();
            }
        }
        list
    }

    #[inline]
    pub(crate) fn legal_move_count(&self) -> usize {
        match self.chess() {
            Some(position) => position.legal_move_count(),
            None => self.position().map_or_else(
                || self.moves_by_trial(Bitboard::FULL, Bitboard::FULL).len(),
                |position| position.legal_move_count(),
            ),
        }
    }

    pub(crate) fn is_legal(&self, ply: Ply) -> bool {
        self.is_among(ply, &self.legal_moves(ply.from().into(), Bitboard::FULL))
    }

    /// The en passant square, if a pawn can legally capture there.
    pub(crate) fn legal_en_passant(&self) -> Option<Square> {
        self.en_passant.filter(|&to| {
            self.en_passant_capturers().into_iter().any(|from| self.is_legal(Ply::plain(from, to)))
        })
    }

    /// Whether the move leaves the mover's king in check.
    pub(crate) fn is_into_check(&self, ply: Ply) -> bool {
        self.after(ply).was_into_check()
    }

    /// The empty squares where a drop leaves the king out of check.
    pub(crate) fn legal_drop_squares(&self) -> Bitboard {
        self.royals(self.turn).into_iter().fold(!self.occupied(), |open, king| {
            let checkers = self.threats(self.turn, king, self.occupied());
            checkers.into_iter().fold(open, |open, checker| open & between(king, checker))
        })
    }

    #[inline]
    fn listed(&self, moves: &[Move], origins: Bitboard, aims: Bitboard) -> Vec<Listed> {
        let mut list = Vec::with_capacity(moves.len());
        for &legal in moves {
            let ply = Ply::of(legal, self.is_chess960);
            let (from, to) = (ply.from(), ply.to());
            let (group, aim) = match legal.castling_rook() {
                Some(rook) => (Group::Castling, rook),
                None if legal.is_drop() => (Group::Drop, to),
                None if !self.by_role(Role::Pawn).contains(from) => (Group::Piece, to),
                None if legal.is_en_passant() => (Group::EnPassant, to),
                None => match from.index().abs_diff(to.index()) {
                    8 => (Group::Step, to),
                    16 => (Group::DoubleStep, to),
                    _ => (Group::PawnCapture, to),
                },
            };
            if origins.contains(from) && aims.contains(aim) {
                list.push(Listed::new(group, ply, aim));
            }
        }
        list
    }

    #[cold]
    fn moves_by_trial(&self, origins: Bitboard, aims: Bitboard) -> Vec<Listed> {
        if self.is_variant_end() {
            return Vec::new();
        }
        let mut list = self.pseudo_legal_moves(origins, aims);
        list.retain(|listed| !self.is_into_check(listed.ply()));
        match self.rules {
            Rules::Losing => {
                let captures = |listed: &Listed| self.is_capture(listed.ply());
                if self.pseudo_legal_moves(Bitboard::FULL, Bitboard::FULL).iter().any(captures) {
                    list.retain(captures);
                }
            }
            Rules::Atomic => {
                list.retain(|listed| !self.after(listed.ply()).royals(self.turn).is_empty())
            }
            Rules::RacingKings => {
                list.retain(|listed| self.after(listed.ply()).checkers(!self.turn).is_empty());
            }
            Rules::Crazyhouse => {
                list.extend(self.drops(self.legal_drop_squares() & origins & aims))
            }
            _ => {}
        }
        list
    }
}
