//! Alpha-beta with a guess at the leaves, one ply deeper each time.

use alloc::vec::Vec;

use super::{Evaluate, Search, Stopped, ordered_moves, result};
use crate::game::{after, next_random};

/// The score of a win at once. A later one is worth a little less.
const WIN: i32 = 1 << 28;
/// How many forcing moves are followed beyond the depth.
const FORCING_PLIES: i32 = 6;
const MOST_PLIES: u32 = 64;

pub(super) fn find<G: Evaluate>(search: &mut Search<'_>, game: &G, plies: u32) -> Option<G::Move> {
    let mut moves = ordered_moves(game);
    moves.truncate(G::BREADTH.max(1));
    let mut random = search.seed;
    moves.sort_by_cached_key(|_| next_random(&mut random));
    for depth in 0..plies.clamp(1, MOST_PLIES) as i32 {
        let mut best = -2 * WIN;
        for index in 0..moves.len() {
            let Ok(reply) = score(search, &after(game, moves[index]), depth, 1, -2 * WIN, -best)
            else {
                return moves.first().copied();
            };
            if -reply > best {
                best = -reply;
                moves[..=index].rotate_right(1);
            }
        }
        if best.abs() > WIN / 2 || moves.len() == 1 {
            break;
        }
    }
    moves.first().copied()
}

fn score<G: Evaluate>(
    search: &mut Search<'_>,
    game: &G,
    depth: i32,
    ply: i32,
    mut alpha: i32,
    beta: i32,
) -> Result<i32, Stopped> {
    search.visit()?;
    if let Some(result) = result(game) {
        return Ok(result * (WIN - ply));
    }
    let mut moves = if depth > 0 {
        ordered_moves(game)
    } else {
        alpha = alpha.max(game.evaluate());
        if alpha >= beta || depth <= -FORCING_PLIES {
            return Ok(alpha);
        }
        let mut forcing: Vec<_> = game
            .legal_moves()
            .as_ref()
            .iter()
            .copied()
            .filter(|&legal| game.is_forcing(legal))
            .collect();
        forcing.sort_by_cached_key(|&legal| core::cmp::Reverse(game.urgency(legal)));
        forcing
    };
    moves.truncate(G::BREADTH);
    for legal in moves {
        alpha = alpha.max(-score(search, &after(game, legal), depth - 1, ply + 1, -beta, -alpha)?);
        if alpha >= beta {
            break;
        }
    }
    Ok(alpha)
}
