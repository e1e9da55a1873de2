use rankfile::chess::{Bitboard, Color, File, Role, Square};

use super::geometry::{back_rank, between};
use super::ply::Group;
use super::{Listed, Ply, State};

/// Where the king and the rook land.
pub(super) fn destinations(color: Color, king: Square, rook: Square) -> (Square, Square) {
    let files = if rook.file() < king.file() { (File::C, File::D) } else { (File::G, File::F) };
    (Square::new(files.0, color.back_rank()), Square::new(files.1, color.back_rank()))
}

impl State {
    /// The king that could castle.
    #[inline]
    pub(super) fn home_king(&self, color: Color) -> Option<Square> {
        self.king(color).filter(|&king| back_rank(color).contains(king))
    }

    /// The castling rights that have their king and rook.
    #[inline]
    pub(crate) fn clean_castling(&self) -> Bitboard {
        if self.castling.is_empty() {
            return Bitboard::EMPTY;
        }
        if self.is_chess960 || !self.promoted.is_empty() {
            return self.clean_castling_of(Color::White) | self.clean_castling_of(Color::Black);
        }
        // The same for orthodox chess, which every push asks about.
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
        let rooks = self.castling & self.pieces(color, Role::Rook) & back_rank(color);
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
    fn respell(&self, ply: Ply, given: [File; 2], wanted: [File; 2]) -> Ply {
        let (from, to) = (ply.from(), ply.to());
        if matches!(from, Square::E1 | Square::E8)
            && self.by_role(Role::King).contains(from)
            && from.rank() == to.rank()
            && ply == Ply::plain(from, to)
            && let Some(side) = given.iter().position(|&file| file == to.file())
        {
            return Ply::plain(from, Square::new(wanted[side], from.rank()));
        }
        ply
    }

    /// The move with `e1g1` spelled `e1h1`.
    #[inline]
    pub(crate) fn king_takes_rook(&self, ply: Ply) -> Ply {
        if self.by_role(Role::Rook).contains(ply.to()) {
            return ply;
        }
        self.respell(ply, [File::G, File::C], [File::H, File::A])
    }

    /// The move with `e1h1` spelled `e1g1`, unless in Chess960.
    #[inline]
    pub(crate) fn spelled(&self, ply: Ply, is_chess960: bool) -> Ply {
        if is_chess960 { ply } else { self.respell(ply, [File::H, File::A], [File::G, File::C]) }
    }

    pub(crate) fn is_castling(&self, ply: Ply) -> bool {
        self.by_role(Role::King).contains(ply.from())
            && (ply.from().file().index().abs_diff(ply.to().file().index()) > 1
                || self.pieces(self.turn, Role::Rook).contains(ply.to()))
    }

    /// Adds the castlings that are legal but for a variant's own objections.
    pub(super) fn add_castlings(&self, origins: Bitboard, aims: Bitboard, list: &mut Vec<Listed>) {
        let king = self.home_king(self.turn).filter(|&king| origins.contains(king));
        let Some(king) = king.filter(|_| !self.is_variant_end()) else { return };
        let occupied = self.occupied();
        for rook in self.clean_castling_of(self.turn) & aims {
            let (king_to, rook_to) = destinations(self.turn, king, rook);
            let others = occupied ^ king ^ rook;
            let crossed = between(king, king_to);
            let is_safe = |square, occupied| self.threats(self.turn, square, occupied).is_empty();
            if !others.intersects(crossed | between(rook, rook_to) | king_to | rook_to)
                && (crossed | king).into_iter().all(|square| is_safe(square, occupied ^ king))
                && is_safe(king_to, others | rook_to)
            {
                let ply = self.spelled(Ply::plain(king, rook), self.is_chess960);
                list.push(Listed::new(Group::Castling, ply, rook));
            }
        }
    }
}
