//! Turns heaps of visits and of postings into the sections that hold them.

use std::io;

use super::filing::row_and_code;
use super::heaps::Heaps;
use super::lines::Lines;
use super::plan::{CommonPosition, Plan};
use crate::format::facts::Facts;
use crate::format::numbers::{BitWriter, bits_for, put};
use crate::format::rice;
use crate::format::section::{NewSection, Spool};
use crate::index::PRINT_BITS;
use crate::index::summary::NewCommon;
use crate::parallel;

/// More would only wait, with a heap each in memory, for the one that writes.
const MOST_THREADS: usize = 6;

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
        let common = plan.in_order().skip(first).take(first_rank(heap + 1) - first);
        let start = |it: &CommonPosition| NewCommon::new(it.witness, it.position.turn());
        let mut summaries: Vec<_> = common.map(start).collect();
        visits.for_each(heap, |visits| {
            // In a loop of their own, these misses of the cache overlap.
            let facts: Vec<_> =
                visits.iter().map(|&it| facts[row_and_code(it).0 as usize]).collect();
            for (&visit, facts) in visits.iter().zip(facts) {
                let (row, code) = row_and_code(visit);
                summaries[(visit >> plan.rank_shift) as usize - first].add(row, facts, code);
            }
        })?;
        Ok(Vec::from_iter(summaries.into_iter().map(|it| it.encode(lines.rows()))))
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
    let (low_bits, kept_in_heap) =
        (rice::low_bits(count, rows << kept_bits), 1 << (kept_bits - heaps.bits));
    let kept = |posting: u64| (posting >> (u64::BITS - kept_bits)) as usize & (kept_in_heap - 1);
    let print = |posting| kept(posting) % (1 << PRINT_BITS);
    let pack = |heap| {
        let (postings, buckets) = (heaps.read(heap)?, kept_in_heap >> PRINT_BITS);
        let (by_print, _) = counting_sort(postings, 1 << PRINT_BITS, print);
        let (sorted, bucket_ends) = counting_sort(by_print, buckets, |it| kept(it) >> PRINT_BITS);
        let (mut bits, mut ends, mut start) = (BitWriter::default(), Vec::new(), 0);
        for end in bucket_ends {
            let stored = |posting: u64| print(posting) as u64 * rows + u64::from(posting as u32);
            let alike = sorted[start..end].chunk_by(|&one, &next| stored(one) == stored(next));
            rice::put_all(&mut bits, alike.map(|alike| stored(alike[0])), low_bits);
            ends.push(bits.bits() / 8);
            start = end;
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

/// Sorts by a small key, and leaves those of each key in their order. Also tells where those end.
#[inline]
fn counting_sort(
    numbers: Vec<u64>,
    keys: usize,
    key: impl Fn(u64) -> usize,
) -> (Vec<u64>, Vec<usize>) {
    let (mut places, mut sorted) = (vec![0; keys + 1], vec![0; numbers.len()]);
    numbers.iter().for_each(|&number| places[key(number) + 1] += 1);
    (1..keys).for_each(|index| places[index] += places[index - 1]);
    for number in numbers {
        let place = &mut places[key(number)];
        sorted[*place] = number;
        *place += 1;
    }
    places.pop();
    (sorted, places)
}
