//! What the variants change, in positions that need not be valid.

use super::LenientBoard;
use crate::chess::position::attacks;
use crate::chess::variant::{HILL, Variant};
use crate::chess::{Bitboard, Color, Placement, Rank, Role, Square};

impl LenientBoard {
    /// The promoted pieces that the rules tell from the others.
    #[inline]
    #[doc(hidden)]
    pub fn effective_promoted(&self) -> Bitboard {
        match self.variant {
            Variant::Crazyhouse => {
                self.promoted & !(self.by_role(Role::King) | self.by_role(Role::Pawn))
            }
            Variant::Antichess if !self.castling.is_empty() => {
                self.promoted & self.by_role(Role::King)
            }
            _ => Bitboard::EMPTY,
        }
    }

    /// The pieces that would give check to a king of `color` on `square`.
    pub(super) fn threats(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let touches_king = || attacks::king(square).intersects(self.pieces(!color, Role::King));
        match self.variant {
            Variant::Antichess => Bitboard::EMPTY,
            Variant::Atomic if touches_king() => Bitboard::EMPTY,
            _ => self.attackers(!color, square, occupied),
        }
    }

    /// The pieces that give check to any king of `color`.
    pub fn checkers(&self, color: Color) -> Bitboard {
        if self.variant == Variant::Atomic && self.is_variant_end() {
            return Bitboard::EMPTY;
        }
        (self.royals(color).into_iter())
            .fold(Bitboard::EMPTY, |all, king| all | self.threats(color, king, self.occupied()))
    }

    /// Whether the side that has just moved is in check.
    #[doc(hidden)]
    pub fn was_into_check(&self) -> bool {
        !self.checkers(!self.turn).is_empty()
    }

    /// Whether the game is over by a rule of the variant's own.
    #[doc(hidden)]
    pub fn is_variant_end(&self) -> bool {
        let kings = self.by_role(Role::King);
        match self.variant {
            Variant::Chess | Variant::Crazyhouse => false,
            Variant::Antichess | Variant::Horde => self.colors.iter().any(|side| side.is_empty()),
            Variant::Atomic => self.colors.iter().any(|side| !side.intersects(kings)),
            Variant::KingOfTheHill => kings.intersects(HILL),
            Variant::RacingKings => self.is_race_over(),
            Variant::ThreeCheck => self.remaining_checks.iter().any(|&checks| checks <= 0),
        }
    }

    /// Black, who moves second, may still draw by reaching the goal at once.
    fn is_race_over(&self) -> bool {
        let (goal, occupied) = (Bitboard::rank(Rank::Eighth), self.occupied());
        let black_kings = self.pieces(Color::Black, Role::King);
        let can_follow = |king| {
            (attacks::king(king) & goal & !self.by_color(Color::Black))
                .into_iter()
                .any(|target| self.attackers(Color::White, target, occupied).is_empty())
        };
        self.by_role(Role::King).intersects(goal)
            && (self.turn == Color::White
                || black_kings.intersects(goal)
                || !black_kings.last().is_some_and(can_follow))
    }

    /// Whether `color` lacks the pieces to win, even with the other side's help.
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        let cannot_mate = |pieces: Placement| pieces.has_insufficient_material(color);
        match self.variant {
            Variant::Chess => self.placement().is_some_and(cannot_mate),
            Variant::ThreeCheck => (self.by_color(color) & !self.by_role(Role::King)).is_empty(),
            _ => {
                // Only valid positions are judged, which these two changes often give.
                let bare = Self { castling: Bitboard::EMPTY, en_passant: None, ..*self };
                (bare.position().or_else(|| Self { turn: !self.turn, ..bare }.position()))
                    .is_some_and(|position| position.has_insufficient_material(color))
            }
        }
    }
}
