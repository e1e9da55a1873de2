//! The ways of any other processor. They spend a few lookups to spare most moves the
//! work of finding the attacks on the kings.

use super::find::{Found, capture, piece_move, push};
use super::{
    NO_SIGN, Player, found_in, is_attacked, is_double_step, move_of, play_check, play_other,
};
use crate::chess::position::attacks;
use crate::chess::position::generator::Mover;
use crate::chess::position::moves::Kind;
use crate::chess::{Bitboard, Move, Piece, Position, Role, Square};
use crate::cpu::{Portable, Run};

impl Player for Portable {
    #[inline(always)]
    fn play_usual<const WHITE: bool>(self, position: &mut Position, text: &[u8]) -> Option<Move> {
        play_usual::<WHITE>(self, position, text)
    }

    #[inline(always)]
    fn play_with_care<const WHITE: bool>(
        self,
        position: &mut Position,
        played: (Move, u8),
    ) -> Option<Move> {
        call!(play_with_care::<WHITE>, self, position, played)
    }
}

/// Each form has code of its own.
#[inline(always)]
fn play_usual<const WHITE: bool>(
    cpu: Portable,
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
    cpu: Portable,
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

#[inline(always)]
fn play_with_care<const WHITE: bool>(
    cpu: Portable,
    position: &mut Position,
    (played, sign): (Move, u8),
) -> Option<Move> {
    let found @ (role, from, to) = found_in(played);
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
