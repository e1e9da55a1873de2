//! Gathers games in memory, and writes a segment whenever it has enough.

use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::path::{Path, PathBuf};

use super::packed::Packed;
use super::tags::TagsBuilder;
use super::{index, parquet};
use crate::error::At;
use crate::format::catalog::{Entry, MOST_INDEXED_ROWS, MOST_ROWS, Part, rows_of};
use crate::format::facts::Facts;
use crate::format::file;
use crate::format::numbers::{put, put_bytes};
use crate::format::section::NewSection;
use crate::segment::{NotesCache, Segment};
use crate::{Error, parallel};

/// These bound the memory of an import.
const MOST_LINE_BYTES: usize = 48 << 20;
const MOST_OTHER_BYTES: usize = 160 << 20;
/// An index has at most a posting for each byte of its segments, and must count them in 32 bits.
const MOST_INDEXED_BYTES: u64 = 3 << 30;
/// Notes are compressed so many at a time, and one game's need all of those unpacked.
const BLOCK_BYTES: usize = 32 << 10;

pub(super) fn random() -> u64 {
    // A forked process starts with its parent's state.
    RandomState::new().hash_one((std::process::id(), std::time::SystemTime::now()))
}

/// Whether a segment is so large that merging it with others would gain little.
pub(super) fn is_large(entry: &Entry) -> bool {
    entry.rows >= MOST_ROWS / 2 || entry.games_bytes >= MOST_LINE_BYTES as u64 / 2
}

/// How many of these segments, from the first, can share an index.
fn group_size(segments: &[Entry]) -> usize {
    let fits = |&size: &usize| {
        let (group, most_rows) = (&segments[..size], MOST_INDEXED_ROWS.into());
        rows_of(group) <= most_rows && bytes_of(group) <= MOST_INDEXED_BYTES
    };
    (2..=segments.len()).take_while(fits).last().unwrap_or(1)
}

fn bytes_of(segments: &[Entry]) -> u64 {
    segments.iter().map(|entry| entry.games_bytes).sum()
}

/// Whether it pays to write a group anew so that its index serves the `later` segments too.
pub(super) fn should_take_in(group: &[Entry], later: &[Entry]) -> bool {
    let has_room =
        rows_of(group) < (MOST_INDEXED_ROWS / 2).into() && bytes_of(group) < MOST_INDEXED_BYTES / 2;
    !later.is_empty() && has_room && (!is_large(&group[0]) || 8 * rows_of(later) >= rows_of(group))
}

pub(super) struct Builder {
    folder: PathBuf,
    threads: usize,
    most_rows: u32,
    pending: Pending,
    written: Vec<Entry>,
}

#[derive(Default)]
struct Pending {
    lines: Lines,
    tags: TagsBuilder,
    notes: Notes,
    runs: Runs,
}

/// The main lines.
#[derive(Default)]
struct Lines {
    facts: Vec<Facts>,
    bytes: Vec<u8>,
    ends: Vec<u64>,
}

#[derive(Default)]
struct Notes {
    block: Vec<u8>,
    blocks: Vec<u8>,
    /// Of each block: its end in `blocks`, and the row after its last.
    ends: Vec<(u64, u64)>,
}

impl Notes {
    fn close_block(&mut self, rows: usize) -> std::io::Result<()> {
        if !self.block.is_empty() {
            self.blocks.extend(zstd::bulk::compress(&self.block, 1)?);
            self.ends.push((self.blocks.len() as u64, rows as u64));
            self.block.clear();
        }
        Ok(())
    }
}

/// Writes what [`Segment::runs`] reads.
#[derive(Default)]
struct Runs {
    bytes: Vec<u8>,
    /// The provenance that would go on with the open run.
    next: Option<(u64, u64)>,
    rows: u64,
    gap: u64,
}

impl Runs {
    fn push(&mut self, (source, number): (u64, u64)) {
        if self.next != Some((source, number)) {
            self.close();
            self.gap = match self.next {
                Some((last_source, next)) if last_source == source && next < number => {
                    number - next
                }
                _ => {
                    put(&mut self.bytes, 0);
                    put(&mut self.bytes, source);
                    number
                }
            };
        }
        (self.next, self.rows) = (Some((source, number + 1)), self.rows + 1);
    }

    fn close(&mut self) {
        if self.rows > 0 {
            put(&mut self.bytes, mem::take(&mut self.rows));
            put(&mut self.bytes, self.gap);
        }
    }
}

impl Builder {
    /// It numbers its segments from 1, so `folder` must be its own.
    pub(super) fn new(folder: &Path, threads: usize) -> Self {
        let (pending, written) = Default::default();
        Self { folder: folder.into(), threads, most_rows: MOST_ROWS, pending, written }
    }

    pub(super) fn most_rows(self, rows: u32) -> Self {
        Self { most_rows: rows.clamp(1, MOST_ROWS), ..self }
    }

    pub(super) fn push(&mut self, game: &Packed) -> Result<(), Error> {
        let Pending { lines, tags, notes, runs } = &mut self.pending;
        lines.facts.push(game.facts);
        lines.bytes.extend_from_slice(game.line());
        lines.ends.push(lines.bytes.len() as u64);
        tags.push(game.tags());
        runs.push(game.provenance);
        put_bytes(&mut notes.block, &game.notes);
        if notes.block.len() >= BLOCK_BYTES {
            notes.close_block(lines.facts.len()).at(&self.folder)?;
        }
        let is_full = lines.facts.len() == self.most_rows as usize
            || lines.bytes.len() >= MOST_LINE_BYTES
            || tags.size() + notes.blocks.len() >= MOST_OTHER_BYTES;
        if is_full { self.write_segment() } else { Ok(()) }
    }

    /// Adds the rows of a segment that are not removed.
    pub(super) fn copy(&mut self, segment: &Segment) -> Result<(), Error> {
        let mut cache = NotesCache::default();
        for (row, provenance) in segment.provenance() {
            let game = Packed::of_row(segment, row, provenance, &mut cache);
            segment.check()?;
            self.push(&game)?;
        }
        segment.check()
    }

    /// Writes the last segment, and then what is derived from them all: tables and indices.
    pub(super) fn finish(mut self) -> Result<Vec<Entry>, Error> {
        if !self.pending.lines.facts.is_empty() {
            self.write_segment()?;
        }
        let Self { folder, threads, mut written, .. } = self;
        let write_table = |entry: &Entry| {
            parquet::write(&Segment::open(&folder, entry)?, &entry.path(&folder, Part::Tags))
        };
        let mut rest = &mut written[..];
        while !rest.is_empty() {
            let group;
            (group, rest) = rest.split_at_mut(group_size(rest));
            let write_tables = || group.iter().map(write_table).collect::<Result<Vec<_>, _>>();
            let (tables, index_bytes) =
                parallel::both(threads, write_tables, || index::write(&folder, group, threads));
            group[0].index_bytes = index_bytes?;
            for (entry, table) in group.iter_mut().zip(tables?) {
                (entry.tags_bytes, entry.tags_checksum) = table;
            }
        }
        Ok(written)
    }

    fn write_segment(&mut self) -> Result<(), Error> {
        let (Pending { lines, tags, mut notes, mut runs }, folder) =
            (mem::take(&mut self.pending), &self.folder);
        let mut entry = Entry {
            number: self.written.len() as u64 + 1,
            seed: random() as u32,
            rows: lines.facts.len() as u32,
            ..Entry::default()
        };
        notes.close_block(lines.facts.len()).at(folder)?;
        runs.close();
        let tags = tags.finish();

        let from_zero = |ends: Vec<u64>| NewSection::of_numbers([0].iter().chain(&ends).copied());
        let (block_ends, block_rows) = notes.ends.into_iter().unzip();
        let mut sections = vec![
            NewSection::of_numbers(lines.facts.iter().map(|facts| facts.0)),
            lines.bytes.into(),
            from_zero(lines.ends),
            notes.blocks.into(),
            from_zero(block_ends),
            from_zero(block_rows),
            runs.bytes.into(),
        ];
        sections.extend(tags);
        entry.games_bytes = file::write(&entry.path(folder, Part::Games), entry.seed, sections)?;
        self.written.push(entry);
        Ok(())
    }
}

#[test]
fn a_group_ends_at_its_limit_of_rows_or_of_bytes() {
    let alike = |rows, games_bytes| vec![Entry { rows, games_bytes, ..Entry::default() }; 40];
    let sizes = [alike(9, 9), alike(MOST_ROWS, 9), alike(9, 1 << 30)].map(|it| group_size(&it));
    assert_eq!(sizes, [40, 16, 3]);
}
