//! Questions about the position, and about a move in it.

use pyo3::prelude::*;
use rankfile::chess::Color;

use super::history::nothing_to_move;
use super::{Board, Ref, state};
use crate::chess::arguments::ColorArg;
use crate::chess::moves::Move;
use crate::chess::square_set::SquareSet;

#[pymethods]
impl Board {
    /// As `checkers`, as a mask.
    fn checkers_mask(slf: Ref<'_>) -> u64 {
        state(&slf).checkers(state(&slf).turn).bits()
    }

    /// The pieces that give check.
    fn checkers(slf: Ref<'_>) -> SquareSet {
        SquareSet::of(state(&slf).checkers(state(&slf).turn))
    }

    /// Whether the side to move is in check.
    fn is_check(slf: Ref<'_>) -> bool {
        Self::checkers_mask(slf) != 0
    }

    /// Whether a pseudo-legal move would give check.
    fn gives_check(slf: Ref<'_>, r#move: &Move) -> PyResult<bool> {
        let (now, ply) = (state(&slf), r#move.ply());
        if !now.can_play(ply) {
            return Err(nothing_to_move(now, ply));
        }
        Ok(!now.after(ply).checkers(!now.turn).is_empty())
    }

    /// Whether a pseudo-legal move would leave the mover's king in check.
    fn is_into_check(slf: Ref<'_>, r#move: &Move) -> bool {
        state(&slf).is_into_check(r#move.ply())
    }

    /// Whether the side that has just moved is in check.
    fn was_into_check(slf: Ref<'_>) -> bool {
        state(&slf).was_into_check()
    }

    /// Whether the game is over by a rule of the variant's own.
    fn is_variant_end(slf: Ref<'_>) -> bool {
        state(&slf).is_variant_end()
    }

    /// Whether a side cannot win, even with the other's help, judging by material alone.
    fn has_insufficient_material(slf: Ref<'_>, color: ColorArg) -> bool {
        state(&slf).has_insufficient_material(color.0)
    }

    /// Whether this is a game of chess that nothing has ended, so that no more need be asked.
    fn _is_surely_ongoing(slf: Ref<'_>) -> bool {
        const SEVENTY_FIVE_MOVES: u32 = 150;
        let now = state(&slf);
        now.chess().is_some_and(|position| position.outcome().is_none())
            && !slf.has_own_rules
            && now.halfmove_clock < SEVENTY_FIVE_MOVES
            && slf.history.occurrences(now) < 4
    }

    /// Whether a pseudo-legal move captures en passant.
    fn is_en_passant(slf: Ref<'_>, r#move: &Move) -> bool {
        state(&slf).is_en_passant(r#move.ply())
    }

    /// Whether a pseudo-legal move captures.
    fn is_capture(slf: Ref<'_>, r#move: &Move) -> bool {
        state(&slf).is_capture(r#move.ply())
    }

    /// Whether a pseudo-legal move captures or moves a pawn.
    fn is_zeroing(slf: Ref<'_>, r#move: &Move) -> bool {
        state(&slf).is_zeroing(r#move.ply())
    }

    /// Whether a pseudo-legal move castles.
    fn is_castling(slf: Ref<'_>, r#move: &Move) -> bool {
        state(&slf).is_castling(r#move.ply())
    }

    fn _reduces_castling_rights(slf: Ref<'_>, r#move: &Move) -> bool {
        state(&slf).reduces_castling_rights(r#move.ply())
    }

    /// The `castling_rights` that have their king and rook.
    fn clean_castling_rights(slf: Ref<'_>) -> u64 {
        state(&slf).clean_castling_rights().bits()
    }

    /// Whether a pawn could capture en passant if check did not matter.
    fn has_pseudo_legal_en_passant(slf: Ref<'_>) -> bool {
        !state(&slf).en_passant_capturers().is_empty()
    }

    /// Whether a pawn can capture en passant.
    fn has_legal_en_passant(slf: Ref<'_>) -> bool {
        state(&slf).legal_en_passant().is_some()
    }

    /// The halfmoves since the start of the game, going by the move number.
    fn ply(slf: Ref<'_>) -> i64 {
        2 * (i64::from(state(&slf).fullmove_number) - 1)
            + i64::from(state(&slf).turn == Color::Black)
    }

    fn _has_same_position(slf: Ref<'_>, other: Ref<'_>) -> bool {
        let (ours, theirs) = (state(&slf), state(&other));
        (ours.halfmove_clock, ours.fullmove_number)
            == (theirs.halfmove_clock, theirs.fullmove_number)
            && ours.repetition_key() == theirs.repetition_key()
    }

    fn _polyglot_key(slf: Ref<'_>) -> u64 {
        state(&slf).polyglot_key()
    }
}
