//! Whether there is any legal move, mostly without the generator.
//!
//! A recorded game asks this once or twice, and by then its text has pushed the generator's
//! tables out of the cache.

use super::compact_attacks::attackers;
use super::{LegalMoves, Position, State, attacks};
use crate::chess::Role;

#[inline]
pub(crate) fn has_moves(position: &Position) -> bool {
    can_push_freely(&position.0) || can_step_away(&position.0) || position.count_moves() > 0
}

/// Whether the side is not in check, and a pawn that is on no line with its king can step ahead.
#[inline]
fn can_push_freely(state: &State) -> bool {
    let king = state.ours(Role::King).lowest();
    let lines = attacks::straight_rays(king) | attacks::diagonal_rays(king);
    let ahead = (state.ours(Role::Pawn) & !lines).shift(attacks::forward(state.turn));
    state.known_not_in_check && ahead.intersects(!state.placement.occupied())
}

#[inline]
fn can_step_away(state: &State) -> bool {
    let king = state.ours(Role::King).lowest();
    let is_safe = |to| {
        attackers(&state.placement, to, !state.turn, state.placement.occupied() ^ king).is_empty()
    };
    (attacks::king(king) & !state.us()).into_iter().any(is_safe)
}
