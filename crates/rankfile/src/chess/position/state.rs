use core::hint::select_unpredictable;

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
    pub(crate) known_not_in_check: bool,
}

impl State {
    pub(crate) const EMPTY: Self = Self {
        placement: Placement::EMPTY,
        castling: Bitboard::EMPTY,
        halfmoves: 0,
        fullmoves: 1,
        turn: Color::White,
        en_passant: None,
        known_not_in_check: false,
    };

    pub(crate) const START: Self =
        Self { placement: Placement::START, castling: Placement::START_ROOKS, ..Self::EMPTY };

    #[inline]
    pub(crate) fn us(&self) -> Bitboard {
        self.placement.by_color(self.turn)
    }

    #[inline]
    pub(crate) fn them(&self) -> Bitboard {
        self.placement.by_color(!self.turn)
    }

    #[inline]
    pub(crate) fn ours(&self, role: Role) -> Bitboard {
        self.placement.pieces(self.turn, role)
    }

    #[inline]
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

    #[inline]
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
        if kind <= Kind::DOUBLE_STEP {
            let piece = Piece::new(self.turn, kind.arriving_role());
            self.play_simple(piece, played.origin(), played.target(), kind == Kind::DOUBLE_STEP);
        } else {
            // By value, so that the common path can keep the position in registers.
            *self = self.after_rare(played);
        }
    }

    /// Plays a plain move or a double step of the side to move.
    #[inline(always)]
    pub(crate) fn play_simple(
        &mut self,
        piece: Piece,
        from: Square,
        to: Square,
        is_double_step: bool,
    ) {
        // With the pieces moved first, their sets are written in the same aligned pairs in which a
        // copy of the position has just stored them, so no load waits for two stores.
        let is_capture = self.placement.occupied().contains(to);
        self.placement.replace(Bitboard::from(from) | to, to.into(), piece);
        self.note_move(piece, from, to, is_capture, is_double_step);
    }

    /// As [`play_simple`](Self::play_simple), for a piece that is known to stand on `from`
    /// and to capture nothing.
    #[inline(always)]
    pub(crate) fn play_quiet(
        &mut self,
        piece: Piece,
        from: Square,
        to: Square,
        is_double_step: bool,
    ) {
        self.note_move(piece, from, to, false, is_double_step);
        self.placement.toggle(piece, Bitboard::from(from) | to);
    }

    /// As [`play`](Self::play), for the variant in which drops are not rare.
    #[inline(always)]
    pub(crate) fn play_drop(&mut self, played: Move) {
        self.drop_piece(played);
        (self.halfmoves, self.en_passant) = (self.halfmoves.saturating_add(1), None);
        self.pass_turn(self.turn);
    }

    #[inline(always)]
    fn drop_piece(&mut self, played: Move) {
        let target = played.target().into();
        self.placement.replace(target, target, Piece::new(self.turn, played.role()));
    }

    /// Everything about a move of one piece but where it then stands.
    #[inline(always)]
    pub(crate) fn note_move(
        &mut self,
        piece: Piece,
        from: Square,
        to: Square,
        is_capture: bool,
        is_double_step: bool,
    ) {
        self.count_halfmove(piece, is_capture);
        self.en_passant = None;
        self.note_double_step(piece.color(), from, to, is_double_step);
        self.revoke_castling(piece, from, to);
        self.pass_turn(piece.color());
    }

    #[inline]
    pub(crate) fn count_halfmove(&mut self, piece: Piece, is_capture: bool) {
        let is_reversible = (piece.role() != Role::Pawn) & !is_capture;
        self.halfmoves = select_unpredictable(is_reversible, self.halfmoves.saturating_add(1), 0);
    }

    /// Sets the en passant square, if the move `is_double_step` and a pawn could capture.
    #[inline(always)]
    pub(crate) fn note_double_step(
        &mut self,
        mover: Color,
        from: Square,
        to: Square,
        is_double_step: bool,
    ) {
        let placement = &self.placement;
        let neighbours = attacks::beside_if(is_double_step, to) & placement.by_role(Role::Pawn);
        if !neighbours.is_empty() {
            let [white, black] =
                [Color::White, Color::Black].map(|color| placement.by_color(color));
            self.en_passant = neighbours
                .intersects(mover.pick(black, white))
                .then(|| from.offset(forward(mover)));
        }
    }

    #[inline]
    pub(crate) fn pass_turn(&mut self, mover: Color) {
        self.fullmoves = self.fullmoves.saturating_add(u32::from(mover == Color::Black));
        (self.turn, self.known_not_in_check) = (!mover, false);
    }

    #[inline]
    pub(crate) fn revoke_castling(&mut self, piece: Piece, from: Square, to: Square) {
        if !self.castling.is_empty() {
            let home = Bitboard::rank(piece.color().back_rank());
            self.castling &=
                !(select_unpredictable(piece.role() == Role::King, home, Bitboard::EMPTY)
                    | from
                    | to);
        }
    }

    #[inline(never)]
    fn after_rare(mut self, played: Move) -> Self {
        let (mover, origin, target) = (self.turn, played.origin(), played.target());
        self.halfmoves = self.halfmoves.saturating_add(1);
        match played.kind() {
            Kind::NULL => {}
            Kind::DROP => self.drop_piece(played),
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
                self.castling &= !Bitboard::from(target);
                self.placement.replace(
                    Bitboard::from(origin) | target,
                    target.into(),
                    Piece::new(mover, kind.arriving_role()),
                );
                if kind == Kind::EN_PASSANT {
                    self.placement.clear(target.offset(-forward(mover)).into());
                }
            }
        }
        self.en_passant = None;
        self.pass_turn(mover);
        self
    }

    #[inline(always)]
    pub(crate) fn after(&self, played: Move) -> Self {
        let mut next = *self;
        next.play(played);
        next
    }
}
