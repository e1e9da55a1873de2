//! The fast way through a recorded game: plays a move that is written in exact SAN.
//!
//! The piece is found backwards from the target square, and no other move is generated.
//! Which piece moves is close to random, so tables stand where a branch would be mispredicted.

use std::hint::select_unpredictable;

use super::san_write;
use crate::chess::position::attacks::{self, table};
use crate::chess::position::moves::Kind;
use crate::chess::position::{LegalMoves, State};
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

/// Where the piece may stand whose move starts with a byte: on a pawn's file, or anywhere.
static ORIGINS: [Bitboard; 256] = table![Bitboard::EMPTY; 256, |byte| match (byte as u8, File::from_char(byte as u8 as char)) {
    (_, Some(file)) => Bitboard::file(file),
    (b'N' | b'B' | b'R' | b'Q' | b'K', _) => Bitboard::FULL,
    _ => Bitboard::EMPTY,
}];

/// Most moves can neither expose their own king nor give check, and a few lookups show that.
/// Those are played in place. Any doubt takes a longer way.
#[inline]
pub(crate) fn play(position: &mut Position, text: &[u8]) -> Option<Move> {
    let state = &position.0;
    let (&first, &[file, rank]) = (text.first()?, text.last_chunk()?);
    let Some(to) = Square::from_name(file, rank) else { return play_with_care(position, text) };
    let Some((role, from)) = mover(state, text, first, to) else {
        return play_unusual(position, text, text);
    };

    let (turn, placement) = (state.turn, &state.placement);
    let (king, enemy_king) = (state.ours(Role::King).lowest(), state.theirs(Role::King).lowest());
    let sliders = placement.diagonal_sliders() | placement.by_role(Role::Rook);
    let uncovered =
        attacks::behind(king, from) & state.them() | attacks::behind(enemy_king, from) & state.us();
    let aims_at_king = attacks::origins(turn, role, true, enemy_king).contains(to);
    let is_unblocked = (attacks::between(to, enemy_king) & placement.occupied())
        & !Bitboard::from(from)
        == Bitboard::EMPTY;
    let played = Move::new(kind_of(role, from, to), from, to);
    if uncovered.intersects(sliders)
        | (aims_at_king & is_unblocked)
        | (role == Role::King)
        | !state.is_known_calm
    {
        return play_if_kings_agree(position, played, 0);
    }
    position.0.play_calm(played, role);
    Some(played)
}

#[inline(always)]
fn kind_of(role: Role, from: Square, to: Square) -> Kind {
    let is_double_step = (role == Role::Pawn) & (from.index() ^ to.index() == 16);
    select_unpredictable(is_double_step, Kind::DOUBLE_STEP, Kind::plain(role))
}

/// The piece that `body`, which starts with `first` and ends in `to`, moves; unless the move
/// is castling, a promotion or en passant. The kings' safety is not yet checked.
#[inline(always)]
fn mover(state: &State, body: &[u8], first: u8, to: Square) -> Option<(Role, Square)> {
    let role = ROLES[usize::from(first)];
    let (is_pawn, occupied) = (role == Role::Pawn, state.placement.occupied());
    let is_capture = body[body.len().saturating_sub(3)] == b'x';
    let origins = attacks::origins(state.turn, role, is_capture, to) & state.ours(role);
    let origins = origins & ORIGINS[usize::from(first)];
    let open = select_unpredictable(is_capture, state.them(), !occupied)
        & !Bitboard::BACK_RANKS.only_if(is_pawn);

    // The forms are `e4`, `Nf3`, `exd5` and `Nxd5`.
    let plain_length = 3 + usize::from(is_capture) - usize::from(is_pawn & !is_capture);
    let seen = attacks::bishop(to, occupied) | attacks::rook(to, occupied) | attacks::knight(to);
    let origins = origins & seen.only_if(open.contains(to));
    if origins.is_empty() {
        return None;
    }
    if (body.len() == plain_length) & !origins.has_several() {
        return Some((role, origins.lowest()));
    }
    let hint = body.get(1).filter(|_| body.len() == plain_length + 1 && !is_pawn)?;
    Some((role, one_of_several(state, origins, *hint)?))
}

/// The piece that a file or rank tells from its rivals, if none of them can be pinned.
#[inline(never)]
fn one_of_several(state: &State, origins: Bitboard, hint: u8) -> Option<Square> {
    let king = state.ours(Role::King).lowest();
    let from = (origins & LINES[usize::from(hint)]).first()?;
    let needed = san_write::disambiguation(from, origins ^ from);
    let are_free =
        state.is_known_calm && !origins.intersects(state.placement.shields(king, !state.turn));
    (are_free && needed == (hint >= b'a', hint < b'a')).then_some(from)
}

/// For a move that does not end in a square: a check, castling or a promotion.
#[inline(never)]
fn play_with_care(position: &mut Position, text: &[u8]) -> Option<Move> {
    let (body, sign) = match *text {
        [ref body @ .., sign @ (b'+' | b'#')] => (body, sign),
        _ => return play_unusual(position, text, text),
    };
    let to = body.last_chunk().and_then(|&[file, rank]| Square::from_name(file, rank));
    match to.and_then(|to| Some((mover(&position.0, body, text[0], to)?, to))) {
        Some(((role, from), to)) => {
            play_if_kings_agree(position, Move::new(kind_of(role, from, to), from, to), sign)
        }
        None => play_unusual(position, text, body),
    }
}

/// Plays a move if it leaves its own king safe, and does to the other what `sign` says.
#[inline(never)]
fn play_if_kings_agree(position: &mut Position, played: Move, sign: u8) -> Option<Move> {
    let (mover, mut next) = (position.turn(), *position);
    next.0.play_calm(played, played.kind().arriving_role());
    next.0.is_known_calm = next.0.attackers_of_king(!mover).is_empty();
    let right_sign = match () {
        () if next.0.is_known_calm => 0,
        () if can_step_away(&next.0) || next.count_moves() > 0 => b'+',
        () => b'#',
    };
    (sign == right_sign && next.0.attackers_of_king(mover).is_empty()).then(|| {
        *position = next;
        played
    })
}

#[inline(always)]
fn can_step_away(state: &State) -> bool {
    let king = state.ours(Role::King).lowest();
    let is_safe = |to| {
        state
            .placement
            .attackers_given(to, !state.turn, state.placement.occupied() ^ king)
            .is_empty()
    };
    (attacks::king(king) & !state.us()).into_iter().any(is_safe)
}

/// Guesses the move, and accepts it only if it is legal and is written this way.
#[inline(never)]
fn play_unusual(position: &mut Position, text: &[u8], body: &[u8]) -> Option<Move> {
    san_write::play_if_written(position, unusual_move(position, body)?, text)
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
