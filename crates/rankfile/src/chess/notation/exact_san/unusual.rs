//! Castling, promotion, en passant, and a piece with a pinned rival or a whole square as its hint.

use super::find::{LINES, ROLES};
use super::{is_attacked, play_check};
use crate::chess::notation::san_write;
use crate::chess::position::castling::CastlingPath;
use crate::chess::position::compact_attacks::attackers;
use crate::chess::position::generator::Mover;
use crate::chess::position::moves::Kind;
use crate::chess::position::{LegalMoves, State, attacks};
use crate::chess::{Bitboard, CastlingSide, File, Move, Piece, Position, Role, Square};
use crate::cpu::{self, Run};

/// Plays the usual `O-O`, if it is legal and the enemy king is nowhere that it could give check.
#[inline(always)]
pub(super) fn castle_quietly<const WHITE: bool>(state: &mut State) -> Option<Move> {
    let (color, placement) = (Mover::<WHITE>::COLOR, &state.placement);
    let [king, rook_to, king_to, rook] =
        [File::E, File::F, File::G, File::H].map(|file| Square::new(file, color.back_rank()));
    let path = Bitboard::from(rook_to) | king_to;
    let exposed = Bitboard::file(File::F) | Bitboard::rank(color.back_rank());
    let is_plain = state.known_not_in_check
        && state.castling.contains(rook)
        && placement.pieces(color, Role::King).contains(king)
        && !placement.pieces(!color, Role::King).intersects(exposed)
        && !placement.occupied().intersects(path)
        && attackers(placement, rook_to, !color, placement.occupied()).is_empty()
        && attackers(placement, king_to, !color, placement.occupied()).is_empty();
    is_plain.then(|| {
        state.play_quiet(Piece::new(color, Role::King), king, king_to, false);
        state.placement.toggle(Piece::new(color, Role::Rook), Bitboard::from(rook) | rook_to);
        state.known_not_in_check = true;
        Move::new(Kind::CASTLING, king, rook)
    })
}

/// `body` is the text without its sign.
#[inline(never)]
pub(super) fn play_unusual(position: &mut Position, text: &[u8], body: &[u8]) -> Option<Move> {
    if let Some(played) = castling(&position.0, body).or_else(|| promotion(&position.0, body)) {
        return play_signed(position, played, &text[body.len()..]);
    }
    san_write::play_if_written(position, unusual_move(position, body)?, text)
}

/// A legal `O-O` or `O-O-O`.
fn castling(state: &State, body: &[u8]) -> Option<Move> {
    let side = match body {
        b"O-O" => CastlingSide::Kingside,
        b"O-O-O" => CastlingSide::Queenside,
        _ => return None,
    };
    let (king, rook) = (state.ours(Role::King).lowest(), state.castling_rook(state.turn, side)?);
    let (path, occupied) = (CastlingPath::new(king, rook), state.placement.occupied());
    // With king and rook lifted, this also sees what the rook was shielding.
    let is_attacked = |square| {
        !attackers(&state.placement, square, !state.turn, occupied ^ king ^ rook).is_empty()
    };
    let is_legal = !path.passage.intersects(occupied)
        && !(path.crossed | path.king_to).into_iter().any(is_attacked);
    is_legal.then_some(Move::new(Kind::CASTLING, king, rook))
}

/// A legal move such as `e8=Q` or `exd8=Q`.
fn promotion(state: &State, body: &[u8]) -> Option<Move> {
    let (own_file, captures, to, letter) = match *body {
        [file, rank, b'=', letter] => (file, false, Square::from_name(file, rank)?, letter),
        [own @ b'a'..=b'h', b'x', file, rank, b'=', letter] => {
            (own, true, Square::from_name(file, rank)?, letter)
        }
        _ => return None,
    };
    let open = if captures { state.them() } else { !state.placement.occupied() };
    let pawns = state.ours(Role::Pawn) & LINES[usize::from(own_file)];
    let from = (attacks::origins(state.turn, Role::Pawn, captures, to) & pawns).first()?;
    let (role, king) = (ROLES[usize::from(letter)], state.ours(Role::King).lowest());
    let is_legal = (open & Bitboard::rank((!state.turn).back_rank())).contains(to)
        && !matches!(role, Role::Pawn | Role::King)
        && !is_attacked(state, king, !state.turn, state.placement.occupied() ^ from | to, to);
    is_legal.then(|| Move::new(Kind::promotion(role), from, to))
}

/// Plays a legal move, if it has the right sign.
fn play_signed(position: &mut Position, played: Move, sign: &[u8]) -> Option<Move> {
    let next = position.0.after(played);
    let (king, occupied) = (next.ours(Role::King).lowest(), next.placement.occupied());
    match (attackers(&next.placement, king, !next.turn, occupied).is_empty(), sign) {
        (true, []) => position.0 = State { known_not_in_check: true, ..next },
        (false, [sign]) => return call!(play_check, cpu::Portable, position, (played, *sign)),
        _ => return None,
    }
    Some(played)
}

/// A legal move that the text may name. It counts only if it is written this way.
fn unusual_move(position: &Position, body: &[u8]) -> Option<Move> {
    let state = position.state();
    let (head, &[file, rank]) = body.split_last_chunk()?;
    let to = Square::from_name(file, rank)?;
    let role = ROLES[usize::from(*body.first()?)];
    let kind = if role == Role::Pawn { Kind::EN_PASSANT } else { Kind::plain(role) };
    let mut origins =
        attacks::origins(state.turn, role, head.ends_with(b"x"), to) & state.ours(role);
    for line in head.iter().map(|&byte| LINES[usize::from(byte)]).filter(|line| !line.is_empty()) {
        origins &= line;
    }
    origins.into_iter().map(|from| Move::new(kind, from, to)).find(|&guess| position.allows(guess))
}
