//! Plays any move whatever, as `push` does.

use rankfile::chess::{Bitboard, Color, Piece, Rank, Role, Square};

use super::castling::destinations;
use super::geometry::{ahead, back_rank, reach};
use super::{Ply, Rules, State};

impl State {
    /// Whether there is anything to play: a null move, a drop, or a piece on the origin.
    #[inline]
    pub(crate) fn can_play(&self, ply: Ply) -> bool {
        self.occupied().contains(ply.from()) || ply == Ply::NULL || ply.drop().is_some()
    }

    pub(crate) fn after(&self, ply: Ply) -> Self {
        let mut next = *self;
        next.play(ply);
        next
    }

    #[inline]
    pub(crate) fn play(&mut self, ply: Ply) {
        let (mover, ply) = (self.turn, self.king_takes_rook(ply));
        self.castling = self.clean_castling();
        let passed_square = self.en_passant.take();
        self.halfmoves = self.halfmoves.saturating_add(1);
        self.fullmoves = self.fullmoves.saturating_add(u32::from(mover == Color::Black));
        if let Some(role) = ply.drop() {
            self.place(ply.to(), Piece::new(mover, role), false);
            let count = &mut self.pockets[mover.index()][role.index()];
            *count = count.saturating_sub(1);
        } else if let Some(role) = self.role_at(ply.from()).filter(|_| ply != Ply::NULL) {
            self.move_piece(role, ply, passed_square);
        }
        self.turn = !mover;
        if self.rules == Rules::ThreeCheck && !self.checkers(self.turn).is_empty() {
            let checks = &mut self.remaining_checks[mover.index()];
            *checks = checks.saturating_sub(1);
        }
    }

    #[inline]
    fn move_piece(&mut self, role: Role, ply: Ply, passed_square: Option<Square>) {
        let (mover, from, to) = (self.turn, ply.from(), ply.to());
        self.halfmoves *= u32::from(!self.is_zeroing(ply));
        if self.castling.intersects(touched(ply))
            || self.by_role(Role::King).intersects(touched(ply))
        {
            self.revoke_castling(role, from, to);
        }
        let was_promoted = self.promoted.contains(from);
        if role != Role::Pawn
            && !was_promoted
            && self.pieces(mover, role).contains(from)
            && !self.occupied().contains(to)
            && ply.promotion().is_none()
        {
            // The commonest move changes just two masks.
            self.roles[role.index()] ^= touched(ply);
            self.colors[mover.index()] ^= touched(ply);
            return;
        }
        self.clear(from.into());
        if role == Role::King && self.by_color(mover).contains(to) {
            let (king_to, rook_to) = destinations(mover, from, to);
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
        let arriving = Piece::new(mover, ply.promotion().unwrap_or(role));
        self.place(to, arriving, was_promoted || ply.promotion().is_some());
        if self.rules == Rules::Atomic && victim.is_some() {
            self.clear(reach(Role::King, to, Bitboard::EMPTY) & !self.by_role(Role::Pawn) | to);
            self.castling = self.clean_castling();
        }
    }

    fn revoke_castling(&mut self, role: Role, from: Square, to: Square) {
        self.castling &= !(Bitboard::from(from) | to);
        if role == Role::King && !self.effective_promoted().contains(from) {
            self.castling &= !back_rank(self.turn);
        }
        if self.home_king(!self.turn) == Some(to) {
            self.castling &= !back_rank(!self.turn);
        }
    }

    #[inline]
    fn capture(&mut self, victim: Square) {
        if self.rules == Rules::Crazyhouse
            && let Some(role) = self.role_at(victim)
        {
            let role = if self.effective_promoted().contains(victim) { Role::Pawn } else { role };
            let count = &mut self.pockets[self.turn.index()][role.index()];
            *count = count.saturating_add(1);
        }
        self.clear(victim.into());
    }

    pub(crate) fn is_en_passant(&self, ply: Ply) -> bool {
        self.en_passant == Some(ply.to())
            && self.by_role(Role::Pawn).contains(ply.from())
            && matches!(ply.from().index().abs_diff(ply.to().index()), 7 | 9)
            && !self.occupied().contains(ply.to())
    }

    pub(crate) fn is_capture(&self, ply: Ply) -> bool {
        touched(ply).intersects(self.by_color(!self.turn)) || self.is_en_passant(ply)
    }

    #[inline]
    pub(crate) fn is_zeroing(&self, ply: Ply) -> bool {
        touched(ply).intersects(self.by_role(Role::Pawn) | self.by_color(!self.turn))
            || ply.drop() == Some(Role::Pawn)
    }

    pub(crate) fn reduces_castling_rights(&self, ply: Ply) -> bool {
        let (rights, touched) = (self.clean_castling(), touched(ply));
        let kings = self.by_role(Role::King) & !self.effective_promoted() & touched;
        rights.intersects(touched)
            || Color::ALL.into_iter().any(|color| {
                rights.intersects(back_rank(color)) && kings.intersects(self.by_color(color))
            })
    }
}

/// The two squares of a move. A null move and a drop touch none.
#[inline]
fn touched(ply: Ply) -> Bitboard {
    Bitboard::from(ply.from()) ^ ply.to()
}
