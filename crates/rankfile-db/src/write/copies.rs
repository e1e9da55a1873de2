//! Finds the new games that are copies of others, old or new.

use std::io;
use std::ops::ControlFlow;

use rankfile_pgn::pipeline::Origin;
use rankfile_pgn::{Batch, CopyRule, Deduplicator, Fingerprint};
use twox_hash::XxHash64;

use crate::error::At;
use crate::query::as_pgn;
use crate::segment::Segment;
use crate::{Error, parallel};

/// Copies share all of their moves or the first twenty, and so at least so many bytes.
const SHARED_BYTES: usize = 20;

fn opening(segment: &Segment, row: u32) -> u64 {
    let moves = segment.start(row).1;
    XxHash64::oneshot(0, &moves[..moves.len().min(SHARED_BYTES)])
}

/// Marks those rows of `new` as removed.
pub(super) fn mark(
    old: &[&Segment],
    new: &mut [&mut Segment],
    threads: usize,
) -> Result<(), Error> {
    let temporary = std::env::temp_dir();
    let (rule, mut openings) = (CopyRule::new(), Vec::new());
    for segment in new.iter() {
        openings.extend(segment.live_rows().map(|row| opening(segment, row)));
    }
    openings.sort_unstable();
    openings.dedup();

    let mut deduplicator = Deduplicator::new(rule).at(&temporary)?;
    let number = |place: usize, row: u32| (place as u64) << 32 | u64::from(row);
    for (place, segment) in old.iter().copied().chain(new.iter().map(|it| &**it)).enumerate() {
        let may_be_copy = |&row: &u32| openings.binary_search(&opening(segment, row)).is_ok();
        let rows: Vec<_> = segment.live_rows().filter(may_be_copy).collect();
        let tasks: Vec<_> = rows.chunks(1024).collect();
        let fingerprints = |origin: &Origin,
                            batch: &Batch,
                            send: &mut dyn FnMut(Vec<Fingerprint>)| {
            let found =
                batch.games().filter_map(|it| rule.fingerprint(&it, origin.number_of(&it)).ok());
            send(found.map(|it| if place < old.len() { it.preferred() } else { it }).collect());
        };
        let origin_of = |rows: &[u32]| {
            Origin::default().numbers(rows.iter().map(|&row| number(place, row)).collect())
        };
        let flow = parallel::in_order(
            tasks.len(),
            threads,
            |task, send| {
                as_pgn(segment, tasks[task].iter().copied(), origin_of, &fingerprints, send)
            },
            |some| match some.iter().try_for_each(|game| deduplicator.add(game)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::<io::Error>::Break(error),
            },
        );
        flow.break_value().map_or(Ok(()), Err).at(&temporary)?;
        segment.check()?;
    }

    let duplicates = deduplicator.finish(|_| {}).at(&temporary)?;
    for (place, segment) in (old.len()..).zip(new) {
        segment
            .remove((0..segment.entry.rows).filter(|&row| duplicates.contains(number(place, row))));
    }
    Ok(())
}
