//! Makes the index of a new segment.

use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;
use rustc_hash::{FxHashMap, FxHashSet};

use super::PRINT_BITS;
use super::summary::{self, Summary, Visit};
use crate::format::facts::Facts;
use crate::format::file::NewSection;
use crate::format::keys::{self, Fewest};
use crate::format::moves::{Decoder, Start, play, split_line};
use crate::format::numbers::{BitWriter, bits_for, put};
use crate::parallel;

/// One game in so many is in the sample.
const SAMPLING: u32 = 8;
/// The games of the sample that make a structure crowded, and a position common.
const CROWDED: usize = 3;
const COMMON: usize = 5;
/// Postings are sorted in so many heaps, by the high bits of their keys, to stay in the cache.
const HEAP_BITS: u32 = 8;
const ROWS_IN_TASK: usize = 4096;

/// The main lines of a new segment.
#[derive(Default)]
pub(crate) struct Lines {
    pub(crate) facts: Vec<Facts>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) ends: Vec<u64>,
}

/// A position of a main line.
struct Stop<'a> {
    position: &'a VariantPosition,
    ply: u32,
    structure: u32,
    /// False if the position before had the same structure.
    is_new_structure: bool,
    is_new_material: bool,
    next: Option<Move>,
}

impl Lines {
    fn line(&self, row: u32) -> Option<(VariantPosition, Decoder<'_>)> {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        let bytes = &self.bytes[start as usize..self.ends[row as usize] as usize];
        match split_line(self.facts[row as usize], bytes)? {
            (Start::Position { position, .. }, moves) => {
                Some((position, Decoder::new(&position, moves)))
            }
            (Start::Diagram(_), _) => None,
        }
    }

    /// Returns false for a diagram.
    #[inline(always)]
    fn walk(&self, row: u32, mut visit: impl FnMut(Stop<'_>)) -> bool {
        let Some((mut position, mut moves)) = self.line(row) else { return false };
        let (mut structure, mut is_new_structure) = (0, true);
        let (mut counts, mut is_new_material) = (0, true);
        for ply in 0.. {
            if is_new_material {
                counts = keys::piece_counts(position.placement());
            }
            if is_new_structure {
                structure = keys::structure_with(position.placement(), counts);
            }
            let next = moves.next();
            visit(Stop {
                position: &position,
                ply,
                structure,
                is_new_structure,
                is_new_material,
                next,
            });
            let Some(played) = next else { break };
            play(&mut position, played);
            is_new_structure = keys::may_change_structure(played, &position);
            is_new_material = is_new_structure && !keys::is_pawn_push(played);
        }
        true
    }

    /// Each key that enough games of the sample have, in order, with a row and a ply that have it.
    fn frequent(&self, enough: usize, key_of: impl Fn(&Stop<'_>) -> Option<u32>) -> Vec<[u32; 3]> {
        // A plain stride would be fooled by a file that repeats itself.
        let is_sampled = |row: &u32| row.wrapping_mul(0x9e37_79b9) < u32::MAX / SAMPLING;
        let mut found = Vec::new();
        for row in (0..self.facts.len() as u32).filter(is_sampled) {
            self.walk(row, |stop| found.extend(key_of(&stop).map(|key| posting(key, row))));
        }
        found.sort_unstable();
        found.dedup();
        let groups = found.chunk_by(|left, right| left >> 32 == right >> 32);
        let witness = |group: &[u64]| {
            let (key, row, mut ply) = ((group[0] >> 32) as u32, group[0] as u32, None);
            self.walk(row, |stop| {
                ply = ply.or_else(|| (key_of(&stop)? == key).then_some(stop.ply))
            });
            Some([key, row, ply?])
        };
        groups.filter(|group| group.len() >= enough).filter_map(witness).collect()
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

/// What is crowded and what is common.
struct Plan {
    crowded: FxHashSet<u32>,
    /// Sorted by their keys.
    common: Vec<(u32, (u32, u32), VariantPosition)>,
    places: FxHashMap<u32, u32>,
}

/// What some rows are filed under.
#[derive(Default)]
struct Filing {
    postings: Vec<u64>,
    /// A common position's place, a row, and its move.
    visits: Vec<(u32, u32, Option<Move>)>,
    fewest: Vec<u32>,
    diagrams: Vec<u32>,
}

impl Plan {
    fn new(lines: &Lines) -> Self {
        let structures = lines.frequent(CROWDED, |it| it.is_new_structure.then_some(it.structure));
        let crowded: FxHashSet<_> = structures.into_iter().map(|[key, ..]| key).collect();
        let positions = lines
            .frequent(COMMON, |it| crowded.contains(&it.structure).then(|| exact_key(it.position)));
        let with_position = |[key, row, ply]: [u32; 3]| {
            let (mut position, moves) = lines.line(row)?;
            moves.take(ply as usize).for_each(|played| position.play_unchecked(played));
            Some((key, (row, ply), position))
        };
        let common: Vec<_> = positions.into_iter().filter_map(with_position).collect();
        let places = common.iter().map(|&(key, ..)| key).zip(0..).collect();
        Self { crowded, common, places }
    }

    fn file(&self, lines: &Lines, row: u32, filing: &mut Filing) {
        let (mut fewest, mut is_crowded) = (Fewest::ALL, false);
        let is_game = lines.walk(row, |stop| {
            if stop.is_new_material {
                fewest.see(stop.position.placement());
            }
            if stop.is_new_structure {
                is_crowded = self.crowded.contains(&stop.structure);
                filing.postings.extend((!is_crowded).then(|| posting(stop.structure, row)));
            }
            if is_crowded {
                let key = exact_key(stop.position);
                match self.places.get(&key) {
                    Some(&place)
                        if keys::is_same(&self.common[place as usize].2, stop.position) =>
                    {
                        filing.visits.push((place, row, stop.next));
                    }
                    _ => filing.postings.push(posting(key, row)),
                }
            }
        });
        filing.fewest.push(if is_game { fewest } else { Fewest::default() }.encode());
        filing.diagrams.extend((!is_game).then_some(row));
    }
}

/// The sections of the index, in the order that [`Index::open`](super::Index::open) takes them.
pub(crate) fn build(lines: &Lines, threads: usize) -> [NewSection; 9] {
    let (plan, rows) = (Plan::new(lines), lines.facts.len());
    let mut heaps = vec![Vec::new(); 1 << HEAP_BITS];
    let mut visits = vec![Vec::<(u32, Option<Move>)>::new(); plan.common.len()];
    let (mut fewest, mut diagrams) = (Vec::new(), Vec::new());
    let file = |task| {
        let mut filing = Filing::default();
        let some = task * ROWS_IN_TASK..rows.min((task + 1) * ROWS_IN_TASK);
        some.for_each(|row| plan.file(lines, row as u32, &mut filing));
        filing
    };
    parallel::for_each(rows.div_ceil(ROWS_IN_TASK), threads, file, |filing| {
        filing.postings.iter().for_each(|&it| heaps[(it >> (64 - HEAP_BITS)) as usize].push(it));
        for (place, row, played) in filing.visits {
            let visits = &mut visits[place as usize];
            // A game that comes back to a position counts once.
            if visits.last().is_none_or(|&(last, _)| last != row) {
                visits.push((row, played));
            }
        }
        fewest.extend(filing.fewest);
        diagrams.extend(filing.diagrams);
    });
    let [summaries, summary_offsets, lists] = summarize(lines, &plan, visits, threads);
    let [bucket_offsets, postings] = pack_postings(heaps, rows, threads);
    let mut crowded: Vec<_> = plan.crowded.iter().map(|&key| u64::from(key)).collect();
    crowded.sort_unstable();
    [
        NewSection::of_numbers(crowded),
        NewSection::of_numbers(plan.common.iter().map(|&(key, ..)| key.into())),
        summaries,
        summary_offsets,
        lists,
        bucket_offsets,
        postings,
        NewSection::of_numbers(fewest.iter().map(|&code| code.into())),
        NewSection::of_numbers(diagrams.iter().map(|&row| row.into())),
    ]
}

fn summarize(
    lines: &Lines,
    plan: &Plan,
    visits: Vec<Vec<(u32, Option<Move>)>>,
    threads: usize,
) -> [NewSection; 3] {
    const POSITIONS_IN_TASK: usize = 256;
    let encode = |place: usize| {
        let (_, witness, position) = &plan.common[place];
        let (mut summary, mut bytes) = (Summary::default(), Vec::new());
        for &(game, played) in &visits[place] {
            summary
                .add(&Visit { game, facts: lines.facts[game as usize], played }, position.turn());
        }
        let lists = summary::encode(*witness, &summary, &visits[place], &mut bytes);
        (bytes, lists)
    };
    let work = |task| {
        let some = task * POSITIONS_IN_TASK..visits.len().min((task + 1) * POSITIONS_IN_TASK);
        some.map(encode).collect::<Vec<_>>()
    };
    let (mut summaries, mut offsets, mut all_lists) = (Vec::new(), vec![0], Vec::new());
    parallel::for_each(visits.len().div_ceil(POSITIONS_IN_TASK), threads, work, |encoded| {
        for (bytes, lists) in encoded {
            put(&mut summaries, all_lists.len() as u64);
            summaries.extend(bytes);
            offsets.push(summaries.len() as u64);
            all_lists.extend(lists);
        }
    });
    [summaries.into(), NewSection::of_numbers(offsets), all_lists.into()]
}

fn pack_postings(heaps: Vec<Vec<u64>>, rows: usize, threads: usize) -> [NewSection; 2] {
    // A bucket has from 8 to 16 postings, so a look-up meets at most about one of another key.
    let bucket_bits =
        bits_for(heaps.iter().map(Vec::len).sum::<usize>() as u64 / 16).max(HEAP_BITS);
    let (kept_bits, row_bits) = (bucket_bits + PRINT_BITS, bits_for(rows as u64));
    let kept =
        |posting: u64| (posting >> (64 - kept_bits)) as usize % (1 << (kept_bits - HEAP_BITS));
    // A counting sort, which leaves the rows of each key in their order.
    let sort = |heap: usize| {
        let mut starts = vec![0_u32; (1 << (kept_bits - HEAP_BITS)) + 1];
        heaps[heap].iter().for_each(|&posting| starts[kept(posting) + 1] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut sorted = vec![0; heaps[heap].len()];
        for &posting in &heaps[heap] {
            let place = &mut starts[kept(posting)];
            sorted[*place as usize] =
                posting >> (64 - kept_bits) << row_bits | u64::from(posting as u32);
            *place += 1;
        }
        sorted.dedup();
        sorted
    };
    let (mut bits, mut offsets) = (BitWriter::default(), vec![0_u32; (1 << bucket_bits) + 1]);
    let width = row_bits + PRINT_BITS;
    parallel::for_each(heaps.len(), threads, sort, |sorted| {
        for posting in sorted {
            offsets[(posting >> width) as usize + 1] += 1;
            bits.push(posting % (1 << width), width);
        }
    });
    (1..offsets.len()).for_each(|index| offsets[index] += offsets[index - 1]);
    let count = offsets[offsets.len() - 1].into();
    [
        NewSection::of_numbers(offsets.iter().map(|&offset| offset.into())),
        NewSection::of_bits(bits, count, width),
    ]
}
