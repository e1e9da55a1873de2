//! The legal moves: from the generator if it takes the position, and else by trial.

use alloc::vec::Vec;

use super::moves::{Group, Ranked, in_order};
use super::{LenientBoard, LenientMove};
use crate::chess::position::attacks;
use crate::chess::variant::Variant;
use crate::chess::{Bitboard, Move, Role, Square};

impl LenientBoard {
    /// The legal moves from `origins` to `targets`. Castling has its rook as its target, and a
    /// drop starts where it ends.
    #[inline]
    pub fn legal_moves(
        &self,
        origins: Bitboard,
        targets: Bitboard,
    ) -> impl ExactSizeIterator<Item = LenientMove> + use<> {
        in_order(self.legal_list(origins, targets))
    }

    fn legal_list(&self, origins: Bitboard, targets: Bitboard) -> Vec<Ranked> {
        let only_origin = origins.first().filter(|&origin| origins == origin.into());
        let mut list = if let Some(position) = self.chess() {
            match only_origin {
                Some(origin) => self.ranked(&position.moves_from(origin), origins, targets),
                None => self.ranked(&position.legal_moves(), origins, targets),
            }
        } else if let Some(position) = self.position() {
            self.ranked(&position.legal_moves(), origins, targets)
        } else {
            self.moves_by_trial(origins, targets)
        };
        if self.variant != Variant::Atomic && !self.checkers(self.turn).is_empty() {
            let kings = self.by_role(Role::King);
            for ranked in list.iter_mut().filter(|ranked| kings.contains(ranked.get().from())) {
                *ranked = ranked.out_of_check();
            }
        }
        list
    }

    /// The number of legal moves.
    #[inline]
    pub fn legal_move_count(&self) -> usize {
        match self.chess() {
            Some(position) => position.legal_move_count(),
            None => self.position().map_or_else(
                || self.moves_by_trial(Bitboard::FULL, Bitboard::FULL).len(),
                |position| position.legal_move_count(),
            ),
        }
    }

    /// Whether a move is legal. Castling may be written in either way.
    pub fn is_legal(&self, played: LenientMove) -> bool {
        self.is_among(played, &self.legal_list(played.from().into(), Bitboard::FULL))
    }

    /// The en passant square, if a pawn can legally capture there.
    pub fn legal_en_passant(&self) -> Option<Square> {
        self.en_passant.filter(|&to| {
            self.en_passant_capturers()
                .into_iter()
                .any(|from| self.is_legal(LenientMove::between(from, to)))
        })
    }

    /// Whether the move leaves the mover's king in check.
    pub fn is_into_check(&self, played: LenientMove) -> bool {
        self.after(played).was_into_check()
    }

    /// The empty squares where a drop leaves the king out of check.
    #[doc(hidden)]
    pub fn legal_drop_squares(&self) -> Bitboard {
        self.royals(self.turn).into_iter().fold(!self.occupied(), |open, king| {
            let checkers = self.threats(self.turn, king, self.occupied());
            checkers.into_iter().fold(open, |open, checker| open & attacks::between(king, checker))
        })
    }

    #[inline]
    fn ranked(&self, moves: &[Move], origins: Bitboard, targets: Bitboard) -> Vec<Ranked> {
        let is_wanted = |legal: &&Move| {
            origins.contains(legal.from())
                && targets.contains(legal.castling_rook().unwrap_or(legal.to()))
        };
        if origins & targets == Bitboard::FULL {
            moves.iter().map(|&legal| self.rank(legal)).collect()
        } else {
            moves.iter().filter(is_wanted).map(|&legal| self.rank(legal)).collect()
        }
    }

    /// Gives a move its place in python-chess's order.
    #[inline(always)]
    fn rank(&self, legal: Move) -> Ranked {
        let is_special = legal.castling_rook().is_some() | legal.is_drop() | legal.is_en_passant();
        if is_special | legal.promotion().is_some() | (legal == Move::NULL) {
            return self.rank_rare(legal);
        }
        let (from, to) = (legal.from(), legal.to());
        Ranked::new(self.group_of_plain(from, to), LenientMove::between(from, to), to)
    }

    #[inline(never)]
    fn rank_rare(&self, legal: Move) -> Ranked {
        let group = match legal.castling_rook() {
            Some(_) => Group::Castling,
            None if legal.is_drop() => Group::Drop,
            None if legal.is_en_passant() => Group::EnPassant,
            None => self.group_of_plain(legal.from(), legal.to()),
        };
        let played = LenientMove::from_move(legal, self.is_chess960);
        Ranked::new(group, played, legal.castling_rook().unwrap_or(played.to()))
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
    fn moves_by_trial(&self, origins: Bitboard, targets: Bitboard) -> Vec<Ranked> {
        if self.is_variant_end() {
            return Vec::new();
        }
        let mut list = self.pseudo_legal_list(origins, targets);
        list.retain(|ranked| !self.is_into_check(ranked.get()));
        match self.variant {
            Variant::Antichess => {
                let captures = |ranked: &Ranked| self.is_capture(ranked.get());
                if self.pseudo_legal_list(Bitboard::FULL, Bitboard::FULL).iter().any(captures) {
                    list.retain(captures);
                }
            }
            Variant::Atomic => {
                list.retain(|ranked| !self.after(ranked.get()).royals(self.turn).is_empty())
            }
            Variant::RacingKings => {
                list.retain(|ranked| self.after(ranked.get()).checkers(!self.turn).is_empty());
            }
            Variant::Crazyhouse => {
                list.extend(self.drop_list(self.legal_drop_squares() & origins & targets))
            }
            _ => {}
        }
        list
    }
}
