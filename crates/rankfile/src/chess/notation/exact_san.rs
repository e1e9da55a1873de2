//! The fast way through a recorded game: plays a move that is written in exact SAN.
//!
//! The piece is found backwards from the target square, and no other move is generated.
//! One branch on the move's form leads to code for that form alone, which takes fewer
//! instructions than code for every form does, even with the branch often mispredicted. Code
//! without branches, BMI instructions, and finding many tokens before playing any are no faster.

use super::san_write;
use crate::chess::position::attacks::{self, table};
use crate::chess::position::castling::CastlingPath;
use crate::chess::position::compact_attacks::{self, attackers};
use crate::chess::position::generator::Mover;
use crate::chess::position::moves::Kind;
use crate::chess::position::{LegalMoves, State, mobility};
use crate::chess::{
    Bitboard, CastlingSide, Color, File, Move, Piece, Position, Rank, Role, Square,
};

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

#[inline]
pub(crate) fn play(position: &mut Position, text: &[u8]) -> Option<Move> {
    match position.turn() {
        Color::White => play_as::<true>(position, text),
        Color::Black => play_as::<false>(position, text),
    }
}

/// A piece, its origin and its target. The way is clear, but the kings' safety is not yet checked.
type Found = (Role, Square, Square);

#[inline(never)]
fn play_as<const WHITE: bool>(position: &mut Position, text: &[u8]) -> Option<Move> {
    let (body, sign) = match *text {
        [ref body @ .., sign @ (b'+' | b'#')] => (body, sign),
        _ => (text, NO_SIGN),
    };
    let mover = Mover::<WHITE>::new(&position.0);
    match *body {
        [file, rank] => {
            return play_found::<WHITE, false>(
                position,
                push(&mover, Square::from_name(file, rank)?)?,
                sign,
            );
        }
        [letter, file, rank] => {
            if let Some(to) = Square::from_name(file, rank)
                && let Some(found) = piece_move(&mover, letter, to, !mover.occupied)
            {
                return play_found::<WHITE, false>(position, found, sign);
            }
            if text == b"O-O"
                && let Some(played) = castle_quietly::<WHITE>(&mut position.0)
            {
                return Some(played);
            }
        }
        [first, b'x', file, rank] => {
            let to = Square::from_name(file, rank)?;
            let found = if first >= b'a' {
                pawn_capture(&mover, first, to)
            } else {
                piece_move(&mover, first, to, mover.them)
            };
            if let Some(found) = found {
                return play_found::<WHITE, true>(position, found, sign);
            }
        }
        [letter, hint, file, rank] => {
            if let Some(to) = Square::from_name(file, rank)
                && let Some(found) = hinted(&position.0, letter, hint, to, !mover.occupied)
            {
                return play_found::<WHITE, false>(position, found, sign);
            }
        }
        [letter, hint, b'x', file, rank] => {
            let to = Square::from_name(file, rank)?;
            if let Some(found) = hinted(&position.0, letter, hint, to, mover.them) {
                return play_found::<WHITE, true>(position, found, sign);
            }
        }
        _ => {}
    }
    play_unusual(position, text, body)
}

const NO_SIGN: u8 = 0;

/// A move such as `e4`.
#[inline]
fn push<const WHITE: bool>(mover: &Mover<'_, WHITE>, to: Square) -> Option<Found> {
    let behind = attacks::origins(Mover::<WHITE>::COLOR, Role::Pawn, false, to) & mover.occupied;
    let from = if WHITE { behind.last() } else { behind.first() }?;
    (mover.ours(Role::Pawn).contains(from) && !(mover.occupied | Bitboard::BACK_RANKS).contains(to))
        .then_some((Role::Pawn, from, to))
}

/// A move such as `exd5`.
#[inline]
fn pawn_capture<const WHITE: bool>(
    mover: &Mover<'_, WHITE>,
    file: u8,
    to: Square,
) -> Option<Found> {
    let from = (attacks::pawn(!Mover::<WHITE>::COLOR, to)
        & mover.ours(Role::Pawn)
        & LINES[usize::from(file)])
    .first()?;
    (mover.them & !Bitboard::BACK_RANKS).contains(to).then_some((Role::Pawn, from, to))
}

/// A move such as `Nf3` or `Nxd5` to one of the `open` squares, if only one piece can make it.
#[inline]
fn piece_move<const WHITE: bool>(
    mover: &Mover<'_, WHITE>,
    letter: u8,
    to: Square,
    open: Bitboard,
) -> Option<Found> {
    let role =
        Some(ROLES[usize::from(letter)]).filter(|&role| role != Role::Pawn && open.contains(to))?;
    let mut origins = attacks::origins(Color::White, role, false, to) & mover.ours(role);
    if origins.has_several() {
        origins =
            Some(origins & seen_from(to, mover.occupied)).filter(|seen| !seen.has_several())?;
    }
    let from = origins.first()?;
    (!attacks::between(to, from).intersects(mover.occupied)).then_some((role, from, to))
}

#[inline(never)]
fn seen_from(square: Square, occupied: Bitboard) -> Bitboard {
    let (diagonal, straight) = compact_attacks::of_sliders(square, occupied);
    diagonal | straight | attacks::knight(square)
}

/// Most moves can neither expose their own king nor give check, and a few lookups show that.
/// Only for the others are the attacks on the kings worked out.
#[inline(always)]
fn play_found<const WHITE: bool, const CAPTURES: bool>(
    position: &mut Position,
    (role, from, to): Found,
    sign: u8,
) -> Option<Move> {
    let (mover, color) = (Mover::<WHITE>::new(&position.0), Mover::<WHITE>::COLOR);
    let (king, enemy_king) = (mover.ours(Role::King).lowest(), mover.theirs(Role::King).lowest());
    let is_double_step = !CAPTURES && role == Role::Pawn && from.index() ^ to.index() == 16;
    let played =
        Move::new(if is_double_step { Kind::DOUBLE_STEP } else { Kind::plain(role) }, from, to);

    let sliders =
        position.0.placement.diagonal_sliders() | position.0.placement.by_role(Role::Rook);
    let uncovered =
        attacks::behind(king, from) & mover.them | attacks::behind(enemy_king, from) & mover.us;
    let aims_at_king = attacks::origins(color, role, true, enemy_king).contains(to)
        && !attacks::between(enemy_king, to).intersects(mover.occupied ^ from);
    let may_matter =
        uncovered.intersects(sliders) || role == Role::King || !position.0.known_not_in_check;
    if may_matter || sign != NO_SIGN || aims_at_king {
        let is_check = aims_at_king
            || (uncovered.intersects(sliders & mover.us) && uncovers_check(&position.0, from, to));
        if is_check != (sign != NO_SIGN)
            || (may_matter
                && !is_safe(&position.0, if role == Role::King { to } else { king }, from, to))
        {
            return None;
        }
        if is_check {
            return play_check(position, played, sign == b'#');
        }
    }
    if CAPTURES {
        position.0.play_simple(Piece::new(color, role), from, to, false);
    } else {
        position.0.play_quiet(Piece::new(color, role), from, to, is_double_step);
    }
    position.0.known_not_in_check = true;
    Some(played)
}

/// Whether the mover's king on `king` is safe after a move.
#[inline(never)]
fn is_safe(state: &State, king: Square, from: Square, to: Square) -> bool {
    let occupied = state.placement.occupied() ^ from | to;
    !attackers(&state.placement, king, !state.turn, occupied).intersects(!Bitboard::from(to))
}

#[inline(never)]
fn uncovers_check(state: &State, from: Square, to: Square) -> bool {
    let occupied = state.placement.occupied() ^ from | to;
    attackers(&state.placement, state.theirs(Role::King).lowest(), state.turn, occupied)
        .intersects(!Bitboard::from(from))
}

/// A move such as `Nbd2` to one of the `open` squares, if the hint is needed and is the one that
/// SAN asks for. A pinned rival needs no telling apart, and is left to the long way.
fn hinted(state: &State, letter: u8, hint: u8, to: Square, open: Bitboard) -> Option<Found> {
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

/// Plays the usual `O-O`, if it is legal and the enemy king is nowhere that it could give check.
#[inline(never)]
fn castle_quietly<const WHITE: bool>(state: &mut State) -> Option<Move> {
    let (color, placement) = (Mover::<WHITE>::COLOR, &state.placement);
    let [king, rook_to, king_to, rook] =
        [File::E, File::F, File::G, File::H].map(|file| Square::new(file, color.back_rank()));
    let is_free = |square: Square| {
        !placement.occupied().contains(square)
            && attackers(placement, square, !color, placement.occupied()).is_empty()
    };
    let exposed = Bitboard::file(File::F) | Bitboard::rank(color.back_rank());
    let is_plain = state.known_not_in_check
        && state.castling.contains(rook)
        && placement.pieces(color, Role::King).contains(king)
        && !placement.pieces(!color, Role::King).intersects(exposed)
        && is_free(rook_to)
        && is_free(king_to);
    is_plain.then(|| {
        state.play_quiet(Piece::new(color, Role::King), king, king_to, false);
        state.placement.toggle(Piece::new(color, Role::Rook), Bitboard::from(rook) | rook_to);
        state.known_not_in_check = true;
        Move::new(Kind::CASTLING, king, rook)
    })
}

/// Plays a legal move that gives check, if it is mate just when the text says so.
#[inline(never)]
fn play_check(position: &mut Position, played: Move, is_mate: bool) -> Option<Move> {
    let next = Position(position.0.after(played));
    (mobility::can_answer_check(&next, played) != is_mate).then(|| {
        *position = next;
        played
    })
}

/// Guesses the move, and accepts it only if it is legal and is written this way.
#[inline(never)]
fn play_unusual(position: &mut Position, text: &[u8], body: &[u8]) -> Option<Move> {
    if let Some(played) = promotion(&position.0, body) {
        return play_promotion(position, played, &text[body.len()..]);
    }
    san_write::play_if_written(position, unusual_move(position, body)?, text)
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
    let role = ROLES[usize::from(letter)];
    let is_legal = (open & Bitboard::rank((!state.turn).back_rank())).contains(to)
        && !matches!(role, Role::Pawn | Role::King)
        && is_safe(state, state.ours(Role::King).lowest(), from, to);
    is_legal.then(|| Move::new(Kind::promotion(role), from, to))
}

fn play_promotion(position: &mut Position, played: Move, sign: &[u8]) -> Option<Move> {
    let next = position.0.after(played);
    let (king, occupied) = (next.ours(Role::King).lowest(), next.placement.occupied());
    match (attackers(&next.placement, king, !next.turn, occupied).is_empty(), sign) {
        (true, []) => position.0 = State { known_not_in_check: true, ..next },
        (false, [sign]) => return play_check(position, played, *sign == b'#'),
        _ => return None,
    }
    Some(played)
}

fn unusual_move(position: &Position, body: &[u8]) -> Option<Move> {
    let state = position.state();
    let castling = |side| {
        let rook = state.castling_rook(state.turn, side)?;
        let king = state.ours(Role::King).lowest();
        let (path, occupied) = (CastlingPath::new(king, rook), state.placement.occupied());
        // With king and rook lifted, this also sees what the rook was shielding.
        let is_attacked = |square| {
            !attackers(&state.placement, square, !state.turn, occupied ^ king ^ rook).is_empty()
        };
        let is_legal = !path.passage.intersects(occupied)
            && !(path.crossed | path.king_to).into_iter().any(is_attacked);
        is_legal.then_some(Move::new(Kind::CASTLING, king, rook))
    };
    match body {
        b"O-O" => return castling(CastlingSide::Kingside),
        b"O-O-O" => return castling(CastlingSide::Queenside),
        _ => {}
    }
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
