//! What is known of one position: the totals of each move, and the games worth listing.

use std::cmp::Reverse;

use rankfile::chess::{Color, Move};

use crate::Tally;
use crate::format::facts::Facts;
use crate::format::numbers::{put, take};

/// So many of the best games are listed, and so many of the latest.
pub(crate) const LISTED: usize = 8;

/// One game in a position. `G` tells which, and orders games as they were added.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit<G> {
    pub(crate) game: G,
    pub(crate) facts: Facts,
    /// `None` if the game ends here.
    pub(crate) played: Option<Move>,
}

#[derive(Clone, Debug)]
pub(crate) struct Summary<G> {
    pub(crate) moves: Vec<(Option<Move>, Tally)>,
    pub(crate) best: Vec<Visit<G>>,
    pub(crate) latest: Vec<Visit<G>>,
}

impl<G> Default for Summary<G> {
    fn default() -> Self {
        Self { moves: Vec::new(), best: Vec::new(), latest: Vec::new() }
    }
}

#[inline]
fn enlist<G: Clone, K: Ord>(list: &mut Vec<Visit<G>>, visit: &Visit<G>, rank: fn(&Visit<G>) -> K) {
    if list.get(LISTED - 1).is_none_or(|last| rank(visit) > rank(last)) {
        list.truncate(LISTED - 1);
        list.insert(list.partition_point(|other| rank(other) > rank(visit)), visit.clone());
    }
}

impl<G: Clone + Ord> Summary<G> {
    #[inline]
    pub(crate) fn tally_of(&mut self, played: Option<Move>) -> &mut Tally {
        let index =
            self.moves.iter().position(|(other, _)| *other == played).unwrap_or_else(|| {
                self.moves.push((played, Tally::default()));
                self.moves.len() - 1
            });
        &mut self.moves[index].1
    }

    #[inline]
    pub(crate) fn add(&mut self, visit: &Visit<G>, mover: Color) {
        self.tally_of(visit.played).add(visit.facts, mover);
        self.offer_as_best(visit);
        self.offer_as_latest(visit);
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.moves.into_iter().for_each(|(played, tally)| self.tally_of(played).merge(tally));
        other.best.iter().for_each(|visit| self.offer_as_best(visit));
        other.latest.iter().for_each(|visit| self.offer_as_latest(visit));
    }

    #[inline]
    pub(crate) fn offer_as_best(&mut self, visit: &Visit<G>) {
        enlist(&mut self.best, visit, |it| (it.facts.strength(), Reverse(it.game.clone())));
    }

    #[inline]
    pub(crate) fn offer_as_latest(&mut self, visit: &Visit<G>) {
        enlist(&mut self.latest, visit, |it| (it.facts.recency(), it.game.clone()));
    }
}

pub(crate) fn put_move(out: &mut Vec<u8>, played: Option<Move>) {
    put(out, played.map_or(0, |played| u64::from(played.encode()) + 1));
}

pub(crate) fn take_move(bytes: &mut &[u8]) -> Option<Option<Move>> {
    let code = take(bytes)?.checked_sub(1);
    code.map_or(Some(None), |code| Move::decode(code.try_into().ok()?).map(Some))
}
