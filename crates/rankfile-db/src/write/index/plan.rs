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
use crate::format::moves::play;
use crate::format::numbers::bits_for;
use crate::format::section::NewSection;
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
    crowded: Crowded,
    /// In the order of their witnesses, so that those of one game lie together.
    common: Vec<CommonPosition>,
    /// Their places there, by their keys and in the order of their keys.
    places: FxHashMap<u32, u32>,
    in_order: Vec<u32>,
    /// How far a rank is shifted to stand at the top of a visit.
    pub(super) rank_shift: u32,
}

pub(super) struct CommonPosition {
    key: u32,
    /// How many have a lower key.
    rank: u32,
    /// A row that has it, and the plies before it there.
    pub(super) witness: (u32, u32),
    pub(super) position: VariantPosition,
}

/// The bits of [`keys::crowded_bit`].
struct Crowded(Vec<u8>);

impl Crowded {
    /// One other structure in thirty or more shares a bit with these, and counts as crowded too.
    fn new(structures: &[(u32, u32)]) -> Self {
        let mut bytes = vec![0; 4 * structures.len().max(1)];
        for &(structure, _) in structures {
            let (byte, bit) = keys::crowded_bit(structure, bytes.len());
            bytes[byte] |= bit;
        }
        Self(bytes)
    }

    #[inline]
    fn contains(&self, structure: u32) -> bool {
        let (byte, bit) = keys::crowded_bit(structure, self.0.len());
        self.0[byte] & bit != 0
    }
}

/// What some rows are filed under.
#[derive(Default)]
pub(super) struct Filing {
    /// Each a key above a row.
    pub(super) postings: Vec<u64>,
    /// Each a common position's rank above a row and its move: see [`row_and_code`].
    pub(super) visits: Vec<u64>,
    pub(super) facts: Vec<Facts>,
    pub(super) fewest: Vec<u32>,
    pub(super) diagrams: Vec<u32>,
    /// Room for those of one game.
    stretches: Vec<Stretch>,
    stops: Vec<CrowdedStop>,
}

/// The plies of a game that have one structure.
struct Stretch {
    structure: u32,
    first_ply: u32,
    is_crowded: bool,
}

struct CrowdedStop {
    key: u32,
    /// That of the common position that it may be.
    place: Option<u32>,
    position: VariantPosition,
    played: Option<Move>,
}

/// Adds the positions of the stretches that are crowded.
fn crowded_stops(line: &Line<'_>, stretches: &[Stretch], stops: &mut Vec<CrowdedStop>) {
    let Some((mut position, mut moves)) = line.start() else { return };
    let wanted = stretches.iter().rposition(|it| it.is_crowded).map_or(0, |last| last + 1);
    for (index, stretch) in stretches[..wanted].iter().enumerate() {
        for _ in stretch.first_ply..stretches.get(index + 1).map_or(u32::MAX, |it| it.first_ply) {
            let played = moves.next();
            if stretch.is_crowded {
                stops.push(CrowdedStop {
                    key: exact_key(&position),
                    place: None,
                    position,
                    played,
                });
            }
            let Some(played) = played else { return };
            play(&mut position, played);
        }
    }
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
pub(super) fn row_and_code(visit: u64) -> (u32, Option<u16>) {
    let code = (visit & NO_MOVE == 0).then_some(visit as u16);
    ((visit >> MOVE_BITS) as u32 % MOST_INDEXED_ROWS, code)
}

/// Each key that clears the bar, with a row that has it.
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
                if let Some(key) = wanted.take(&exact_key(&position)) {
                    found.push(CommonPosition { key, rank: 0, witness: (line.row, ply), position });
                }
            });
        },
        |found| {
            common.extend(found);
            Ok(())
        },
    )?;
    Ok(common)
}

impl Plan {
    pub(super) fn new(lines: &Lines<'_>) -> Result<Self, Error> {
        let structure = |it: &Stop<'_>| it.is_new_structure.then_some(it.structure);
        let crowded = Crowded::new(&frequent(lines, CROWDED, structure)?);
        let exact = |it: &Stop<'_>| crowded.contains(it.structure).then(|| exact_key(it.position));
        let mut common = witness(lines, frequent(lines, COMMON, exact)?)?;
        let places = common.iter().map(|common| common.key).zip(0..).collect();
        let mut in_order: Vec<_> = (0..common.len() as u32).collect();
        in_order.sort_by_cached_key(|&place| common[place as usize].key);
        (0..).zip(&in_order).for_each(|(rank, &place)| common[place as usize].rank = rank);
        let rank_shift = u64::BITS - bits_for(common.len() as u64).max(1);
        Ok(Self { crowded, common, places, in_order, rank_shift })
    }

    /// The common positions in the order of their keys.
    pub(super) fn common(&self) -> impl ExactSizeIterator<Item = &CommonPosition> + Clone {
        self.in_order.iter().map(|&place| &self.common[place as usize])
    }

    /// The tables are too large for the cache. Each is asked in a loop of its own, in which the
    /// misses overlap; that gains more than replaying a game's start again costs.
    pub(super) fn file(&self, line: Line<'_>, filing: &mut Filing) {
        let (mut fewest, Filing { stretches, stops, postings, .. }) = (Fewest::ALL, &mut *filing);
        let is_game = line.walk(|stop| {
            if stop.is_new_structure {
                fewest.see(stop.counts);
                stretches.push(Stretch {
                    structure: stop.structure,
                    first_ply: stop.ply,
                    is_crowded: false,
                });
            }
        });
        stretches.iter_mut().for_each(|it| it.is_crowded = self.crowded.contains(it.structure));
        postings.extend(
            stretches.iter().filter(|it| !it.is_crowded).map(|it| posting(it.structure, line.row)),
        );
        crowded_stops(&line, stretches, stops);
        stretches.clear();
        stops.iter_mut().for_each(|stop| stop.place = self.places.get(&stop.key).copied());
        for stop in stops.iter_mut() {
            let occupied = stop.position.placement().occupied();
            stop.place = stop
                .place
                .filter(|&it| self.common[it as usize].position.placement().occupied() == occupied);
        }
        for CrowdedStop { key, place, position, played } in &filing.stops {
            let common = place.map(|place| &self.common[place as usize]);
            match common.filter(|common| keys::is_same(&common.position, position)) {
                Some(common) => {
                    let played = played.map_or(NO_MOVE, |played| played.encode().into());
                    let rank = u64::from(common.rank) << self.rank_shift;
                    filing.visits.push(rank | u64::from(line.row) << MOVE_BITS | played);
                }
                None => filing.postings.push(posting(*key, line.row)),
            }
        }
        filing.stops.clear();
        filing.facts.push(line.facts());
        filing.fewest.push(if is_game { fewest } else { Fewest::default() }.encode());
        filing.diagrams.extend((!is_game).then_some(line.row));
    }

    /// The sections that tell what is crowded and what is common.
    pub(super) fn into_sections(self) -> [NewSection; 2] {
        let common = NewSection::of_numbers(self.common().map(|common| common.key.into()));
        [self.crowded.0.into(), common]
    }
}
