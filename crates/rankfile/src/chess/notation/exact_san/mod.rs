//! The fast way through a recorded game: plays a move that is written in exact SAN.
//!
//! The piece is found backwards from the target square, and no other move is generated. The work is
//! bound by the number of instructions, so four moves in five take a short way with code for their
//! form alone, which calls nothing. Code without branches, and finding many tokens before playing
//! any, are no faster.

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

mod find;
mod unusual;

use self::find::{Found, capture, hinted, piece_move, push};
use self::unusual::{castle_quietly, play_unusual};
use crate::chess::position::compact_attacks::attackers;
use crate::chess::position::generator::Mover;
use crate::chess::position::moves::Kind;
use crate::chess::position::{State, attacks, mobility};
use crate::chess::{Bitboard, Color, Move, Piece, Position, Role, Square};
use crate::cpu::{self, Run};

#[inline(never)]
pub(crate) fn play(position: &mut Position, text: &[u8]) -> Option<Move> {
    #[cfg(x86_simd)]
    if let Some(cpu) = cpu::Avx2::detect() {
        return play_on(cpu, position, text);
    }
    play_on(cpu::Portable, position, text)
}

#[inline(always)]
fn play_on(cpu: impl Run, position: &mut Position, text: &[u8]) -> Option<Move> {
    match position.turn() {
        Color::White => call!(play_usual::<true>, cpu, position, text),
        Color::Black => call!(play_usual::<false>, cpu, position, text),
    }
}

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

/// Plays a legal move that gives check, if it is mate just when the text says so.
#[inline(always)]
fn play_check(_: impl Run, position: &mut Position, (played, sign): (Move, u8)) -> Option<Move> {
    let next = Position(position.0.after(played));
    (mobility::can_answer_check(&next, played) != (sign == b'#')).then(|| {
        *position = next;
        played
    })
}
