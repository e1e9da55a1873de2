//! The geometry of castling, for chess and Chess960 alike.

use core::fmt;

use super::attacks::between;
use super::{Placement, State};
use crate::chess::{Bitboard, Color, File, Role, Square};

/// The side of the king that a castling rook stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// Towards the h-file: `O-O`.
    Kingside,
    /// Towards the a-file: `O-O-O`.
    Queenside,
}

impl CastlingSide {
    /// Kingside, then queenside.
    pub const ALL: [Self; 2] = [Self::Kingside, Self::Queenside];

    #[inline]
    pub(crate) const fn of(king: Square, rook: Square) -> Self {
        if rook.file_index() > king.file_index() { Self::Kingside } else { Self::Queenside }
    }

    #[inline]
    const fn pick(self, kingside: File, queenside: File) -> File {
        match self {
            Self::Kingside => kingside,
            Self::Queenside => queenside,
        }
    }

    #[inline]
    pub(crate) const fn king_file(self) -> File {
        self.pick(File::G, File::C)
    }

    /// Where the king and the rook land.
    #[inline]
    pub(crate) const fn destinations(self, king: Square) -> (Square, Square) {
        (king.with_file(self.king_file()), king.with_file(self.pick(File::F, File::D)))
    }

    /// Where the rook starts in orthodox chess.
    #[inline]
    pub(crate) const fn corner(self, color: Color) -> Square {
        Square::new(self.pick(File::H, File::A), color.back_rank())
    }

    /// The rook that `K` or `Q` stands for in X-FEN: the outermost on this side of the king.
    #[inline]
    pub(crate) fn outermost_rook(self, placement: &Placement, color: Color) -> Option<Square> {
        let home = placement.by_color(color) & Bitboard::rank(color.back_rank());
        let king = (home & placement.by_role(Role::King)).first()?;
        let rooks = home & placement.by_role(Role::Rook);
        match self {
            Self::Kingside => rooks.last().filter(|&rook| rook > king),
            Self::Queenside => rooks.first().filter(|&rook| rook < king),
        }
    }
}

impl fmt::Display for CastlingSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Kingside => "kingside",
            Self::Queenside => "queenside",
        })
    }
}

/// The squares that one castling involves.
pub(crate) struct CastlingPath {
    pub(crate) king_to: Square,
    /// The squares that must be empty.
    pub(crate) passage: Bitboard,
    /// The squares that the king leaves or crosses, which must not be attacked.
    pub(crate) crossed: Bitboard,
    /// The squares whose occupation changes.
    pub(crate) toggled: Bitboard,
}

impl CastlingPath {
    #[inline]
    pub(crate) fn new(king: Square, rook: Square) -> Self {
        let (king_to, rook_to) = CastlingSide::of(king, rook).destinations(king);
        let (before, after) = (Bitboard::from(king) | rook, Bitboard::from(king_to) | rook_to);
        Self {
            king_to,
            passage: (between(king, king_to) | between(rook, rook_to) | after) & !before,
            crossed: between(king, king_to) | king,
            toggled: before ^ after,
        }
    }
}

impl State {
    /// The rooks that `color` may still castle with.
    #[inline]
    pub(crate) fn castling_rooks(&self, color: Color) -> Bitboard {
        self.castling & Bitboard::rank(color.back_rank())
    }

    /// The side of its king that a rook of `color` is on, or of the e-file if the king is away.
    #[inline]
    pub(crate) fn castling_side(&self, color: Color, rook: Square) -> CastlingSide {
        let kings = self.placement.pieces(color, Role::King) & Bitboard::rank(color.back_rank());
        CastlingSide::of(kings.first().unwrap_or(Square::E1), rook)
    }

    #[inline]
    pub(crate) fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        self.castling_rooks(color).into_iter().find(|&rook| self.castling_side(color, rook) == side)
    }

    /// The castling rights that orthodox chess could have too.
    #[inline]
    pub(crate) fn orthodox_castling(&self) -> Bitboard {
        let of_color = |color: Color| {
            let king = Square::new(File::E, color.back_rank());
            self.castling_rooks(color)
                .only_if(self.placement.pieces(color, Role::King).contains(king))
        };
        (of_color(Color::White) | of_color(Color::Black)) & Placement::START_ROOKS
    }
}
