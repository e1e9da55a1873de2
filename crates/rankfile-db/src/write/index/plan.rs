//! Judges from a sample what is crowded and what is common.

use std::cmp::Reverse;

use rankfile::chess::variant::VariantPosition;
use rustc_hash::FxHashMap;

use super::heaps::Heaps;
use super::lines::{Line, Lines};
use super::ranks::Ranks;
use super::trace::Trace;
use crate::cache::prefetch;
use crate::error::At;
use crate::format::keys::{self, Keys};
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
    pub(super) crowded: Crowded,
    /// In the order of their keys.
    pub(super) common: Vec<CommonPosition>,
    pub(super) ranks: Ranks,
    /// How far a rank is shifted to stand at the top of a visit.
    pub(super) rank_shift: u32,
}

pub(super) struct CommonPosition {
    key: u32,
    /// A row that has it, and the plies before it there.
    pub(super) witness: (u32, u32),
    pub(super) position: VariantPosition,
}

/// The bits of [`keys::crowded_bit`].
pub(super) struct Crowded(Vec<u8>);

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
    pub(super) fn expect(&self, structure: u32) {
        prefetch(&self.0, keys::crowded_bit(structure, self.0.len()).0);
    }

    #[inline]
    pub(super) fn contains(&self, structure: u32) -> bool {
        let (byte, bit) = keys::crowded_bit(structure, self.0.len());
        self.0[byte] & bit != 0
    }
}

#[inline]
pub(super) fn posting(key: u32, row: u32) -> u64 {
    u64::from(key) << 32 | u64::from(row)
}

/// A plain stride would be fooled by a file that repeats itself.
fn is_sampled(line: &Line<'_>) -> bool {
    line.row.wrapping_mul(0x9e37_79b9) < u32::MAX / SAMPLING
}

/// Each key that clears the bar, with a row that has it.
fn frequent(
    lines: &Lines<'_>,
    bar: Bar,
    keys_of: impl Fn(&Trace, &mut Vec<u32>) + Sync,
) -> Result<Vec<(u32, u32)>, Error> {
    let (mut heaps, mut found) = (Heaps::new(lines.folder, lines.rows()), Vec::new());
    let file = |lines: &mut dyn Iterator<Item = Line<'_>>| {
        let (mut postings, mut keys, mut trace) = (Vec::new(), Vec::new(), Trace::default());
        for line in lines.filter(is_sampled) {
            if trace.follow(&line).is_some() {
                keys_of(&trace, &mut keys);
                postings.extend(keys.drain(..).map(|key| posting(key, line.row)));
            }
        }
        postings
    };
    lines.for_each(file, |postings| heaps.extend(&postings))?;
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
fn witness(lines: &Lines<'_>, mut keys: Vec<(u32, u32)>) -> Result<Vec<CommonPosition>, Error> {
    keys.sort_unstable_by_key(|&(key, row)| (row, key));
    let rows = keys.chunk_by(|one, next| one.1 == next.1);
    let by_row: FxHashMap<_, _> = rows.map(|keys| (keys[0].1, keys)).collect();
    let mut common = Vec::with_capacity(keys.len());
    let find = |lines: &mut dyn Iterator<Item = Line<'_>>| {
        let (mut found, mut trace) = (Vec::new(), Trace::default());
        for line in lines.filter(is_sampled) {
            let Some(wanted) = by_row.get(&line.row) else { continue };
            trace.follow(&line);
            let (mut positions, mut is_found) = (trace.positions(), vec![false; wanted.len()]);
            for (ply, key) in trace.keys.iter().map(|keys| keys.exact()).enumerate() {
                if let Ok(place) = wanted.binary_search(&(key, line.row))
                    && !std::mem::replace(&mut is_found[place], true)
                {
                    let (witness, position) = ((line.row, ply as u32), *positions.at(ply));
                    found.push(CommonPosition { key, witness, position });
                }
            }
        }
        found
    };
    lines.for_each(find, |found| {
        common.extend(found);
        Ok(())
    })?;
    Ok(common)
}

impl Plan {
    pub(super) fn new(lines: &Lines<'_>) -> Result<Self, Error> {
        let structures = |it: &Trace, keys: &mut Vec<_>| keys.extend(it.stretches().map(|it| it.0));
        let crowded = Crowded::new(&frequent(lines, CROWDED, structures)?);
        let positions = |trace: &Trace, keys: &mut Vec<_>| {
            trace.stretches().for_each(|(structure, _)| crowded.expect(structure));
            for (_, plies) in trace.stretches().filter(|it| crowded.contains(it.0)) {
                keys.extend(plies.map(|ply| trace.keys[ply as usize].exact()));
            }
        };
        let mut common = witness(lines, frequent(lines, COMMON, positions)?)?;
        common.sort_by_cached_key(|common| common.key);
        let ranks = Ranks::new(common.iter().map(|common| common.key));
        let rank_shift = u64::BITS - bits_for(common.len() as u64).max(1);
        let mut plan = Self { crowded, common, ranks, rank_shift };
        let (tasks, mut doubled) = (Vec::from_iter(plan.common.chunks(1024)), Vec::new());
        let find = |task: usize| Vec::from_iter(tasks[task].iter().flat_map(|it| plan.doubles(it)));
        parallel::for_each(tasks.len(), lines.threads, find, |keys| doubled.extend(keys));
        doubled.into_iter().for_each(|key| plan.ranks.note_double(key));
        Ok(plan)
    }

    /// The keys of common positions that other positions have too, one move after this one.
    fn doubles(&self, CommonPosition { position, .. }: &CommonPosition) -> Vec<u32> {
        let keys = Keys::of(position.placement(), position.turn()).passed();
        let after = |&played| {
            let mut next = *position;
            play(&mut next, played);
            let key = keys.with_changes(position.placement(), next.placement()).exact();
            self.ranks.expect(key);
            (key, next)
        };
        let is_double = |(key, next): &&(u32, VariantPosition)| {
            let common = self.ranks.get(*key).map(|rank| &self.common[rank.get()]);
            common.is_some_and(|common| !keys::is_same(&common.position, next))
        };
        let successors = Vec::from_iter(position.legal_moves().iter().map(after));
        successors.iter().filter(is_double).map(|&(key, _)| key).collect()
    }

    /// The sections that tell what is crowded and what is common.
    pub(super) fn into_sections(self) -> [NewSection; 2] {
        let common = NewSection::of_numbers(self.common.iter().map(|common| common.key.into()));
        [self.crowded.0.into(), common]
    }
}
