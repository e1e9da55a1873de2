use super::attacks::{self, forward};
use super::moves::Kind;
use super::{CastlingSide, Move, Placement};
use crate::chess::{Bitboard, Color, Piece, Role, Square};

/// What every kind of 8x8 position holds, and how a move changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) placement: Placement,
    /// The rooks that may still castle.
    pub(crate) castling: Bitboard,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
    pub(crate) turn: Color,
    /// In a position, set only if a pawn attacks it. The capture may still be illegal.
    pub(crate) en_passant: Option<Square>,
}

impl State {
    pub(crate) const EMPTY: Self = Self {
        placement: Placement::EMPTY,
        castling: Bitboard::EMPTY,
        halfmoves: 0,
        fullmoves: 1,
        turn: Color::White,
        en_passant: None,
    };

    pub(crate) const START: Self =
        Self { placement: Placement::START, castling: Placement::START_ROOKS, ..Self::EMPTY };

    #[inline(always)]
    pub(crate) fn us(&self) -> Bitboard {
        self.placement.by_color(self.turn)
    }

    #[inline(always)]
    pub(crate) fn them(&self) -> Bitboard {
        self.placement.by_color(!self.turn)
    }

    #[inline(always)]
    pub(crate) fn ours(&self, role: Role) -> Bitboard {
        self.placement.pieces(self.turn, role)
    }

    #[inline(always)]
    pub(crate) fn theirs(&self, role: Role) -> Bitboard {
        self.placement.pieces(!self.turn, role)
    }

    /// The pieces that attack the king of `color`, if it has one.
    #[inline(always)]
    pub(crate) fn attackers_of_king(&self, color: Color) -> Bitboard {
        let kings = self.placement.pieces(color, Role::King);
        self.placement
            .attackers_given(kings.lowest(), !color, self.placement.occupied())
            .only_if(!kings.is_empty())
    }

    #[inline(always)]
    pub(crate) fn is_capture(&self, played: Move) -> bool {
        played.is_en_passant() || (played != Move::NULL && self.them().contains(played.target()))
    }

    #[inline]
    pub(crate) fn captured(&self, played: Move) -> Option<Role> {
        self.is_capture(played)
            .then(|| self.placement.role_at(played.target()).unwrap_or(Role::Pawn))
    }

    /// Plays a move without asking whether it is legal. Whatever the move, no square ends
    /// up with two pieces.
    #[inline(always)]
    pub(crate) fn play(&mut self, played: Move) {
        let (mover, kind) = (self.turn, played.kind());
        self.en_passant = None;
        if kind <= Kind::DOUBLE_STEP {
            let role = kind.arriving_role();
            let is_idle =
                (role != Role::Pawn) & !self.placement.occupied().contains(played.target());
            self.halfmoves = self.halfmoves.saturating_add(1) & u32::from(is_idle).wrapping_neg();
            let beside = attacks::beside(played.target()).only_if(kind == Kind::DOUBLE_STEP);
            if beside.intersects(self.placement.by_role(Role::Pawn)) {
                let [white, black] =
                    Color::ALL.map(|color| self.placement.pieces(color, Role::Pawn));
                let capturers =
                    white.only_if(mover == Color::Black) | black.only_if(mover == Color::White);
                self.en_passant =
                    beside.intersects(capturers).then(|| played.origin().offset(forward(mover)));
            }
            self.carry(played, role);
        } else {
            // By value, so that the common paths can keep the position in registers.
            *self = self.after_rare(played);
        }
        self.fullmoves = self.fullmoves.saturating_add(u32::from(mover == Color::Black));
        self.turn = !mover;
    }

    /// Empties the origin and puts `role` on the target.
    #[inline(always)]
    fn carry(&mut self, played: Move, role: Role) {
        let touched = Bitboard::from(played.origin()) | played.target();
        let home = Bitboard::rank(self.turn.back_rank());
        self.castling &= !(touched | home.only_if(role == Role::King));
        self.placement.replace(touched, played.target().into(), Piece::new(self.turn, role));
    }

    #[inline(never)]
    fn after_rare(mut self, played: Move) -> Self {
        let (mover, origin, target) = (self.turn, played.origin(), played.target());
        self.halfmoves = self.halfmoves.saturating_add(1);
        match played.kind() {
            Kind::NULL => {}
            Kind::DROP => self.placement.replace(
                target.into(),
                target.into(),
                Piece::new(mover, played.role()),
            ),
            Kind::CASTLING => {
                let (king_to, rook_to) = CastlingSide::of(origin, target).destinations(origin);
                let cleared = Bitboard::from(origin) | target | king_to;
                self.placement.replace(cleared, king_to.into(), Piece::new(mover, Role::King));
                self.placement.replace(
                    rook_to.into(),
                    rook_to.into(),
                    Piece::new(mover, Role::Rook),
                );
                self.castling &= !Bitboard::rank(mover.back_rank());
            }
            kind => {
                self.halfmoves = 0;
                self.carry(played, kind.arriving_role());
                if kind == Kind::EN_PASSANT {
                    self.placement.clear(target.offset(-forward(mover)).into());
                }
            }
        }
        self
    }

    #[inline(always)]
    pub(crate) fn after(&self, played: Move) -> Self {
        let mut next = *self;
        next.play(played);
        next
    }
}
