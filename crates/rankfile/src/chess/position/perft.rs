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
        2 => position
            .all_moves()
            .iter()
            .map(|&legal| position.successor(legal).count_moves() as u64)
            .sum(),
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
    if depth != 2 {
        return by_counting(position, depth);
    }
    on_best_cpu!([Avx2, Neon], |cpu| count_replies(cpu, position))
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
                            let mut sorter = Sorter { simple, position, baseline, replies: 0 };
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
struct Sorter<'a, S, const WHITE_REPLIES: bool> {
    simple: &'a mut S,
    position: &'a Position,
    baseline: &'a Baseline<WHITE_REPLIES>,
    replies: usize,
}

#[inline(never)]
fn count_after(position: &Position, played: Move) -> usize {
    position.successor(played).count_moves()
}

impl<S: Sink, const WHITE_REPLIES: bool> Sink for Sorter<'_, S, WHITE_REPLIES> {
    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        if kind.is_plain() {
            let role = kind.arriving_role();
            let left = self.baseline.count_piece_moves(role, origin, targets, &mut self.replies);
            return self.simple.piece_moves(kind, origin, left);
        }
        for target in targets {
            self.replies += count_after(self.position, Move::new(kind, origin, target));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        let complex = if kind == Kind::DOUBLE_STEP {
            let replier = Mover::<WHITE_REPLIES>::COLOR;
            let pawns = self.position.placement().pieces(replier, Role::Pawn);
            let captures =
                attacks::pawns_west(replier, pawns) | attacks::pawns_east(replier, pawns);
            targets & captures.shift(step / 2)
        } else {
            targets.only_if(!kind.is_plain())
        };
        for target in complex {
            self.replies +=
                count_after(self.position, Move::new(kind, target.offset(-step), target));
        }
        let mut left = targets ^ complex;
        if step % 8 == 0 {
            left = self.baseline.count_pushes(step, left, &mut self.replies);
        }
        self.simple.pawn_moves(kind, step, left);
    }
}
