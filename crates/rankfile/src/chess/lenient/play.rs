//! Plays any move whatever.

use super::{LenientBoard, LenientMove, ahead};
use crate::chess::position::attacks;
use crate::chess::variant::Variant;
use crate::chess::{Bitboard, CastlingSide, Color, Piece, Rank, Role, Square};

impl LenientBoard {
    /// Whether there is anything to play: a null move, a drop, or a piece on the origin.
    #[inline]
    pub fn can_play(&self, played: LenientMove) -> bool {
        self.occupied().contains(played.from())
            || played == LenientMove::NULL
            || played.drop().is_some()
    }

    /// The board after [`play`](Self::play).
    #[must_use]
    pub fn after(&self, played: LenientMove) -> Self {
        let mut next = *self;
        next.play(played);
        next
    }

    /// Plays a move without asking whether it is legal. With no piece to move, only the turn passes.
    #[inline]
    pub fn play(&mut self, played: LenientMove) {
        let (mover, played) = (self.turn, self.king_takes_rook(played));
        self.castling = self.clean_castling_rights();
        let passed_square = self.en_passant.take();
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number =
            self.fullmove_number.saturating_add(u32::from(mover == Color::Black));
        if let Some(role) = played.drop() {
            self.place(played.to(), Piece::new(mover, role), false);
            let count = &mut self.pockets[mover.index()][role.index()];
            *count = count.saturating_sub(1);
        } else if let Some(role) =
            self.role_at(played.from()).filter(|_| played != LenientMove::NULL)
        {
            self.move_piece(role, played, passed_square);
        }
        self.turn = !mover;
        if self.variant == Variant::ThreeCheck && !self.checkers(self.turn).is_empty() {
            let checks = &mut self.remaining_checks[mover.index()];
            *checks = checks.saturating_sub(1);
        }
    }

    #[inline]
    fn move_piece(&mut self, role: Role, played: LenientMove, passed_square: Option<Square>) {
        let (mover, from, to) = (self.turn, played.from(), played.to());
        self.halfmove_clock *= u32::from(!self.is_zeroing(played));
        if self.castling.intersects(touched(played))
            || self.by_role(Role::King).intersects(touched(played))
        {
            self.revoke_castling(role, from, to);
        }
        let was_promoted = self.promoted.contains(from);
        if role != Role::Pawn
            && !was_promoted
            && self.pieces(mover, role).contains(from)
            && !self.occupied().contains(to)
            && played.promotion().is_none()
        {
            // The commonest move changes just two masks.
            self.roles[role.index()] ^= touched(played);
            self.colors[mover.index()] ^= touched(played);
            return;
        }
        self.clear(from.into());
        if role == Role::King && self.by_color(mover).contains(to) {
            let side = if to.file() < from.file() {
                CastlingSide::Queenside
            } else {
                CastlingSide::Kingside
            };
            let (king_to, rook_to) = side.destinations(Square::new(from.file(), mover.back_rank()));
            self.clear(to.into());
            self.place(king_to, Piece::new(mover, Role::King), false);
            return self.place(rook_to, Piece::new(mover, Role::Rook), false);
        }
        let mut victim = self.occupied().contains(to).then_some(to);
        if role == Role::Pawn {
            match (from.index().abs_diff(to.index()), from.rank()) {
                (16, Rank::Second) if to > from => self.en_passant = ahead(Color::White, from),
                (16, Rank::Seventh) if to < from => self.en_passant = ahead(Color::Black, from),
                (7 | 9, _) if passed_square == Some(to) && victim.is_none() => {
                    victim = ahead(!mover, to).filter(|&square| self.occupied().contains(square));
                }
                _ => {}
            }
        }
        if let Some(victim) = victim {
            self.capture(victim);
        }
        let arriving = Piece::new(mover, played.promotion().unwrap_or(role));
        self.place(to, arriving, was_promoted || played.promotion().is_some());
        if self.variant == Variant::Atomic && victim.is_some() {
            self.clear(attacks::king(to) & !self.by_role(Role::Pawn) | to);
            self.castling = self.clean_castling_rights();
        }
    }

    fn revoke_castling(&mut self, role: Role, from: Square, to: Square) {
        self.castling &= !(Bitboard::from(from) | to);
        if role == Role::King && !self.effective_promoted().contains(from) {
            self.castling &= !Bitboard::rank(self.turn.back_rank());
        }
        if self.home_king(!self.turn) == Some(to) {
            self.castling &= !Bitboard::rank((!self.turn).back_rank());
        }
    }

    #[inline]
    fn capture(&mut self, victim: Square) {
        if self.variant == Variant::Crazyhouse
            && let Some(role) = self.role_at(victim)
        {
            let role = if self.effective_promoted().contains(victim) { Role::Pawn } else { role };
            let count = &mut self.pockets[self.turn.index()][role.index()];
            *count = count.saturating_add(1);
        }
        self.clear(victim.into());
    }

    /// Whether a pseudo-legal move captures en passant.
    pub fn is_en_passant(&self, played: LenientMove) -> bool {
        self.en_passant == Some(played.to())
            && self.by_role(Role::Pawn).contains(played.from())
            && matches!(played.from().index().abs_diff(played.to().index()), 7 | 9)
            && !self.occupied().contains(played.to())
    }

    /// Whether a pseudo-legal move captures.
    pub fn is_capture(&self, played: LenientMove) -> bool {
        touched(played).intersects(self.by_color(!self.turn)) || self.is_en_passant(played)
    }

    /// Whether a pseudo-legal move captures or moves a pawn.
    #[inline]
    pub fn is_zeroing(&self, played: LenientMove) -> bool {
        touched(played).intersects(self.by_role(Role::Pawn) | self.by_color(!self.turn))
            || played.drop() == Some(Role::Pawn)
    }

    /// Whether a pseudo-legal move costs either side a right to castle.
    #[doc(hidden)]
    pub fn reduces_castling_rights(&self, played: LenientMove) -> bool {
        let (rights, touched) = (self.clean_castling_rights(), touched(played));
        let kings = self.by_role(Role::King) & !self.effective_promoted() & touched;
        rights.intersects(touched)
            || Color::ALL.into_iter().any(|color| {
                rights.intersects(Bitboard::rank(color.back_rank()))
                    && kings.intersects(self.by_color(color))
            })
    }
}

/// The two squares of a move. A null move and a drop touch none.
#[inline]
fn touched(played: LenientMove) -> Bitboard {
    Bitboard::from(played.from()) ^ played.to()
}
