use alloc::vec::Vec;

use super::moves::{Group, Ranked, in_order};
use super::{LenientBoard, LenientMove};
use crate::chess::position::attacks;
use crate::chess::{Bitboard, CastlingSide, Color, File, Role, Square};

impl LenientBoard {
    /// The king that could castle.
    #[inline]
    pub(super) fn home_king(&self, color: Color) -> Option<Square> {
        self.king(color).filter(|&king| Bitboard::rank(color.back_rank()).contains(king))
    }

    /// The castling rights that have their king and rook.
    #[inline]
    pub fn clean_castling_rights(&self) -> Bitboard {
        if self.castling.is_empty() {
            return Bitboard::EMPTY;
        }
        if self.is_chess960 || !self.promoted.is_empty() {
            return self.clean_castling_of(Color::White) | self.clean_castling_of(Color::Black);
        }
        // The same for orthodox chess, which every move asks about.
        let corners = |color: Color| {
            let [king, a_rook, h_rook] =
                [File::E, File::A, File::H].map(|file| Square::new(file, color.back_rank()));
            let is_home = self.pieces(color, Role::King) == king.into();
            if is_home {
                (Bitboard::from(a_rook) | h_rook) & self.by_color(color)
            } else {
                Bitboard::EMPTY
            }
        };
        self.castling & self.by_role(Role::Rook) & (corners(Color::White) | corners(Color::Black))
    }

    fn clean_castling_of(&self, color: Color) -> Bitboard {
        let rooks =
            self.castling & self.pieces(color, Role::Rook) & Bitboard::rank(color.back_rank());
        match self.home_king(color) {
            Some(king) if self.is_chess960 => {
                let queenside = rooks.first().filter(|&rook| rook < king);
                queenside.into_iter().chain(rooks.last().filter(|&rook| rook > king)).collect()
            }
            Some(king) if king.file() == File::E => {
                rooks & (Bitboard::file(File::A) | Bitboard::file(File::H))
            }
            _ => Bitboard::EMPTY,
        }
    }

    /// Rewrites a move of a king from e1 or e8 to a file of `given`, to the same of `wanted`.
    #[inline]
    fn respell(&self, played: LenientMove, given: [File; 2], wanted: [File; 2]) -> LenientMove {
        let (from, to) = (played.from(), played.to());
        if matches!(from, Square::E1 | Square::E8)
            && self.by_role(Role::King).contains(from)
            && from.rank() == to.rank()
            && played == LenientMove::between(from, to)
            && let Some(side) = given.iter().position(|&file| file == to.file())
        {
            return LenientMove::between(from, Square::new(wanted[side], from.rank()));
        }
        played
    }

    /// The move with `e1g1` spelled `e1h1`.
    #[inline]
    pub(super) fn king_takes_rook(&self, played: LenientMove) -> LenientMove {
        if self.by_role(Role::Rook).contains(played.to()) {
            return played;
        }
        self.respell(played, [File::G, File::C], [File::H, File::A])
    }

    /// The move with `e1h1` spelled `e1g1`, unless in Chess960.
    #[inline]
    pub(super) fn spelled(&self, played: LenientMove, is_chess960: bool) -> LenientMove {
        if is_chess960 {
            played
        } else {
            self.respell(played, [File::H, File::A], [File::G, File::C])
        }
    }

    /// The move with castling written as the king's two steps, or for Chess960 as the king
    /// taking its rook. Any other move stays as it is.
    #[inline]
    #[doc(hidden)]
    pub fn respell_castling(&self, played: LenientMove, is_chess960: bool) -> LenientMove {
        self.spelled(self.king_takes_rook(played), is_chess960)
    }

    /// Whether a pseudo-legal move castles.
    pub fn is_castling(&self, played: LenientMove) -> bool {
        self.by_role(Role::King).contains(played.from())
            && (played.from().file().index().abs_diff(played.to().file().index()) > 1
                || self.pieces(self.turn, Role::Rook).contains(played.to()))
    }

    /// The ways to castle with a king among `origins` and a rook among `rooks`.
    #[doc(hidden)]
    pub fn castling_moves(
        &self,
        origins: Bitboard,
        rooks: Bitboard,
    ) -> impl ExactSizeIterator<Item = LenientMove> + use<> {
        let mut list = Vec::new();
        self.add_castlings(origins, rooks, &mut list);
        in_order(list)
    }

    /// Adds the castlings that are legal but for a variant's own objections.
    pub(super) fn add_castlings(
        &self,
        origins: Bitboard,
        targets: Bitboard,
        list: &mut Vec<Ranked>,
    ) {
        let king = self.home_king(self.turn).filter(|&king| origins.contains(king));
        let Some(king) = king.filter(|_| !self.is_variant_end()) else { return };
        let occupied = self.occupied();
        for rook in self.clean_castling_of(self.turn) & targets {
            let (king_to, rook_to) = CastlingSide::of(king, rook).destinations(king);
            let others = occupied ^ king ^ rook;
            let crossed = attacks::between(king, king_to);
            let is_safe = |square, occupied| self.threats(self.turn, square, occupied).is_empty();
            if !others.intersects(crossed | attacks::between(rook, rook_to) | king_to | rook_to)
                && (crossed | king).into_iter().all(|square| is_safe(square, occupied ^ king))
                && is_safe(king_to, others | rook_to)
            {
                let played = self.spelled(LenientMove::between(king, rook), self.is_chess960);
                list.push(Ranked::new(Group::Castling, played, rook));
            }
        }
    }
}
