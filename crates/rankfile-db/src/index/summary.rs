//! What is known of one position: the totals of each move, and the games worth listing.

use std::cmp::Reverse;
use std::ops::Range;

use rankfile::chess::{Color, Move};

use super::Index;
use crate::Tally;
use crate::format::facts::Facts;
use crate::format::numbers::{BitWriter, put, take, take_u32};
use crate::format::rice;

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
    /// For each of the summary's moves, its code and its rows.
    codes: Vec<Option<u16>>,
    lists: Vec<Vec<u32>>,
    next_row: u32,
}

impl NewCommon {
    pub(crate) fn new(witness: (u32, u32), mover: Color) -> Self {
        let (summary, codes, lists) = Default::default();
        Self { witness, mover, summary, codes, lists, next_row: 0 }
    }

    /// Takes a row and the code of its move. Rows must come in order, and each counts once.
    #[inline]
    pub(crate) fn add(&mut self, game: u32, facts: Facts, code: Option<u16>) {
        if game < self.next_row {
            return;
        }
        self.next_row = game + 1;
        let place = self.codes.iter().position(|&other| other == code).unwrap_or_else(|| {
            self.summary.moves.push((code.and_then(Move::decode), Tally::default()));
            self.lists.push(Vec::new());
            self.codes.push(code);
            self.codes.len() - 1
        });
        let (played, tally) = &mut self.summary.moves[place];
        tally.add(facts, self.mover);
        let visit = Visit { game, facts, played: *played };
        self.summary.offer_as_best(&visit);
        self.summary.offer_as_latest(&visit);
        self.lists[place].push(game);
    }

    /// The summary, and the lists of its moves' rows, of which the index has so many.
    pub(crate) fn encode(self, rows: u32) -> (Vec<u8>, Vec<u8>) {
        let Self { witness, summary, lists, .. } = self;
        let (mut out, mut bits) = (Vec::new(), BitWriter::default());
        for number in [witness.0, witness.1, lists.len() as u32] {
            put(&mut out, number.into());
        }
        for ((played, tally), list) in summary.moves.iter().zip(lists) {
            let (start, low_bits) = (bits.bits(), rice::low_bits(tally.games(), rows.into()));
            rice::put_all(&mut bits, list.into_iter().map(u64::from), low_bits);
            put_move(&mut out, *played);
            tally.encode(&mut out);
            put(&mut out, (bits.bits() - start) / 8);
        }
        put(&mut out, summary.best.len() as u64);
        for visit in summary.best.iter().chain(&summary.latest) {
            put(&mut out, visit.game.into());
            let earlier = summary.moves.iter().take_while(|(other, _)| *other != visit.played);
            put(&mut out, earlier.count() as u64);
        }
        (out, std::mem::take(bits.whole_bytes()))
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
        let Index { file, lists, rows, .. } = self.index;
        self.moves.iter().flat_map(move |(played, tally, place)| {
            let low_bits = rice::low_bits(tally.games(), (*rows).into());
            let rows = rice::take_all(file.bytes(*lists, place.clone()), low_bits);
            rows.map_while(|row| Some((self.index.row(row)?, *played)))
        })
    }
}
