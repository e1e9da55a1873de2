//! Judges from a sample what is crowded and what is common, and files games by that.

use std::cmp::Reverse;

use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;
use rustc_hash::{FxHashMap, FxHashSet};

use super::heaps::Heaps;
use super::lines::{Line, Lines, Stop};
use crate::error::At;
use crate::format::catalog::MOST_INDEXED_ROWS;
use crate::format::facts::Facts;
use crate::format::keys::{self, Fewest};
use crate::format::numbers::bits_for;
use crate::{Error, parallel};

/// One game in so many is in the sample.
const SAMPLING: u32 = 8;

/// What makes a key frequent.
#[derive(Clone, Copy)]
struct Bar {
    /// So many games of the sample have it.
    games: usize,
    /// It is among so many that the most games have. This bounds the memory.
    keys: usize,
}

const CROWDED: Bar = Bar { games: 3, keys: 1 << 22 };
const COMMON: Bar = Bar { games: 5, keys: 1 << 20 };

pub(super) struct Plan {
    crowded: FxHashSet<u32>,
    /// Sorted by their keys.
    pub(super) common: Vec<CommonPosition>,
    places: FxHashMap<u32, u32>,
    /// How far a place is shifted to stand at the top of a visit.
    pub(super) place_shift: u32,
}

pub(super) struct CommonPosition {
    key: u32,
    /// A row that has it, and the plies before it there.
    pub(super) witness: (u32, u32),
    pub(super) position: VariantPosition,
}

/// What some rows are filed under.
#[derive(Default)]
pub(super) struct Filing {
    /// Each a key above a row.
    pub(super) postings: Vec<u64>,
    /// Each a common position's place above a row and its move: see [`row_and_move`].
    pub(super) visits: Vec<u64>,
    pub(super) facts: Vec<Facts>,
    pub(super) fewest: Vec<u32>,
    pub(super) diagrams: Vec<u32>,
}

#[inline]
fn posting(key: u32, row: u32) -> u64 {
    u64::from(key) << 32 | u64::from(row)
}

#[inline]
fn exact_key(position: &VariantPosition) -> u32 {
    keys::exact(position.placement(), position.turn())
}

/// The bits of a visit that hold a move's code, and a flag for there being none.
const MOVE_BITS: u32 = 17;
const NO_MOVE: u64 = 1 << 16;

#[inline]
pub(super) fn row_and_move(visit: u64) -> (u32, Option<Move>) {
    let played = Move::decode(visit as u16).filter(|_| visit & NO_MOVE == 0);
    ((visit >> MOVE_BITS) as u32 % MOST_INDEXED_ROWS, played)
}

/// Each key that clears the bar, in order, with a row that has it.
fn frequent(
    lines: &Lines<'_>,
    bar: Bar,
    key_of: impl Fn(&Stop<'_>) -> Option<u32> + Sync,
) -> Result<Vec<(u32, u32)>, Error> {
    let (mut heaps, mut found) = (Heaps::new(lines.folder, lines.rows()), Vec::new());
    lines.for_each(
        // A plain stride would be fooled by a file that repeats itself.
        |row| row.wrapping_mul(0x9e37_79b9) < u32::MAX / SAMPLING,
        |line, postings: &mut Vec<u64>| {
            line.walk(|stop| postings.extend(key_of(&stop).map(|key| posting(key, line.row))));
        },
        |postings| heaps.extend(&postings),
    )?;
    let choose = |heap| {
        let mut postings = heaps.read(heap)?;
        postings.sort_unstable();
        postings.dedup();
        let keys = postings.chunk_by(|left, right| left >> 32 == right >> 32);
        let mut keys: Vec<_> = keys.filter(|games| games.len() >= bar.games).collect();
        keys.sort_by_key(|games| Reverse(games.len()));
        let chosen = keys.iter().take(bar.keys / heaps.count());
        Ok(Vec::from_iter(chosen.map(|games| ((games[0] >> 32) as u32, games[0] as u32))))
    };
    let gather = |chosen| {
        found.extend(chosen);
        Ok(())
    };
    parallel::try_for_each(heaps.count(), lines.threads, choose, gather).at(lines.folder)?;
    found.sort_unstable();
    Ok(found)
}

/// The first position with each key in its row.
fn witness(lines: &Lines<'_>, keys: Vec<(u32, u32)>) -> Result<Vec<CommonPosition>, Error> {
    let (mut by_row, mut common) =
        (FxHashMap::<_, FxHashSet<_>>::default(), Vec::with_capacity(keys.len()));
    for (key, row) in keys {
        by_row.entry(row).or_default().insert(key);
    }
    lines.for_each(
        |row| by_row.contains_key(&row),
        |line, found: &mut Vec<_>| {
            let mut wanted = by_row[&line.row].clone();
            line.walk(|Stop { position: &position, ply, .. }| {
                let key = wanted.take(&exact_key(&position));
                found.extend(key.map(|key| CommonPosition {
                    key,
                    witness: (line.row, ply),
                    position,
                }));
            });
        },
        |found| {
            common.extend(found);
            Ok(())
        },
    )?;
    common.sort_unstable_by_key(|common| common.key);
    Ok(common)
}

impl Plan {
    pub(super) fn new(lines: &Lines<'_>) -> Result<Self, Error> {
        let structures =
            frequent(lines, CROWDED, |it| it.is_new_structure.then_some(it.structure))?;
        let crowded: FxHashSet<_> = structures.into_iter().map(|(key, _)| key).collect();
        let key_of =
            |it: &Stop<'_>| crowded.contains(&it.structure).then(|| exact_key(it.position));
        let common = witness(lines, frequent(lines, COMMON, key_of)?)?;
        let places = common.iter().map(|common| common.key).zip(0..).collect();
        let place_shift = u64::BITS - bits_for(common.len() as u64).max(1);
        Ok(Self { crowded, common, places, place_shift })
    }

    pub(super) fn file(&self, line: Line<'_>, filing: &mut Filing) {
        let (mut fewest, mut is_crowded, row) = (Fewest::ALL, false, line.row);
        let is_game = line.walk(|stop| {
            if stop.is_new_structure {
                fewest.see(stop.counts);
                is_crowded = self.crowded.contains(&stop.structure);
                filing.postings.extend((!is_crowded).then(|| posting(stop.structure, row)));
            }
            if is_crowded {
                let key = exact_key(stop.position);
                match self.places.get(&key) {
                    Some(&place)
                        if keys::is_same(&self.common[place as usize].position, stop.position) =>
                    {
                        let played = stop.next.map_or(NO_MOVE, |next| next.encode().into());
                        let place = u64::from(place) << self.place_shift;
                        filing.visits.push(place | u64::from(row) << MOVE_BITS | played);
                    }
                    _ => filing.postings.push(posting(key, row)),
                }
            }
        });
        filing.facts.push(line.facts());
        filing.fewest.push(if is_game { fewest } else { Fewest::default() }.encode());
        filing.diagrams.extend((!is_game).then_some(row));
    }

    /// The keys of what is crowded and of what is common, in order.
    pub(super) fn into_keys(self) -> [Vec<u64>; 2] {
        let mut crowded: Vec<_> = self.crowded.into_iter().map(u64::from).collect();
        crowded.sort_unstable();
        [crowded, self.common.iter().map(|common| common.key.into()).collect()]
    }
}
