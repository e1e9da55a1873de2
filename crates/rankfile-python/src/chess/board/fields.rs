//! The attributes that a board has beyond its pieces.

use pyo3::prelude::*;
use rankfile::chess::{Color, LenientBoard, Placement, Role};

use super::{Board, Mut, Ref, replace_state, state, state_mut};
use crate::chess::arguments::{ColorArg, Flag, Mask, RoleArg, SquareArg};
use crate::chess::by_color::{ByColorView, Field};

#[pymethods]
impl Board {
    /// The side to move.
    #[getter]
    fn turn(slf: Ref<'_>) -> bool {
        state(&slf).turn == Color::White
    }

    #[setter]
    fn set_turn(mut slf: Mut<'_>, color: ColorArg) {
        state_mut(&mut slf).turn = color.0;
    }

    /// The mask of the rooks that may castle.
    #[getter]
    fn castling_rights(slf: Ref<'_>) -> u64 {
        state(&slf).castling.bits()
    }

    #[setter]
    fn set_castling_rights(mut slf: Mut<'_>, mask: Mask) {
        state_mut(&mut slf).castling = mask.0;
    }

    /// The square that a pawn has just stepped over, whether or not it can be captured.
    #[getter]
    fn ep_square(slf: Ref<'_>) -> Option<usize> {
        state(&slf).en_passant.map(|square| square.index())
    }

    #[setter]
    fn set_ep_square(mut slf: Mut<'_>, square: Option<SquareArg>) {
        state_mut(&mut slf).en_passant = square.map(|square| square.0);
    }

    /// The halfmoves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(slf: Ref<'_>) -> u32 {
        state(&slf).halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(mut slf: Mut<'_>, halfmoves: u32) {
        state_mut(&mut slf).halfmove_clock = halfmoves;
    }

    /// The number of the move, which starts at 1 and grows after Black's.
    #[getter]
    fn fullmove_number(slf: Ref<'_>) -> u32 {
        state(&slf).fullmove_number
    }

    #[setter]
    fn set_fullmove_number(mut slf: Mut<'_>, number: u32) {
        state_mut(&mut slf).fullmove_number = number;
    }

    /// Whether castling is that of Chess960, written as the king taking its rook.
    #[getter]
    fn chess960(slf: Ref<'_>) -> bool {
        state(&slf).is_chess960
    }

    #[setter]
    fn set_chess960(mut slf: Mut<'_>, is_chess960: Flag) {
        state_mut(&mut slf).is_chess960 = is_chess960.0;
    }

    #[getter(_remaining_checks)]
    fn remaining_checks(slf: Bound<'_, Self>) -> ByColorView {
        ByColorView { board: slf.into_super().unbind(), field: Field::RemainingChecks }
    }

    #[setter(_remaining_checks)]
    fn set_remaining_checks(slf: Bound<'_, Self>, checks: &Bound<'_, PyAny>) -> PyResult<()> {
        Self::remaining_checks(slf).assign(checks)
    }

    fn _pocket(slf: Ref<'_>, color: ColorArg, piece_type: RoleArg) -> u8 {
        state(&slf).pockets[color.0.index()][piece_type.0.index()]
    }

    fn _set_pocket(mut slf: Mut<'_>, color: ColorArg, piece_type: RoleArg, count: u8) {
        state_mut(&mut slf).pockets[color.0.index()][piece_type.0.index()] = count;
    }

    /// Resets every field, to an empty board or to the start of chess.
    fn _reset_fields(mut slf: Mut<'_>, with_pieces: bool) {
        let state = state_mut(&mut slf);
        replace_state(state, &LenientBoard::empty(state.variant));
        if with_pieces {
            state.set_placement(&Placement::START, Mask::EMPTY.0);
            state.castling = state.by_role(Role::Rook);
        }
    }
}
