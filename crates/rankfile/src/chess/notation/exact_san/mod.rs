//! The fast way through a recorded game: plays a move that is written in exact SAN.
//!
//! The piece is found backwards from the target square, and no other move is generated. Five moves
//! in six take a short way, which calls nothing.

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
#[cfg(x86_simd)]
pub(crate) mod lanes;
mod scalar;
mod unusual;

use self::find::{Found, capture, hinted, piece_move, push};
use self::unusual::{castle_quietly, play_unusual};
use crate::chess::position::compact_attacks::attackers;
use crate::chess::position::generator::Mover;
use crate::chess::position::moves::Kind;
use crate::chess::position::{State, mobility};
use crate::chess::{Bitboard, Color, Move, Position, Role, Square};
use crate::cpu::{self, Run};

/// The steps that a kind of processor takes in its own way.
trait Player: Run {
    /// The short way, for a move with no sign that only one piece could make on an empty board.
    /// It leaves any other to [`play_other`].
    fn play_usual<const WHITE: bool>(self, position: &mut Position, text: &[u8]) -> Option<Move>;

    /// Plays a move that was found, if it is legal and has the right sign.
    fn play_with_care<const WHITE: bool>(
        self,
        position: &mut Position,
        played: (Move, u8),
    ) -> Option<Move>;
}

#[inline(never)]
pub(crate) fn play(position: &mut Position, text: &[u8]) -> Option<Move> {
    #[cfg(x86_simd)]
    if let Some(cpu) = cpu::Avx2::detect() {
        return play_on(cpu, position, text);
    }
    play_on(cpu::Portable, position, text)
}

#[inline(always)]
fn play_on(cpu: impl Player, position: &mut Position, text: &[u8]) -> Option<Move> {
    match position.turn() {
        Color::White => call!(Player::play_usual::<true>, cpu, position, text),
        Color::Black => call!(Player::play_usual::<false>, cpu, position, text),
    }
}

const NO_SIGN: u8 = 0;

#[inline(always)]
fn play_other<const WHITE: bool>(
    cpu: impl Player,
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
        return cpu.play_with_care::<WHITE>(position, (move_of(found), sign));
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
fn found_in(played: Move) -> Found {
    (played.kind().arriving_role(), played.origin(), played.target())
}

#[inline(always)]
fn move_of(found @ (role, from, to): Found) -> Move {
    Move::new(if is_double_step(found) { Kind::DOUBLE_STEP } else { Kind::plain(role) }, from, to)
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
