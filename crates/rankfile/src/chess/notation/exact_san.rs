//! The fast way through a recorded game: plays a move that is written in exact SAN.
//!
//! The piece is found backwards from the target square, and no other move is generated. The work is
//! bound by the number of instructions, so four moves in five take a short way with code for their
//! form alone, which calls nothing. Code without branches, and finding many tokens before playing
//! any, are no faster.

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
use crate::cpu::{self, Run};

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

#[inline(never)]
pub(crate) fn play(position: &mut Position, text: &[u8]) -> Option<Move> {
    #[cfg(x86_simd)]
    if let Some(cpu) = cpu::Avx2::detect() {
        return play_on(cpu, position, text);
    }
    play_on(cpu::Portable, position, text)
}

/// Calls a function of the processor and two more arguments, compiled for that processor.
macro_rules! call {
    ($function:expr, $cpu:expr, $position:expr, $argument:expr) => {
        $cpu.call(
            $position,
            $argument,
            #[inline(always)]
            |position, argument| $function($cpu, position, argument),
        )
    };
}

#[inline(always)]
fn play_on(cpu: impl Run, position: &mut Position, text: &[u8]) -> Option<Move> {
    match position.turn() {
        Color::White => call!(play_usual::<true>, cpu, position, text),
        Color::Black => call!(play_usual::<false>, cpu, position, text),
    }
}

/// A piece, its origin and its target. The way is clear, but the kings' safety is not yet checked.
type Found = (Role, Square, Square);

const NO_SIGN: u8 = 0;

/// The short way, for a move with no sign that only one piece could make on an empty board.
#[inline(always)]
fn play_usual<const WHITE: bool>(
    cpu: impl Run,
    position: &mut Position,
    text: &[u8],
) -> Option<Move> {
    let mover = Mover::<WHITE>::new(&position.0);
    match *text {
        [file, rank] => {
            let found = push(&mover, Square::from_name(file, rank)?)?;
            return play_found::<WHITE, false>(cpu, position, found);
        }
        [letter, file, rank] => {
            if let Some(to) = Square::from_name(file, rank)
                && let Some(found) = piece_move(&mover, letter, to, !mover.occupied, false)
            {
                return play_found::<WHITE, false>(cpu, position, found);
            }
        }
        [first, b'x', file, rank] => {
            if let Some(to) = Square::from_name(file, rank)
                && let Some(found) = capture(&mover, first, to, false)
            {
                return play_found::<WHITE, true>(cpu, position, found);
            }
        }
        _ => {}
    }
    call!(play_other::<WHITE>, cpu, position, text)
}

#[inline(always)]
fn play_other<const WHITE: bool>(
    cpu: impl Run,
    position: &mut Position,
    text: &[u8],
) -> Option<Move> {
    let (body, sign) = match *text {
        [ref body @ .., sign @ (b'+' | b'#')] => (body, sign),
        _ => (text, NO_SIGN),
    };
    let mover = Mover::<WHITE>::new(&position.0);
    if let Some((head, &[file, rank])) = body.split_last_chunk()
        && let Some(to) = Square::from_name(file, rank)
        && let Some(found) = match *head {
            [] => push(&mover, to),
            [letter] => piece_move(&mover, letter, to, !mover.occupied, true),
            [first, b'x'] => capture(&mover, first, to, true),
            [letter, hint] | [letter, hint, b'x'] => {
                let open = if head.len() == 3 { mover.them } else { !mover.occupied };
                hinted(&position.0, letter, hint, to, open)
            }
            _ => None,
        }
    {
        return call!(play_with_care::<WHITE>, cpu, position, (move_of(found), sign));
    }
    if text == b"O-O"
        && let Some(played) = castle_quietly::<WHITE>(&mut position.0)
    {
        return Some(played);
    }
    play_unusual(position, text, body)
}

/// A move such as `e4`.
#[inline(always)]
fn push<const WHITE: bool>(mover: &Mover<'_, WHITE>, to: Square) -> Option<Found> {
    let behind = attacks::origins(Mover::<WHITE>::COLOR, Role::Pawn, false, to) & mover.occupied;
    let from = if WHITE { behind.last() } else { behind.first() }?;
    (mover.ours(Role::Pawn).contains(from) && !(mover.occupied | Bitboard::BACK_RANKS).contains(to))
        .then_some((Role::Pawn, from, to))
}

/// A move such as `exd5` or `Nxd5`.
#[inline(always)]
fn capture<const WHITE: bool>(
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
fn piece_move<const WHITE: bool>(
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

#[inline(always)]
fn is_double_step((role, from, to): Found) -> bool {
    role == Role::Pawn && from.index() ^ to.index() == 16
}

#[inline(always)]
fn move_of(found @ (role, from, to): Found) -> Move {
    Move::new(if is_double_step(found) { Kind::DOUBLE_STEP } else { Kind::plain(role) }, from, to)
}

/// What a few lookups tell of a move and the kings.
struct Risks {
    king: Square,
    /// The sliders that its origin may have hidden from the other side's king.
    uncovered: Bitboard,
    /// Whether the piece itself gives check.
    aims_at_king: bool,
}

impl Risks {
    #[inline(always)]
    fn of<const WHITE: bool>(mover: &Mover<'_, WHITE>, (role, from, to): Found) -> Self {
        let (king, enemy_king) =
            (mover.ours(Role::King).lowest(), mover.theirs(Role::King).lowest());
        let placement = &mover.state.placement;
        let hidden =
            attacks::behind(king, from) & mover.them | attacks::behind(enemy_king, from) & mover.us;
        Self {
            king,
            uncovered: hidden & (placement.diagonal_sliders() | placement.by_role(Role::Rook)),
            aims_at_king: attacks::origins(Mover::<WHITE>::COLOR, role, true, enemy_king)
                .contains(to)
                && !attacks::between(enemy_king, to).intersects(mover.occupied ^ from),
        }
    }
}

/// Most moves can neither expose their own king nor give check. Only for the others are the
/// attacks on the kings worked out.
#[inline(always)]
fn play_found<const WHITE: bool, const CAPTURES: bool>(
    cpu: impl Run,
    position: &mut Position,
    found @ (role, from, to): Found,
) -> Option<Move> {
    let played = if CAPTURES { Move::new(Kind::plain(role), from, to) } else { move_of(found) };
    let mover = Mover::<WHITE>::new(&position.0);
    let risks = Risks::of(&mover, found);
    let is_harmless = if role == Role::King {
        !risks.uncovered.intersects(mover.us)
            && !is_attacked(&position.0, to, Mover::<WHITE>::ENEMY, mover.occupied ^ from, to)
    } else {
        risks.uncovered.is_empty() && !risks.aims_at_king && position.0.known_not_in_check
    };
    if !is_harmless {
        return call!(play_with_care::<WHITE>, cpu, position, (played, NO_SIGN));
    }
    let piece = Piece::new(Mover::<WHITE>::COLOR, role);
    if CAPTURES {
        position.0.play_simple(piece, from, to, false);
    } else {
        position.0.play_quiet(piece, from, to, is_double_step(found));
    }
    position.0.known_not_in_check = true;
    Some(played)
}

/// Plays a move that was found, if it is legal and has the right sign.
#[inline(always)]
fn play_with_care<const WHITE: bool>(
    cpu: impl Run,
    position: &mut Position,
    (played, sign): (Move, u8),
) -> Option<Move> {
    let found @ (role, from, to) =
        (played.kind().arriving_role(), played.origin(), played.target());
    let mover = Mover::<WHITE>::new(&position.0);
    let Risks { king, uncovered, aims_at_king } = Risks::of(&mover, found);
    let occupied = mover.occupied ^ from | to;
    let is_check = aims_at_king
        || (uncovered.intersects(mover.us)
            && is_attacked(
                &position.0,
                mover.theirs(Role::King).lowest(),
                Mover::<WHITE>::COLOR,
                occupied,
                from,
            ));
    let king = if role == Role::King { to } else { king };
    let may_expose =
        uncovered.intersects(mover.them) || king == to || !position.0.known_not_in_check;
    if is_check != (sign != NO_SIGN)
        || (may_expose && is_attacked(&position.0, king, Mover::<WHITE>::ENEMY, occupied, to))
    {
        return None;
    }
    if is_check {
        return call!(play_check, cpu, position, (played, sign));
    }
    position.0.play_simple(
        Piece::new(Mover::<WHITE>::COLOR, role),
        from,
        to,
        is_double_step(found),
    );
    position.0.known_not_in_check = true;
    Some(played)
}

/// Whether any piece of `by` but that on `gone` would attack `square`.
#[inline(always)]
fn is_attacked(state: &State, square: Square, by: Color, occupied: Bitboard, gone: Square) -> bool {
    attackers(&state.placement, square, by, occupied).intersects(!Bitboard::from(gone))
}

/// A move such as `Nbd2` to one of the `open` squares, if the hint is needed and is the one that
/// SAN asks for. A pinned rival needs no telling apart, and is left to the long way.
#[inline(always)]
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
#[inline(always)]
fn castle_quietly<const WHITE: bool>(state: &mut State) -> Option<Move> {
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

/// Plays a legal move that gives check, if it is mate just when the text says so.
#[inline(always)]
fn play_check(_: impl Run, position: &mut Position, (played, sign): (Move, u8)) -> Option<Move> {
    let next = Position(position.0.after(played));
    (mobility::can_answer_check(&next, played) != (sign == b'#')).then(|| {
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
    let (role, king) = (ROLES[usize::from(letter)], state.ours(Role::King).lowest());
    let is_legal = (open & Bitboard::rank((!state.turn).back_rank())).contains(to)
        && !matches!(role, Role::Pawn | Role::King)
        && !is_attacked(state, king, !state.turn, state.placement.occupied() ^ from | to, to);
    is_legal.then(|| Move::new(Kind::promotion(role), from, to))
}

fn play_promotion(position: &mut Position, played: Move, sign: &[u8]) -> Option<Move> {
    let next = position.0.after(played);
    let (king, occupied) = (next.ours(Role::King).lowest(), next.placement.occupied());
    match (attackers(&next.placement, king, !next.turn, occupied).is_empty(), sign) {
        (true, []) => position.0 = State { known_not_in_check: true, ..next },
        (false, [sign]) => return call!(play_check, cpu::Portable, position, (played, *sign)),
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
