//! Counting sequences of moves faster than by listing the last ones.

use core::mem::MaybeUninit;

use super::baseline::Baseline;
use super::generator::Mover;
use super::kernel::{Kernel, MoveBuffer};
use super::moves::Kind;
use super::sink::Sink;
use super::{Extras, LegalMoves, Move, Position, Ruleset, attacks};
use crate::chess::{Bitboard, Color, Role, Square};
use crate::cpu::{Run, on_best_cpu};
use crate::game::wide_key;

/// Lists the moves of every level but the last, which is only counted.
#[inline(never)] // Its move list would weigh on each call of `of_chess`.
pub(super) fn by_counting(position: &impl Ruleset, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        2 => {
            // `successor` would return a copy, which waits for each of the move's small stores.
            let count = |&legal| {
                let mut next = *position;
                next.apply(legal);
                next.count_moves() as u64
            };
            position.all_moves().iter().map(count).sum()
        }
        _ => position
            .all_moves()
            .iter()
            .map(|&legal| position.successor(legal).perft_nodes(depth - 1))
            .sum(),
    }
}

/// A key of all that the legal moves depend on.
#[inline]
pub(crate) fn key(position: &impl Ruleset) -> u128 {
    let (state, extras) = (position.state(), position.extras());
    let passed = state.en_passant.map_or(Bitboard::EMPTY, Bitboard::from);
    // Castling rooks stand on the back ranks and a passed square on the third or sixth, so they
    // can share a word with the turn.
    let rights =
        state.castling | passed | Bitboard::from(Square::A4).only_if(state.turn == Color::White);
    let variant = (extras != Extras::NONE).then_some(extras);
    wide_key(&(state.placement, rights, variant))
}

/// As [`by_counting`], with few moves of the last level but one being played.
pub(super) fn of_chess(position: &Position, depth: u32) -> u64 {
    match depth {
        2 => count_after_each(position, None),
        3 => count_after_each(position, Some(&position.all_moves())),
        _ => by_counting(position, depth),
    }
}

/// The sequences of two moves after each of `moves`, or without those, from the position itself.
/// One function does both, as all that it calls is inlined.
#[inline(never)]
fn count_after_each(position: &Position, moves: Option<&[Move]>) -> u64 {
    on_best_cpu!([Avx2, Neon], |cpu| {
        let (mut total, mut next) = (0, *position);
        for index in 0..moves.map_or(1, <[_]>::len) {
            if let Some(moves) = moves {
                next = position.successor(moves[index]);
            }
            total += count_replies(cpu, &next);
        }
        total
    })
}

/// The number of sequences of two moves.
#[inline(always)]
pub(super) fn count_replies(cpu: impl Kernel + Run, position: &Position) -> u64 {
    match position.turn() {
        Color::White => count::<true, false>(cpu, position),
        Color::Black => count::<false, true>(cpu, position),
    }
}

#[inline(always)]
fn count<const WHITE_MOVES: bool, const WHITE_REPLIES: bool>(
    cpu: impl Kernel + Run,
    position: &Position,
) -> u64 {
    let (mut total, mut place) = (0, MaybeUninit::uninit());
    let simple = MoveBuffer::build_in(
        &mut place,
        #[inline(always)]
        |buffer| {
            cpu.run(
                #[inline(always)]
                || {
                    buffer.fill(
                        cpu,
                        #[inline(always)]
                        |simple| {
                            let baseline = &Baseline::<WHITE_REPLIES>::new(position.state());
                            let mut sorter = Sorter { cpu, simple, position, baseline, replies: 0 };
                            Mover::<WHITE_MOVES>::new(position.state()).legal_moves(&mut sorter);
                            total = sorter.replies as u64;
                        },
                    )
                },
            )
        },
    );
    total + cpu.count_replies::<WHITE_REPLIES>(position, simple)
}

/// Counts the replies to each move in the cheapest way that serves for it: from the baseline; by
/// listing it for the kernel, if it only carries one piece; or by playing it.
struct Sorter<'a, C, S, const WHITE_REPLIES: bool> {
    cpu: C,
    simple: &'a mut S,
    position: &'a Position,
    baseline: &'a Baseline<WHITE_REPLIES>,
    replies: usize,
}

#[inline(never)]
fn count_after(position: &Position, played: Move) -> usize {
    position.successor(played).count_moves()
}

/// The replies that capture a pawn that has taken a double `step` to one of `targets`.
#[inline(always)]
fn captures_en_passant<const WHITE: bool>(
    position: &Position,
    step: i32,
    targets: Bitboard,
) -> usize {
    let (side, mut count) = (Mover::<WHITE>::new(position.state()), 0);
    let (color, enemy, pawns) =
        (Mover::<WHITE>::COLOR, Mover::<WHITE>::ENEMY, side.ours(Role::Pawn));
    let attacked = attacks::pawns_west(color, pawns) | attacks::pawns_east(color, pawns);
    for passed in targets.shift(-step / 2) & attacked {
        let (king, gone) =
            (side.ours(Role::King).lowest(), Bitboard::from(passed.offset(-step / 2)));
        for capturer in attacks::pawn(enemy, passed) & pawns {
            let occupied = side.occupied ^ gone ^ capturer | passed;
            let attackers = position.placement().attackers_given(king, enemy, occupied);
            count += usize::from(!attackers.intersects(!gone));
        }
    }
    count
}

impl<C: Kernel, S: Sink, const WHITE_REPLIES: bool> Sink for Sorter<'_, C, S, WHITE_REPLIES> {
    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        if kind.is_plain() {
            let role = kind.arriving_role();
            let left =
                self.baseline.count_piece_moves(self.cpu, role, origin, targets, &mut self.replies);
            return self.simple.piece_moves(kind, origin, left);
        }
        for target in targets {
            self.replies += count_after(self.position, Move::new(kind, origin, target));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        if kind == Kind::DOUBLE_STEP {
            self.replies += captures_en_passant::<WHITE_REPLIES>(self.position, step, targets);
        } else if !kind.is_plain() {
            for target in targets {
                self.replies +=
                    count_after(self.position, Move::new(kind, target.offset(-step), target));
            }
            return;
        }
        let mut left = targets;
        if step % 8 == 0 {
            left = self.baseline.count_pushes(step, left, &mut self.replies);
        }
        self.simple.pawn_moves(kind, step, left);
    }
}
