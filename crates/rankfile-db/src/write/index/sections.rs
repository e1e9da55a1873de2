//! Turns heaps of visits and of postings into the sections that hold them.

use std::io;

use super::heaps::Heaps;
use super::lines::Lines;
use super::plan::{CommonPosition, Plan, row_and_move};
use crate::format::facts::Facts;
use crate::format::numbers::{bits_for, put};
use crate::format::section::{NewSection, Spool};
use crate::index::PRINT_BITS;
use crate::index::summary::{NewCommon, Visit};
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
    let first_place = |heap: usize| {
        let lowest_visit = (heap as u128) << (u64::BITS - visits.bits);
        plan.common.len().min(lowest_visit.div_ceil(1 << plan.place_shift) as usize)
    };
    let encode = |heap| {
        let first = first_place(heap);
        let common = &plan.common[first..first_place(heap + 1)];
        let start = |it: &CommonPosition| NewCommon::new(it.witness, it.position.turn());
        let mut summaries: Vec<_> = common.iter().map(start).collect();
        visits.for_each(heap, |visits| {
            // In a loop of their own, these misses of the cache overlap.
            let with_facts = |(game, played)| Visit { game, facts: facts[game as usize], played };
            let games: Vec<_> = visits.iter().map(|&it| with_facts(row_and_move(it))).collect();
            for (visit, game) in visits.iter().zip(&games) {
                summaries[(visit >> plan.place_shift) as usize - first].add(game);
            }
        })?;
        Ok(Vec::from_iter(summaries.into_iter().map(NewCommon::encode)))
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
    // A bucket has from 8 to 16 postings, so a look-up meets at most about one of another key.
    let bucket_bits = bits_for(heaps.numbers() / 16).max(heaps.bits);
    let (kept_bits, row_bits) = (bucket_bits + PRINT_BITS, bits_for(lines.rows().into()));
    let (kept_in_heap, width) = (1 << (kept_bits - heaps.bits), row_bits + PRINT_BITS);
    let kept = |posting: u64| (posting >> (u64::BITS - kept_bits)) as usize & (kept_in_heap - 1);
    // A counting sort, which leaves the rows of each key in their order.
    let sort = |heap| {
        let (postings, mut starts) = (heaps.read(heap)?, vec![0_u32; kept_in_heap + 1]);
        postings.iter().for_each(|&posting| starts[kept(posting) + 1] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut sorted = vec![0; postings.len()];
        for posting in postings {
            let place = &mut starts[kept(posting)];
            sorted[*place as usize] =
                (kept(posting) as u64) << row_bits | u64::from(posting as u32);
            *place += 1;
        }
        sorted.dedup();
        let mut sizes = vec![0_u32; kept_in_heap >> PRINT_BITS];
        sorted.iter().for_each(|posting| sizes[(posting >> width) as usize] += 1);
        Ok((sorted, sizes))
    };
    let mut offsets = Spool::of_numbers(lines.folder, bits_for(heaps.numbers()));
    let (mut postings, mut end) = (Spool::of_numbers(lines.folder, width), 0);
    offsets.extend([0])?;
    parallel::try_for_each(
        heaps.count(),
        lines.threads.min(MOST_THREADS),
        sort,
        |(sorted, sizes)| {
            postings.extend(sorted.into_iter().map(|posting| posting % (1 << width)))?;
            offsets.extend(sizes.into_iter().map(|size| {
                end += u64::from(size);
                end
            }))
        },
    )?;
    Ok([offsets.finish()?, postings.finish()?])
}
