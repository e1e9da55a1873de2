use std::hint::select_unpredictable;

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
    /// Set only if the side to move is not in check. Replaying SAN finds that out anyway, and
    /// saves work on the next move by it. It is no part of the position, and a `Setup` never has it.
    pub(crate) is_known_calm: bool,
}

impl State {
    pub(crate) const EMPTY: Self = Self {
        placement: Placement::EMPTY,
        castling: Bitboard::EMPTY,
        halfmoves: 0,
        fullmoves: 1,
        turn: Color::White,
        en_passant: None,
        is_known_calm: false,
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
        let kind = played.kind();
        (self.en_passant, self.is_known_calm) = (None, false);
        if kind <= Kind::DOUBLE_STEP {
            self.note_simple_move(played, kind.arriving_role());
            self.carry(played, kind.arriving_role());
        } else {
            // By value, so that the common paths can keep the position in registers.
            *self = self.after_rare(played);
        }
        self.pass_turn();
    }

    /// As [`play`](Self::play), for a plain move or double step that `role` can make.
    /// It leaves `is_known_calm` to the caller.
    #[inline(always)]
    pub(crate) fn play_calm(&mut self, played: Move, role: Role) {
        self.en_passant = None;
        self.note_simple_move(played, role);
        self.revoke_castling(played, role);
        self.placement.slide(Piece::new(self.turn, role), played.origin(), played.target());
        self.pass_turn();
    }

    /// Sets the clock and the en passant square for a plain move or a double step.
    #[inline(always)]
    fn note_simple_move(&mut self, played: Move, role: Role) {
        let is_idle = (role != Role::Pawn) & !self.placement.occupied().contains(played.target());
        self.halfmoves = select_unpredictable(is_idle, self.halfmoves.saturating_add(1), 0);
        let beside = select_unpredictable(
            played.kind() == Kind::DOUBLE_STEP,
            attacks::beside(played.target()),
            Bitboard::EMPTY,
        );
        if beside.intersects(self.placement.by_role(Role::Pawn))
            && beside.intersects(self.theirs(Role::Pawn))
        {
            self.en_passant = Some(played.origin().offset(forward(self.turn)));
        }
    }

    #[inline(always)]
    fn revoke_castling(&mut self, played: Move, role: Role) {
        if !self.castling.is_empty() {
            let home = select_unpredictable(
                role == Role::King,
                Bitboard::rank(self.turn.back_rank()),
                Bitboard::EMPTY,
            );
            self.castling &= !(home | played.origin() | played.target());
        }
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        self.fullmoves = self.fullmoves.saturating_add(u32::from(self.turn == Color::Black));
        self.turn = !self.turn;
    }

    /// Empties the origin and puts `role` on the target.
    #[inline(always)]
    fn carry(&mut self, played: Move, role: Role) {
        let touched = Bitboard::from(played.origin()) | played.target();
        self.revoke_castling(played, role);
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
