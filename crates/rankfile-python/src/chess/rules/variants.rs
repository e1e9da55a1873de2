//! What the variants change, in positions that need not be valid.

use rankfile::chess::variant::Variant;
use rankfile::chess::{Bitboard, Color, Placement, Rank, Role, Square};

use super::State;
use super::geometry::reach;

/// The rules of each board class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    Chess,
    /// Suicide, Giveaway and Antichess, which differ only in their start and in who wins.
    Losing,
    Atomic,
    KingOfTheHill,
    RacingKings,
    Horde,
    ThreeCheck,
    Crazyhouse,
}

impl Rules {
    const NAMED: [(&str, Self, Variant); 8] = [
        ("chess", Self::Chess, Variant::Chess),
        ("antichess", Self::Losing, Variant::Antichess),
        ("atomic", Self::Atomic, Variant::Atomic),
        ("kingofthehill", Self::KingOfTheHill, Variant::KingOfTheHill),
        ("racingkings", Self::RacingKings, Variant::RacingKings),
        ("horde", Self::Horde, Variant::Horde),
        ("3check", Self::ThreeCheck, Variant::ThreeCheck),
        ("crazyhouse", Self::Crazyhouse, Variant::Crazyhouse),
    ];

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|named| named.0 == name).map(|named| named.1)
    }

    pub(crate) fn name_of(variant: Variant) -> Option<&'static str> {
        Self::NAMED.iter().find(|named| named.2 == variant).map(|named| named.0)
    }

    pub(super) fn variant(self) -> Variant {
        Self::NAMED[self as usize].2
    }

    pub(super) fn is_losing_chess(self) -> bool {
        self == Self::Losing
    }
}

impl State {
    /// The promoted pieces that the rules tell from the others.
    #[inline]
    pub(crate) fn effective_promoted(&self) -> Bitboard {
        match self.rules {
            Rules::Crazyhouse => {
                self.promoted & !(self.by_role(Role::King) | self.by_role(Role::Pawn))
            }
            Rules::Losing if !self.castling.is_empty() => self.promoted & self.by_role(Role::King),
            _ => Bitboard::EMPTY,
        }
    }

    /// The pieces that would give check to a king of `color` on `square`.
    pub(super) fn threats(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let touches_king =
            || reach(Role::King, square, occupied).intersects(self.pieces(!color, Role::King));
        match self.rules {
            Rules::Losing => Bitboard::EMPTY,
            Rules::Atomic if touches_king() => Bitboard::EMPTY,
            _ => self.attackers(!color, square, occupied),
        }
    }

    /// The pieces that give check to any king of `color`.
    pub(crate) fn checkers(&self, color: Color) -> Bitboard {
        if self.rules == Rules::Atomic && self.is_variant_end() {
            return Bitboard::EMPTY;
        }
        (self.royals(color).into_iter())
            .fold(Bitboard::EMPTY, |all, king| all | self.threats(color, king, self.occupied()))
    }

    /// Whether the side that has just moved is in check.
    pub(crate) fn was_into_check(&self) -> bool {
        !self.checkers(!self.turn).is_empty()
    }

    /// Whether the game is over by a rule of the variant's own.
    pub(crate) fn is_variant_end(&self) -> bool {
        let kings = self.by_role(Role::King);
        match self.rules {
            Rules::Chess | Rules::Crazyhouse => false,
            Rules::Losing | Rules::Horde => self.colors.iter().any(|side| side.is_empty()),
            Rules::Atomic => self.colors.iter().any(|side| !side.intersects(kings)),
            Rules::KingOfTheHill => [Square::D4, Square::E4, Square::D5, Square::E5]
                .iter()
                .any(|&hill| kings.contains(hill)),
            Rules::RacingKings => self.is_race_over(),
            Rules::ThreeCheck => self.remaining_checks.iter().any(|&checks| checks <= 0),
        }
    }

    /// Black, who moves second, may still draw by reaching the goal at once.
    fn is_race_over(&self) -> bool {
        let (goal, occupied) = (Bitboard::rank(Rank::Eighth), self.occupied());
        let black_kings = self.pieces(Color::Black, Role::King);
        let can_follow = |king| {
            (reach(Role::King, king, occupied) & goal & !self.by_color(Color::Black))
                .into_iter()
                .any(|target| self.attackers(Color::White, target, occupied).is_empty())
        };
        self.by_role(Role::King).intersects(goal)
            && (self.turn == Color::White
                || black_kings.intersects(goal)
                || !black_kings.last().is_some_and(can_follow))
    }

    pub(crate) fn has_insufficient_material(&self, color: Color) -> bool {
        let cannot_mate = |pieces: Placement| pieces.has_insufficient_material(color);
        match self.rules {
            Rules::Chess => self.placement().is_some_and(cannot_mate),
            Rules::ThreeCheck => (self.by_color(color) & !self.by_role(Role::King)).is_empty(),
            _ => {
                // The rules crate judges only valid positions, which these two changes often give.
                let bare = Self { castling: Bitboard::EMPTY, en_passant: None, ..*self };
                (bare.position().or_else(|| Self { turn: !self.turn, ..bare }.position()))
                    .is_some_and(|position| position.has_insufficient_material(color))
            }
        }
    }
}
