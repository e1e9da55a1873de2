//! Finds the piece that a move of one of the usual forms names.

use crate::chess::notation::san_write;
use crate::chess::position::attacks::{self, table};
use crate::chess::position::generator::Mover;
use crate::chess::position::{State, compact_attacks};
use crate::chess::{Bitboard, Color, File, Rank, Role, Square};

/// The role that a move's first byte stands for. Any byte but a piece letter is a pawn's file.
pub(super) static ROLES: [Role; 256] = table![Role::Pawn; 256, |byte| match Role::from_letter(byte as u8 as char) {
    Some(role) if byte < b'a' as usize => role,
    _ => Role::Pawn,
}];

/// The file or the rank that a byte names.
pub(super) static LINES: [Bitboard; 256] = table![Bitboard::EMPTY; 256, |byte| {
    match (File::from_char(byte as u8 as char), Rank::from_char(byte as u8 as char)) {
        (Some(file), _) => Bitboard::file(file),
        (_, Some(rank)) => Bitboard::rank(rank),
        _ => Bitboard::EMPTY,
    }
}];

/// A piece, its origin and its target. The way is clear, but the kings' safety is not yet checked.
pub(super) type Found = (Role, Square, Square);

/// A move such as `e4`.
#[inline(always)]
pub(super) fn push<const WHITE: bool>(mover: &Mover<'_, WHITE>, to: Square) -> Option<Found> {
    let behind = attacks::origins(Mover::<WHITE>::COLOR, Role::Pawn, false, to) & mover.occupied;
    let from = if WHITE { behind.last() } else { behind.first() }?;
    (mover.ours(Role::Pawn).contains(from) && !(mover.occupied | Bitboard::BACK_RANKS).contains(to))
        .then_some((Role::Pawn, from, to))
}

/// A move such as `exd5` or `Nxd5`.
#[inline(always)]
pub(super) fn capture<const WHITE: bool>(
    mover: &Mover<'_, WHITE>,
    first: u8,
    to: Square,
    looks_at_rivals: bool,
) -> Option<Found> {
    if first < b'a' {
        return piece_move(mover, first, to, mover.them, looks_at_rivals);
    }
    let pawns = mover.ours(Role::Pawn) & LINES[usize::from(first)];
    let from = (attacks::pawn(!Mover::<WHITE>::COLOR, to) & pawns).first()?;
    (mover.them & !Bitboard::BACK_RANKS).contains(to).then_some((Role::Pawn, from, to))
}

/// A move such as `Nf3` or `Nxd5` to one of the `open` squares, if only one piece can make it.
/// Unless it `looks_at_rivals`, it gives up where another might.
#[inline(always)]
pub(super) fn piece_move<const WHITE: bool>(
    mover: &Mover<'_, WHITE>,
    letter: u8,
    to: Square,
    open: Bitboard,
    looks_at_rivals: bool,
) -> Option<Found> {
    let role =
        Some(ROLES[usize::from(letter)]).filter(|&role| role != Role::Pawn && open.contains(to))?;
    let mut origins = attacks::origins(Color::White, role, false, to) & mover.ours(role);
    if looks_at_rivals && origins.has_several() {
        origins &= seen_from(to, mover.occupied);
    }
    let from = origins.first().filter(|_| !origins.has_several())?;
    (!attacks::between(to, from).intersects(mover.occupied)).then_some((role, from, to))
}

#[inline(always)]
fn seen_from(square: Square, occupied: Bitboard) -> Bitboard {
    let (diagonal, straight) = compact_attacks::of_sliders(square, occupied);
    diagonal | straight | attacks::knight(square)
}

/// A move such as `Nbd2` to one of the `open` squares, if the hint is needed and is the one that
/// SAN asks for. A pinned rival needs no telling apart, and is left to the long way.
#[inline(always)]
pub(super) fn hinted(
    state: &State,
    letter: u8,
    hint: u8,
    to: Square,
    open: Bitboard,
) -> Option<Found> {
    let (role, occupied) = (ROLES[usize::from(letter)], state.placement.occupied());
    let origins =
        attacks::origins(state.turn, role, false, to) & seen_from(to, occupied) & state.ours(role);
    let from = (origins & LINES[usize::from(hint)]).first()?;
    let is_right = role != Role::Pawn
        && san_write::disambiguation(from, origins ^ from) == (hint >= b'a', hint < b'a');
    let pinned = state.placement.slider_blockers(state.ours(Role::King).lowest(), !state.turn);
    (is_right && state.known_not_in_check && open.contains(to) && !origins.intersects(pinned))
        .then_some((role, from, to))
}
