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
        let is_wanted = |legal: &&Move| {
            origins.contains(legal.from())
                && aims.contains(legal.castling_rook().unwrap_or(legal.to()))
        };
        if origins & aims == Bitboard::FULL {
            moves.iter().map(|&legal| self.rank(legal)).collect()
        } else {
            moves.iter().filter(is_wanted).map(|&legal| self.rank(legal)).collect()
        }
    }

    /// Gives a move its place in python-chess's order.
    #[inline(always)]
    fn rank(&self, legal: Move) -> Listed {
        let is_special = legal.castling_rook().is_some() | legal.is_drop() | legal.is_en_passant();
        if is_special | legal.promotion().is_some() | (legal == Move::NULL) {
            return self.rank_rare(legal);
        }
        let (from, to) = (legal.from(), legal.to());
        Listed::new(self.group_of_plain(from, to), Ply::plain(from, to), to)
    }

    #[inline(never)]
    fn rank_rare(&self, legal: Move) -> Listed {
        let group = match legal.castling_rook() {
            Some(_) => Group::Castling,
            None if legal.is_drop() => Group::Drop,
            None if legal.is_en_passant() => Group::EnPassant,
            None => self.group_of_plain(legal.from(), legal.to()),
        };
        let ply = Ply::of(legal, self.is_chess960);
        Listed::new(group, ply, legal.castling_rook().unwrap_or(ply.to()))
    }

    /// It looks the group up, since a branch on the kind of move is often mispredicted.
    #[inline(always)]
    fn group_of_plain(&self, from: Square, to: Square) -> Group {
        use Group::{DoubleStep, PawnCapture, Piece, Step};
        const GROUPS: &[[Group; 4]; 2] =
            &[[Piece; 4], [DoubleStep, Step, PawnCapture, PawnCapture]];
        let changes = from.index() ^ to.index();
        let kind = 2 * usize::from(changes & 7 != 0) + (changes >> 3 & 1);
        GROUPS[usize::from(self.by_role(Role::Pawn).contains(from))][kind]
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
