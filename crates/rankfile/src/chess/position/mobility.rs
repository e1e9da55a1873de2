//! Whether there is any legal move, mostly without the generator.
//!
//! A recorded game asks this once or twice, and by then its text has pushed the generator's
//! tables out of the cache.

use super::compact_attacks::attackers;
use super::{LegalMoves, Position, State, attacks};
use crate::chess::{Bitboard, Move, Role, Square};

#[inline]
pub(crate) fn has_moves(position: &Position) -> bool {
    can_push_freely(&position.0)
        || can_step_to(&position.0, Bitboard::FULL)
        || position.count_moves() > 0
}

/// The same after a move that gave check. The squares that its piece aims at are tried last.
#[inline(always)]
pub(crate) fn can_answer_check(position: &Position, check: Move) -> bool {
    let aimed_at = attacks::origins(position.0.turn, check.role(), true, check.target());
    can_step_to(&position.0, !aimed_at)
        || can_capture_freely(&position.0, check.target())
        || position.count_moves() > 0
}

/// Whether the first piece that attacks `square` leaves its king safe by capturing there.
#[inline(always)]
fn can_capture_freely(state: &State, square: Square) -> bool {
    let (king, occupied) = (state.ours(Role::King).lowest(), state.placement.occupied());
    let capturers =
        attackers(&state.placement, square, state.turn, occupied) & !Bitboard::from(king);
    capturers.first().is_some_and(|from| {
        let threats = attackers(&state.placement, king, !state.turn, occupied ^ from);
        !threats.intersects(!Bitboard::from(square))
    })
}

/// Whether the side is not in check, and a pawn that is on no line with its king can step ahead.
#[inline]
fn can_push_freely(state: &State) -> bool {
    let king = state.ours(Role::King).lowest();
    let lines = attacks::straight_rays(king) | attacks::diagonal_rays(king);
    let ahead = (state.ours(Role::Pawn) & !lines).shift(attacks::forward(state.turn));
    state.known_not_in_check && ahead.intersects(!state.placement.occupied())
}

#[inline(always)]
fn can_step_to(state: &State, squares: Bitboard) -> bool {
    let king = state.ours(Role::King).lowest();
    for to in attacks::king(king) & squares & !state.us() {
        if attackers(&state.placement, to, !state.turn, state.placement.occupied() ^ king)
            .is_empty()
        {
            return true;
        }
    }
    false
}
