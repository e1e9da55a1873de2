//! Adds up any number of moves in bounded memory, by an external merge sort.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

/// A move in a position, with how often it was played and what it scored. From the top it has
/// 64 bits of key, 16 of move, 24 of games and 24 of points, so that it sorts as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Record(u128);

impl Record {
    const BYTES: usize = 16;
    const COUNTS: u128 = (1 << 48) - 1;

    #[inline]
    pub(super) fn new(key: u64, code: u16, points: u8) -> Self {
        Self(u128::from(key) << 64 | u128::from(code) << 48 | 1 << 24 | u128::from(points))
    }

    pub(super) fn key(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub(super) fn code(self) -> u16 {
        (self.0 >> 48) as u16
    }

    pub(super) fn games(self) -> u64 {
        self.0 as u64 >> 24 & 0xff_ffff
    }

    pub(super) fn points(self) -> u64 {
        self.0 as u64 & 0xff_ffff
    }
}

/// So many records fill 64 MiB, and their sums fit the 24 bits of one.
const RUN_LENGTH: usize = 1 << 22;

/// Keys are spread evenly, so their top bits split the records into lists that are each sorted
/// within the processor's cache.
const BUCKET_BITS: u32 = 10;

#[derive(Debug)]
pub(super) struct Tally {
    buckets: Vec<Vec<Record>>,
    held: usize,
    run_length: usize,
    file: Option<File>,
    /// Where each sorted run lies in the file.
    runs: Vec<Range<u64>>,
}

impl Default for Tally {
    fn default() -> Self {
        let buckets = vec![Vec::new(); 1 << BUCKET_BITS];
        Self { buckets, held: 0, run_length: RUN_LENGTH, file: None, runs: Vec::new() }
    }
}

impl Tally {
    #[inline]
    pub(super) fn add(&mut self, record: Record) -> io::Result<()> {
        self.buckets[(record.key() >> (64 - BUCKET_BITS)) as usize].push(record);
        self.held += 1;
        if self.held == self.run_length { self.spill() } else { Ok(()) }
    }

    /// Hands over the records in memory, sorted and with those of one move added up.
    fn drain(&mut self, mut take: impl FnMut(Record) -> io::Result<()>) -> io::Result<()> {
        let mut sorted = Vec::new();
        for bucket in &mut self.buckets {
            sort_into(&mut sorted, bucket);
            for same in sorted.chunk_by(|a, b| a.0 & !Record::COUNTS == b.0 & !Record::COUNTS) {
                let more: u128 = same[1..].iter().map(|it| it.0 & Record::COUNTS).sum();
                take(Record(same[0].0 + more))?;
            }
            bucket.clear();
            // A common position swells its bucket, and in a long input each may have its turn.
            bucket.shrink_to(2 * (RUN_LENGTH >> BUCKET_BITS));
        }
        self.held = 0;
        Ok(())
    }

    #[cold]
    fn spill(&mut self) -> io::Result<()> {
        let file = self.file.take().map_or_else(tempfile::tempfile, Ok)?;
        let mut writer = BufWriter::with_capacity(1 << 18, file);
        self.drain(|record| writer.write_all(&record.0.to_le_bytes()))?;
        let start = self.runs.last().map_or(0, |run| run.end);
        self.runs.push(start..writer.stream_position()?);
        self.file = Some(writer.into_inner()?);
        Ok(())
    }

    /// Hands over every record in order. A move may come several times in a row.
    pub(super) fn finish(
        mut self,
        mut take: impl FnMut(Record) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.file.is_some() {
            self.spill()?;
        }
        let Some(mut file) = self.file.take() else { return self.drain(take) };
        drop(self.buckets);
        let share = (RUN_LENGTH / self.runs.len()).clamp(1, 1 << 14);
        let mut runs: Vec<_> = self.runs.into_iter().map(|rest| Run::new(rest, share)).collect();
        let mut heads = BinaryHeap::new();
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(run.next(&mut file)?.map(|record| Reverse((record, index))));
        }
        while let Some(mut head) = heads.peek_mut() {
            let Reverse((record, index)) = *head;
            take(record)?;
            match runs[index].next(&mut file)? {
                Some(next) => *head = Reverse((next, index)),
                None => drop(PeekMut::pop(head)),
            }
        }
        Ok(())
    }
}

/// Sorts a bucket by counting the next bits of its keys, which leaves little to compare.
fn sort_into(sorted: &mut Vec<Record>, bucket: &[Record]) {
    const DIGIT_BITS: u32 = 12;
    let digit = |record: &Record| (record.key() << BUCKET_BITS >> (64 - DIGIT_BITS)) as usize;
    let (mut places, mut start) = ([0_u32; 1 << DIGIT_BITS], 0);
    bucket.iter().for_each(|record| places[digit(record)] += 1);
    for place in &mut places {
        (*place, start) = (start, start + *place);
    }
    sorted.resize(bucket.len(), Record(0));
    for record in bucket {
        sorted[places[digit(record)] as usize] = *record;
        places[digit(record)] += 1;
    }
    sorted.chunk_by_mut(|a, b| digit(a) == digit(b)).for_each(<[_]>::sort_unstable);
}

/// A reader of one run. All share a file, since a process may open only so many.
struct Run {
    rest: Range<u64>,
    buffer: Vec<[u8; Record::BYTES]>,
    taken: usize,
}

impl Run {
    fn new(rest: Range<u64>, capacity: usize) -> Self {
        Self { rest, buffer: vec![[0; Record::BYTES]; capacity], taken: capacity }
    }

    #[inline]
    fn next(&mut self, file: &mut File) -> io::Result<Option<Record>> {
        if self.taken == self.buffer.len() {
            let left = (self.rest.end - self.rest.start) / Record::BYTES as u64;
            self.buffer.truncate(usize::try_from(left).unwrap_or(usize::MAX));
            file.seek(SeekFrom::Start(self.rest.start))?;
            file.read_exact(self.buffer.as_flattened_mut())?;
            self.rest.start += self.buffer.as_flattened().len() as u64;
            self.taken = 0;
        }
        self.taken += 1;
        Ok(self.buffer.get(self.taken - 1).map(|&bytes| Record(u128::from_le_bytes(bytes))))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn sums_do_not_depend_on_how_much_is_held() {
        let key = |number: u64| (number * number % 97).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let records = || (0..5000).map(|n| Record::new(key(n), n as u16 % 5, (n % 3) as u8));
        let count = |sums: &mut BTreeMap<_, (u64, u64)>, record: Record| {
            let sum = sums.entry((record.key(), record.code())).or_default();
            *sum = (sum.0 + record.games(), sum.1 + record.points());
        };
        let mut expected = BTreeMap::new();
        records().for_each(|record| count(&mut expected, record));

        for run_length in [50, 777, 5000, RUN_LENGTH] {
            let mut tally = Tally { run_length, ..Tally::default() };
            records().try_for_each(|record| tally.add(record)).unwrap();
            let (mut found, mut order) = (BTreeMap::new(), Vec::new());
            let take = |record: Record| {
                order.push((record.key(), record.code()));
                count(&mut found, record);
                Ok(())
            };
            tally.finish(take).unwrap();
            assert!(order.is_sorted());
            assert_eq!(found, expected);
        }
    }
}
