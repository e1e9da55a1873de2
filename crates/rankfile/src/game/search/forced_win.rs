//! Proves a win in so many moves: one move must win against every defence.

use alloc::vec::Vec;

use super::{Evaluate, Search, Stopped, ordered_moves, result};
use crate::game::after;

pub(super) fn find<G: Evaluate>(
    search: &mut Search<'_>,
    game: &G,
    moves: u32,
) -> Result<Option<Vec<G::Move>>, Stopped> {
    let mut prover = Prover { search, killers: Vec::new() };
    let (mut game, mut line, mut most) = (game.clone(), Vec::new(), moves as usize);
    while result(&game).is_none() {
        let Some((attack, length)) = prover.shortest_win(&game, most)? else { return Ok(None) };
        game.play_unchecked(attack);
        line.push(attack);
        if result(&game).is_some() {
            break;
        }
        let mut longest = None;
        for defence in ordered_moves(&game) {
            let next = after(&game, defence);
            let length = if result(&next).is_some() {
                0
            } else {
                prover.shortest_win(&next, length - 1)?.map_or(0, |(_, length)| length)
            };
            longest = longest.filter(|&(_, longest)| longest >= length).or(Some((defence, length)));
        }
        let Some((defence, length)) = longest else { break };
        game.play_unchecked(defence);
        line.push(defence);
        most = length;
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

struct Prover<'a, 'b, M> {
    search: &'a mut Search<'b>,
    /// For each number of plies left, the move that last decided such a position.
    /// It often decides the next one too.
    killers: Vec<Option<M>>,
}

impl<M: Copy + Eq> Prover<'_, '_, M> {
    /// The first move of the shortest win in at most `most` moves, and the length of that.
    fn shortest_win<G: Evaluate<Move = M>>(
        &mut self,
        game: &G,
        most: usize,
    ) -> Result<Option<(M, usize)>, Stopped> {
        for length in 1..=most {
            self.killers.resize(self.killers.len().max(2 * length), None);
            if let Some(attack) = self.decisive_move(game, 2 * length - 1)? {
                return Ok(Some((attack, length)));
            }
        }
        Ok(None)
    }

    /// With an odd number of plies left, a move that wins; with an even one, a move that escapes.
    fn decisive_move<G: Evaluate<Move = M>>(
        &mut self,
        game: &G,
        plies: usize,
    ) -> Result<Option<M>, Stopped> {
        let (listed, mut sorted) = (game.legal_moves(), Vec::new());
        let likely = self.killers[plies].filter(|likely| listed.as_ref().contains(likely));
        if let Some(likely) = likely
            && self.decides(game, likely, plies)?
        {
            return Ok(Some(likely));
        }
        // Sorting costs more than trying the last move does.
        if plies > 1 {
            sorted = ordered_moves(game);
        }
        for &legal in if plies > 1 { &sorted } else { listed.as_ref() } {
            if Some(legal) != likely && self.decides(game, legal, plies)? {
                self.killers[plies] = Some(legal);
                return Ok(Some(legal));
            }
        }
        Ok(None)
    }

    fn decides<G: Evaluate<Move = M>>(
        &mut self,
        game: &G,
        legal: M,
        plies: usize,
    ) -> Result<bool, Stopped> {
        self.search.visit()?;
        let (next, is_attack) = (after(game, legal), plies % 2 == 1);
        Ok(match result(&next) {
            // A draw is an escape.
            Some(result) => result < 0 || (result == 0 && !is_attack),
            None => plies > 1 && self.decisive_move(&next, plies - 1)?.is_none(),
        })
    }
}
