use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Bitboard, Color, Piece, Placement, Position, Role, Setup, Square};

use super::Rules;
use super::geometry::{between, ray, reach};

/// Everything about a board but its past. Python can assign to each field on its own, so
/// nothing ties them together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) roles: [Bitboard; 6],
    pub(crate) colors: [Bitboard; 2],
    pub(crate) promoted: Bitboard,
    pub(crate) castling: Bitboard,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
    pub(crate) turn: Color,
    /// Set after every double step, whether or not a pawn can capture.
    pub(crate) en_passant: Option<Square>,
    pub(crate) pockets: [[u8; 6]; 2],
    pub(crate) remaining_checks: [i8; 2],
    pub(crate) rules: Rules,
    pub(crate) is_chess960: bool,
}

impl State {
    pub(crate) fn empty(rules: Rules) -> Self {
        Self {
            roles: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            promoted: Bitboard::EMPTY,
            castling: Bitboard::EMPTY,
            halfmoves: 0,
            fullmoves: 1,
            turn: Color::White,
            en_passant: None,
            pockets: [[0; 6]; 2],
            remaining_checks: [3; 2],
            rules,
            is_chess960: false,
        }
    }

    #[inline]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    #[inline]
    pub(crate) fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    #[inline]
    pub(crate) fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role.index()]
    }

    #[inline]
    pub(crate) fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    #[inline]
    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        let bit = |role: Role| (self.by_role(role).bits() >> square.index() & 1) << role.index();
        let held: u64 = Role::ALL.into_iter().map(bit).sum();
        Role::ALL.get(held.trailing_zeros() as usize).copied()
    }

    pub(crate) fn color_at(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.by_color(color).contains(square))
    }

    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        Some(Piece::new(self.color_at(square)?, self.role_at(square)?))
    }

    #[inline]
    pub(crate) fn clear(&mut self, squares: Bitboard) {
        self.roles = self.roles.map(|set| set & !squares);
        self.colors = self.colors.map(|set| set & !squares);
        self.promoted &= !squares;
    }

    #[inline]
    pub(crate) fn place(&mut self, square: Square, piece: Piece, is_promoted: bool) {
        self.clear(square.into());
        self.roles[piece.role().index()] |= square;
        self.colors[piece.color().index()] |= square;
        if is_promoted {
            self.promoted |= square;
        }
    }

    pub(crate) fn set_placement(&mut self, placement: &Placement, promoted: Bitboard) {
        self.roles = Role::ALL.map(|role| placement.by_role(role));
        self.colors = Color::ALL.map(|color| placement.by_color(color));
        self.promoted = promoted;
    }

    /// The kings that can be in check.
    #[inline]
    pub(super) fn royals(&self, color: Color) -> Bitboard {
        self.pieces(color, Role::King) & !self.effective_promoted()
    }

    /// The king of a side that has exactly one.
    #[inline]
    pub(crate) fn king(&self, color: Color) -> Option<Square> {
        let kings = self.royals(color);
        kings.first().filter(|&king| kings == king.into())
    }

    pub(crate) fn attacks_from(&self, square: Square) -> Bitboard {
        self.piece_at(square)
            .map_or(Bitboard::EMPTY, |piece| piece.attacks(square, self.occupied()))
    }

    pub(crate) fn attackers(&self, by: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let [pawns, knights, bishops, rooks, queens, kings] = self.roles;
        self.by_color(by)
            & (Piece::new(!by, Role::Pawn).attacks(square, occupied) & pawns
                | reach(Role::Knight, square, occupied) & knights
                | reach(Role::Bishop, square, occupied) & (bishops | queens)
                | reach(Role::Rook, square, occupied) & (rooks | queens)
                | reach(Role::King, square, occupied) & kings)
    }

    /// The line that `square` is pinned to, or the whole board.
    pub(crate) fn pin(&self, color: Color, square: Square) -> Bitboard {
        let line_to = |king| {
            let (line, occupied) = (ray(king, square), self.occupied() | square);
            (self.attackers(!color, king, Bitboard::EMPTY) & line)
                .into_iter()
                .any(|sniper| between(king, sniper) & occupied == square.into())
                .then_some(line)
        };
        let kings = if self.rules.is_losing_chess() { Bitboard::EMPTY } else { self.royals(color) };
        kings.into_iter().filter_map(line_to).fold(Bitboard::FULL, |all, line| all & line)
    }

    #[inline]
    pub(crate) fn placement(&self) -> Option<Placement> {
        Placement::from_bitboards(self.roles, self.by_color(Color::White))
            .filter(|placement| placement.by_color(Color::Black) == self.by_color(Color::Black))
    }

    #[inline]
    fn setup(&self) -> Option<Setup> {
        let mut setup = Setup::default();
        *setup.placement_mut() = self.placement()?;
        setup.set_turn(self.turn);
        setup.set_castling_rights(self.clean_castling());
        setup.set_en_passant(self.en_passant);
        Some(setup)
    }

    /// The position, if this is valid chess. Its move counters are left out.
    #[inline]
    pub(crate) fn chess(&self) -> Option<Position> {
        (self.rules == Rules::Chess).then(|| Position::from_setup(&self.setup()?).ok())?
    }

    /// The position, if the rules crate takes it. Its move counters are left out.
    pub(crate) fn position(&self) -> Option<VariantPosition> {
        let mut setup = self.setup()?;
        match self.rules {
            Rules::Crazyhouse => {
                setup.set_promoted(self.promoted);
                for color in Color::ALL {
                    for (role, count) in Role::ALL.into_iter().zip(self.pockets[color.index()]) {
                        setup.set_pocket(Piece::new(color, role), count);
                    }
                }
            }
            Rules::ThreeCheck => {
                for (color, checks) in Color::ALL.into_iter().zip(self.remaining_checks) {
                    setup.set_remaining_checks(color, checks.max(0) as u8);
                }
            }
            rules if rules.is_losing_chess() && !setup.castling_rights().is_empty() => return None,
            _ => {}
        }
        VariantPosition::from_setup(self.rules.variant(), &setup).ok()
    }

    /// What two positions share when one repeats the other.
    pub(crate) fn repetition_key(&self) -> Self {
        Self {
            promoted: self.effective_promoted(),
            castling: self.clean_castling(),
            en_passant: self.legal_en_passant(),
            halfmoves: 0,
            fullmoves: 1,
            is_chess960: false,
            ..*self
        }
    }
}
