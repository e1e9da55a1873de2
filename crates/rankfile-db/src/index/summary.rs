//! What is known of one position: the totals of each move, and the games worth listing.

use std::cmp::Reverse;
use std::ops::Range;

use rankfile::chess::{Color, Move};

use super::Index;
use crate::Tally;
use crate::format::facts::Facts;
use crate::format::numbers::{put, take, take_u32};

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
    fn place_of(&mut self, played: Option<Move>) -> usize {
        self.moves.iter().position(|(other, _)| *other == played).unwrap_or_else(|| {
            self.moves.push((played, Tally::default()));
            self.moves.len() - 1
        })
    }

    #[inline]
    pub(crate) fn tally_of(&mut self, played: Option<Move>) -> &mut Tally {
        let place = self.place_of(played);
        &mut self.moves[place].1
    }

    /// Returns the place of its move.
    #[inline]
    pub(crate) fn add(&mut self, visit: &Visit<G>, mover: Color) -> usize {
        let place = self.place_of(visit.played);
        self.moves[place].1.add(visit.facts, mover);
        self.offer_as_best(visit);
        self.offer_as_latest(visit);
        place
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

/// A common position as it is stored.
pub(crate) struct Common<'a> {
    index: &'a Index,
    /// A row that has it, and the plies before it there.
    pub(crate) witness: (u32, u32),
    /// With the place of the list of its rows.
    pub(crate) moves: Vec<(Option<Move>, Tally, Range<u64>)>,
    /// The rows and the moves of the best games, and of the latest.
    pub(crate) listed: [Vec<(u32, Option<Move>)>; 2],
}

/// A common position on its way to an index.
pub(crate) struct NewCommon {
    witness: (u32, u32),
    mover: Color,
    summary: Summary<u32>,
    /// For each move, the row after its last, and its rows as the gaps between them.
    lists: Vec<(u32, Vec<u8>)>,
    next_row: u32,
}

impl NewCommon {
    pub(crate) fn new(witness: (u32, u32), mover: Color) -> Self {
        Self { witness, mover, summary: Summary::default(), lists: Vec::new(), next_row: 0 }
    }

    /// Visits must come in order. A game that comes back to the position counts once.
    #[inline]
    pub(crate) fn add(&mut self, visit: &Visit<u32>) {
        if visit.game >= self.next_row {
            self.next_row = visit.game + 1;
            let place = self.summary.add(visit, self.mover);
            if place == self.lists.len() {
                self.lists.push(Default::default());
            }
            let (next, list) = &mut self.lists[place];
            put(list, (visit.game - *next).into());
            *next = self.next_row;
        }
    }

    /// The summary, and the lists of its moves' rows.
    pub(crate) fn encode(self) -> (Vec<u8>, Vec<u8>) {
        let (Self { witness, summary, lists, .. }, mut out) = (self, Vec::new());
        for number in [witness.0, witness.1, lists.len() as u32] {
            put(&mut out, number.into());
        }
        for ((played, tally), (_, list)) in summary.moves.iter().zip(&lists) {
            put_move(&mut out, *played);
            tally.encode(&mut out);
            put(&mut out, list.len() as u64);
        }
        put(&mut out, summary.best.len() as u64);
        for visit in summary.best.iter().chain(&summary.latest) {
            put(&mut out, visit.game.into());
            let earlier = summary.moves.iter().take_while(|(other, _)| *other != visit.played);
            put(&mut out, earlier.count() as u64);
        }
        (out, Vec::from_iter(lists.into_iter().map(|(_, list)| list)).concat())
    }
}

impl<'a> Common<'a> {
    /// The bytes are the place of the first list, and what [`NewCommon::encode`] wrote.
    pub(super) fn decode(index: &'a Index, mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let mut place = take(bytes)?;
        let witness = (index.row(take(bytes)?)?, take_u32(bytes)?);
        let mut common = Self { index, witness, moves: Vec::new(), listed: Default::default() };
        for _ in 0..take(bytes)? {
            let played = take_move(bytes)?;
            let (tally, end) = (Tally::decode(bytes)?, place.checked_add(take(bytes)?)?);
            common.moves.push((played, tally, place..end));
            place = end;
        }
        let count = take(bytes)?;
        for listed in &mut common.listed {
            for _ in 0..count {
                let row = index.row(take(bytes)?)?;
                listed.push((row, common.moves.get(take_u32(bytes)? as usize)?.0));
            }
        }
        Some(common)
    }

    /// Each row that has it, with the move that was first played there.
    pub(crate) fn visits(&self) -> impl Iterator<Item = (u32, Option<Move>)> {
        let Index { file, lists, .. } = self.index;
        self.moves.iter().flat_map(move |(played, _, place)| {
            let (mut bytes, mut next) = (file.bytes(*lists, place.clone()), 0);
            std::iter::from_fn(move || {
                bytes.first()?;
                let row = self.index.row(next + u64::from(file.require(take_u32(&mut bytes))?))?;
                next = u64::from(row) + 1;
                Some((row, *played))
            })
        })
    }
}
