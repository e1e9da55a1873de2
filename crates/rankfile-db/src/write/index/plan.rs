//! Judges from a sample what is crowded and what is common.

use std::cmp::Reverse;

use rankfile::chess::variant::VariantPosition;
use rustc_hash::{FxHashMap, FxHashSet};

use super::heaps::Heaps;
use super::lines::{Lines, Stop};
use crate::error::At;
use crate::format::keys;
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
    pub(super) common: Vec<CommonPosition>,
    /// Their places there, by their keys and in the order of their keys.
    places: FxHashMap<u32, u32>,
    in_order: Vec<u32>,
    /// How far a rank is shifted to stand at the top of a visit.
    pub(super) rank_shift: u32,
}

pub(super) struct CommonPosition {
    key: u32,
    /// How many have a lower key.
    pub(super) rank: u32,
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

#[inline]
pub(super) fn posting(key: u32, row: u32) -> u64 {
    u64::from(key) << 32 | u64::from(row)
}

#[inline]
pub(super) fn exact_key(position: &VariantPosition) -> u32 {
    keys::exact(position.placement(), position.turn())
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
    pub(super) fn in_order(&self) -> impl ExactSizeIterator<Item = &CommonPosition> + Clone {
        self.in_order.iter().map(|&place| &self.common[place as usize])
    }

    #[inline]
    pub(super) fn is_crowded(&self, structure: u32) -> bool {
        self.crowded.contains(structure)
    }

    /// The place of the common position with this key.
    #[inline]
    pub(super) fn place_of(&self, key: u32) -> Option<u32> {
        self.places.get(&key).copied()
    }

    /// The sections that tell what is crowded and what is common.
    pub(super) fn into_sections(self) -> [NewSection; 2] {
        let common = NewSection::of_numbers(self.in_order().map(|common| common.key.into()));
        [self.crowded.0.into(), common]
    }
}
