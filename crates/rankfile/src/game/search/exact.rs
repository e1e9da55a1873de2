//! Alpha-beta to the end of the game, with a transposition table.

use alloc::vec::Vec;

use core::hash::Hash;

use super::table::TranspositionTable;
use super::{Evaluate, Search, Solution, Stopped, ordered_moves, result};
use crate::game::after;

const UNBOUNDED: i32 = i32::MAX / 2;

pub(super) fn solve<G: Evaluate + Hash + Eq>(
    search: &mut Search<'_>,
    game: &G,
) -> Result<Solution<G::Move>, Stopped> {
    let mut solver = Solver { search, bounds: TranspositionTable::new() };
    // Narrow windows are so much faster that stepping towards the score pays.
    let mut score = 0;
    loop {
        match solver.score(game, score - 1, score + 1)? {
            found if found == score => break,
            bound => score = bound,
        }
    }
    let (mut game, mut line, mut wanted) = (game.clone(), Vec::new(), score);
    while result(&game).is_none() {
        let mut moves = ordered_moves(&game);
        // Of the moves that are as good, one that ends the game is the one to show.
        moves.sort_by_cached_key(|&legal| result(&after(&game, legal)).is_none());
        let mut best = None;
        for legal in moves {
            if -solver.score(&after(&game, legal), -wanted, -wanted + 1)? >= wanted {
                best = Some(legal);
                break;
            }
        }
        let Some(best) = best else { break };
        game.play_unchecked(best);
        line.push(best);
        wanted = -wanted;
    }
    Ok(Solution { score, line })
}

struct Solver<'a, 'b, G> {
    search: &'a mut Search<'b>,
    /// The least and the most that a position is known to be worth.
    bounds: TranspositionTable<G, (i32, i32)>,
}

impl<G: Evaluate + Hash + Eq> Solver<'_, '_, G> {
    /// The score if it lies between `alpha` and `beta`, and otherwise a bound beyond them.
    fn score(&mut self, game: &G, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.search.visit()?;
        if let Some(result) = result(game) {
            return Ok(result * game.margin());
        }
        let (least, most) = self.bounds.get(game).unwrap_or((-UNBOUNDED, UNBOUNDED));
        if least >= beta || least == most {
            return Ok(least);
        }
        if most <= alpha {
            return Ok(most);
        }
        let mut best = -UNBOUNDED;
        for legal in ordered_moves(game) {
            best = best.max(-self.score(&after(game, legal), -beta, -alpha.max(best))?);
            if best >= beta {
                break;
            }
        }
        self.bounds.insert(
            game.clone(),
            (if best > alpha { best } else { least }, if best < beta { best } else { most }),
        );
        Ok(best)
    }
}
