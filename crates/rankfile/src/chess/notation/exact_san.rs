//! The fast way through a recorded game: plays a move that is written in exact SAN.
//!
//! The piece is found backwards from the target square, and no other move is generated.
//! Which piece moves is close to random, so tables stand where a branch would be mispredicted.

use crate::chess::position::attacks::{self, table};
use crate::chess::position::moves::Kind;
use crate::chess::position::{LegalMoves, Ruleset};
use crate::chess::{Bitboard, CastlingSide, File, Move, Position, Rank, Role, Square};

/// The role that a move's first byte stands for. Any byte but a piece letter is a pawn's file.
static ROLES: [Role; 256] = table![Role::Pawn; 256, |byte| match Role::from_letter(byte as u8 as char) {
    Some(role) if byte < b'a' as usize => role,
    _ => Role::Pawn,
}];

/// The file or the rank that a byte names.
static LINES: [Bitboard; 256] = table![Bitboard::EMPTY; 256, |byte| {
    match (File::from_char(byte as u8 as char), Rank::from_char(byte as u8 as char)) {
        (Some(file), _) => Bitboard::file(file),
        (_, Some(rank)) => Bitboard::rank(rank),
        _ => Bitboard::EMPTY,
    }
}];

#[inline(always)]
pub(crate) fn play(position: &mut Position, text: &[u8]) -> Option<Move> {
    let &sign = text.last()?;
    let is_signed = (sign == b'+') | (sign == b'#');
    let body = &text[..text.len() - usize::from(is_signed)];
    let Some(played) = ordinary_move(position, body) else {
        return play_unusual(position, text, body);
    };

    let mover = position.turn();
    let next = position.successor(played);
    let is_check = !next.0.attackers_of_king(!mover).is_empty();
    if !next.0.attackers_of_king(mover).is_empty() | (is_check != is_signed) {
        return None;
    }
    if is_check && is_mate(next) != (sign == b'#') {
        return None;
    }
    *position = next;
    Some(played)
}

/// The move that `body` names, if exactly one piece can make it and it is neither
/// castling, a promotion nor en passant. The kings' safety is not yet checked.
#[inline(always)]
fn ordinary_move(position: &Position, body: &[u8]) -> Option<Move> {
    let state = position.state();
    let (&first, &[file, rank]) = (body.first()?, body.last_chunk()?);
    let to = Square::from_name(file, rank)?;
    let role = ROLES[usize::from(first)];
    let is_pawn = role == Role::Pawn;
    let is_capture = body[body.len().saturating_sub(3)] == b'x';

    // The forms are `e4`, `Nf3`, `exd5` and `Nxd5`.
    let plain_length = if is_capture { 4 } else { 3 - usize::from(is_pawn) };
    let occupied = state.placement.occupied();
    let seen = attacks::bishop(to, occupied) | attacks::rook(to, occupied) | attacks::knight(to);
    let origins = seen & attacks::origins(state.turn, role, is_capture, to) & state.ours(role);
    let origins = origins & (LINES[usize::from(first)] | Bitboard::FULL.only_if(!is_pawn));
    let open = if is_capture { state.them() } else { !occupied };
    let is_promotion = is_pawn & Bitboard::BACK_RANKS.contains(to);
    if (body.len() != plain_length)
        | origins.is_empty()
        | origins.has_several()
        | !open.contains(to)
        | is_promotion
    {
        return None;
    }
    let from = origins.lowest();
    let is_double_step = is_pawn & (from.index() ^ to.index() == 16);
    Some(Move::new(if is_double_step { Kind::DOUBLE_STEP } else { Kind::plain(role) }, from, to))
}

#[inline(never)]
fn is_mate(position: Position) -> bool {
    position.count_moves() == 0
}

/// Guesses the move, and accepts it only if it is legal and is written this way.
#[inline(never)]
fn play_unusual(position: &mut Position, text: &[u8], body: &[u8]) -> Option<Move> {
    let played = unusual_move(position, body)?;
    let mut next = *position;
    if next.play_and_name(played).as_bytes() != text {
        return None;
    }
    *position = next;
    Some(played)
}

fn unusual_move(position: &Position, body: &[u8]) -> Option<Move> {
    let state = position.state();
    let castling = |side| {
        let rook = state.castling_rook(state.turn, side)?;
        Some(Move::new(Kind::CASTLING, state.ours(Role::King).lowest(), rook))
            .filter(|&guess| position.allows(guess))
    };
    let (body, promotion) = match body {
        b"O-O" => return castling(CastlingSide::Kingside),
        b"O-O-O" => return castling(CastlingSide::Queenside),
        [body @ .., b'=', letter] => (body, Some(ROLES[usize::from(*letter)])),
        _ => (body, None),
    };
    let (head, &[file, rank]) = body.split_last_chunk()?;
    let to = Square::from_name(file, rank)?;
    let role = ROLES[usize::from(*body.first()?)];
    let kind = match promotion {
        Some(promoted) => Kind::promotion(promoted),
        None if role == Role::Pawn => Kind::EN_PASSANT,
        None => Kind::plain(role),
    };
    let mut origins =
        attacks::origins(state.turn, role, head.ends_with(b"x"), to) & state.ours(role);
    for line in head.iter().map(|&byte| LINES[usize::from(byte)]).filter(|line| !line.is_empty()) {
        origins &= line;
    }
    origins.into_iter().map(|from| Move::new(kind, from, to)).find(|&guess| position.allows(guess))
}
