//! Turns heaps of visits and of postings into the sections that hold them.

use std::io;

use super::filing::row_and_code;
use super::heaps::Heaps;
use super::lines::Lines;
use super::plan::Plan;
use super::summaries::Summaries;
use crate::cache::prefetch;
use crate::format::facts::Facts;
use crate::format::numbers::{BitWriter, bits_for, put};
use crate::format::rice;
use crate::format::section::{NewSection, Spool};
use crate::index::PRINT_BITS;
use crate::parallel;

/// More would only wait, with a heap each in memory, for the one that writes.
const MOST_THREADS: usize = 6;

/// Their postings are few enough to be sorted in the nearest caches.
const BUCKETS_IN_PART: u32 = 64;

/// The summaries of the common positions, where each starts, and the lists of their rows.
pub(super) fn summarize(
    lines: &Lines<'_>,
    plan: &Plan,
    visits: Heaps,
    facts: Vec<Facts>,
) -> io::Result<[NewSection; 3]> {
    let first_rank = |heap: usize| {
        let lowest_visit = (heap as u128) << (u64::BITS - visits.bits);
        plan.common.len().min(lowest_visit.div_ceil(1 << plan.rank_shift) as usize)
    };
    let encode = |heap| {
        let first = first_rank(heap);
        let mut summaries = Summaries::new(&plan.common[first..first_rank(heap + 1)]);
        visits.for_each(heap, |visits| {
            for (index, &visit) in visits.iter().enumerate() {
                let row = |visit| row_and_code(visit).0 as usize;
                prefetch(&facts, visits.get(index + 12).map_or(0, |&later| row(later)));
                let place = (visit >> plan.rank_shift) as usize - first;
                summaries.add(place, visit, facts[row(visit)]);
            }
        })?;
        Ok(summaries.encode(lines.rows()))
    };
    let [mut summaries, mut all_lists] = [(); 2].map(|()| Spool::of_bytes(lines.folder));
    let mut offsets = vec![0];
    parallel::try_for_each(visits.count(), lines.threads.min(MOST_THREADS), encode, |encoded| {
        for (summary, lists) in encoded {
            let mut bytes = Vec::new();
            put(&mut bytes, all_lists.size());
            bytes.extend(summary);
            summaries.write(&bytes)?;
            offsets.push(summaries.size());
            all_lists.write(&lists)?;
        }
        io::Result::Ok(())
    })?;
    Ok([summaries.finish()?, NewSection::of_numbers(offsets), all_lists.finish()?])
}

/// Where each bucket starts, and the postings.
pub(super) fn pack_postings(lines: &Lines<'_>, heaps: Heaps) -> io::Result<[NewSection; 2]> {
    // There are more keys to tell apart than postings, so a look-up meets about one of another key.
    let (count, rows) = (heaps.numbers(), u64::from(lines.rows()));
    let bucket_bits = bits_for(count >> PRINT_BITS).max(heaps.bits);
    let kept_bits = bucket_bits + PRINT_BITS;
    let low_bits = rice::low_bits(count, rows << kept_bits);
    let part_bits = (bucket_bits - heaps.bits).saturating_sub(BUCKETS_IN_PART.ilog2());
    let keys_in_part = 1_usize << (kept_bits - heaps.bits - part_bits);
    let kept = move |posting: u64| (posting >> (u64::BITS - kept_bits)) as usize;
    let part = move |posting| (kept(posting) >> keys_in_part.ilog2()) & ((1 << part_bits) - 1);
    let stored = move |it| (kept(it) % (1 << PRINT_BITS)) as u64 * rows + u64::from(it as u32);
    let pack = |heap| {
        let room = (heaps.numbers_in(heap) >> part_bits) * 5 / 4;
        let mut parts = Vec::from_iter((0..1 << part_bits).map(|_| Vec::with_capacity(room)));
        heaps.for_each(heap, |some| some.iter().for_each(|&it| parts[part(it)].push(it)))?;
        let (mut bits, mut ends) = (BitWriter::default(), Vec::new());
        for postings in parts {
            let key = move |posting| kept(posting) & (keys_in_part - 1);
            let (sorted, key_ends) = counting_sort(&postings, keys_in_part, key, stored);
            let mut start = 0;
            for &end in key_ends.chunks(1 << PRINT_BITS).filter_map(<[_]>::last) {
                rice::put_all(&mut bits, sorted[start..end as usize].iter().copied(), low_bits);
                ends.push(bits.bits() / 8);
                start = end as usize;
            }
        }
        Ok((bits, ends))
    };
    let most_bits = count * u64::from(low_bits + 1) + (rows << kept_bits >> low_bits);
    let most_bytes = 1 + most_bits / 8 + (1 << bucket_bits);
    let mut offsets = Spool::of_numbers(lines.folder, bits_for(most_bytes));
    let mut postings = Spool::of_bytes(lines.folder);
    postings.write(&[low_bits as u8])?;
    offsets.extend([postings.size()])?;
    parallel::try_for_each(
        heaps.count(),
        lines.threads.min(MOST_THREADS),
        pack,
        |(mut bits, ends)| {
            offsets.extend(ends.into_iter().map(|end| postings.size() + end))?;
            postings.write(bits.whole_bytes())
        },
    )?;
    Ok([offsets.finish()?, postings.finish()?])
}

/// Gives the value of each number in the order of a small key, and those of one key in their own
/// order. Also tells where those of each key end.
#[inline]
fn counting_sort(
    numbers: &[u64],
    keys: usize,
    key: impl Fn(u64) -> usize,
    value: impl Fn(u64) -> u64,
) -> (Vec<u64>, Vec<u32>) {
    let (mut places, mut sorted) = (vec![0_u32; keys], vec![0; numbers.len()]);
    numbers.iter().for_each(|&number| places[key(number)] += 1);
    places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for &number in numbers {
        let place = &mut places[key(number)];
        sorted[*place as usize] = value(number);
        *place += 1;
    }
    (sorted, places)
}
