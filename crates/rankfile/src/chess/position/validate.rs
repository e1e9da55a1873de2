//! The checks that turn a [`Setup`] into a position. Each variant takes those that apply.

use super::attacks::{self, forward};
use super::{Setup, State};
use crate::chess::{
    Bitboard, Color, PositionError, PositionErrorKind as Fault, Rank, Role, Square,
};

/// Every check of chess itself.
#[inline(always)]
pub(crate) fn as_chess(setup: &Setup) -> Result<State, PositionError> {
    let state = &setup.state;
    one_king(state, Color::White)?;
    one_king(state, Color::Black)?;
    no_pawns_on(state, Bitboard::BACK_RANKS)?;
    waiting_king_is_safe(state)?;
    with_coherent_rights(state)
}

#[inline]
pub(crate) fn no_extras(setup: &Setup) -> Result<(), Fault> {
    no_pockets(setup).and(no_check_counters(setup))
}

#[inline]
pub(crate) fn no_pockets(setup: &Setup) -> Result<(), Fault> {
    if setup.extras.pockets.is_some() { Err(Fault::UnexpectedPockets) } else { Ok(()) }
}

#[inline]
pub(crate) fn no_check_counters(setup: &Setup) -> Result<(), Fault> {
    if setup.extras.remaining_checks.is_some() {
        Err(Fault::UnexpectedCheckCounters)
    } else {
        Ok(())
    }
}

#[inline]
pub(crate) fn one_king(state: &State, color: Color) -> Result<(), Fault> {
    let mut kings = state.placement.pieces(color, Role::King).into_iter();
    match (kings.next(), kings.next()) {
        (None, _) => Err(Fault::MissingKing(color)),
        (_, Some(second)) => Err(Fault::TooManyKings(color, second.into())),
        _ => Ok(()),
    }
}

#[inline]
pub(crate) fn no_pawns_on(state: &State, squares: Bitboard) -> Result<(), Fault> {
    match (state.placement.by_role(Role::Pawn) & squares).first() {
        Some(square) => Err(Fault::PawnOnBackRank(square.into())),
        None => Ok(()),
    }
}

#[inline(always)]
pub(crate) fn waiting_king_is_safe(state: &State) -> Result<(), Fault> {
    if state.attackers_of_king(!state.turn).is_empty() {
        return Ok(());
    }
    Err(Fault::WaitingSideInCheck(state.theirs(Role::King).lowest().into()))
}

/// Checks castling and en passant, and returns the state as a position keeps it.
#[inline(always)]
pub(crate) fn with_coherent_rights(state: &State) -> Result<State, PositionError> {
    if let Some(rook) = (state.castling ^ backed_castling(state)).first() {
        let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
        return Err(Fault::StaleCastlingRight(color, state.castling_side(color, rook)).into());
    }
    for color in Color::ALL {
        let rooks = state.castling_rooks(color);
        let before_king = Bitboard(state.placement.pieces(color, Role::King).0.wrapping_sub(1));
        if (rooks & before_king).has_several() | (rooks & !before_king).has_several() {
            return Err(Fault::TooManyCastlingRights(color).into());
        }
    }
    Ok(State { en_passant: en_passant(state)?, fullmoves: state.fullmoves.max(1), ..*state })
}

/// The castling rights that have a rook, and a king on the same rank.
#[inline]
pub(crate) fn backed_castling(state: &State) -> Bitboard {
    let of_color = |color: Color| {
        let king_is_home =
            state.placement.pieces(color, Role::King).intersects(Bitboard::rank(color.back_rank()));
        (state.castling_rooks(color) & state.placement.pieces(color, Role::Rook))
            .only_if(king_is_home)
    };
    of_color(Color::White) | of_color(Color::Black)
}

/// The en passant square, if a pawn attacks it.
#[inline(always)]
pub(crate) fn en_passant(state: &State) -> Result<Option<Square>, Fault> {
    let Some(square) = state.en_passant else { return Ok(None) };
    if square.rank() != state.turn.pick(Rank::Sixth, Rank::Third) {
        return Err(Fault::EnPassantOnWrongRank(square.into()));
    }
    let (came_from, stands_on) =
        (square.offset(forward(state.turn)), square.offset(-forward(state.turn)));
    if !state.theirs(Role::Pawn).contains(stands_on)
        || state.placement.occupied().intersects(Bitboard::from(square) | came_from)
    {
        return Err(Fault::StaleEnPassant(square.into()));
    }
    Ok(attacks::pawn(!state.turn, square).intersects(state.ours(Role::Pawn)).then_some(square))
}
