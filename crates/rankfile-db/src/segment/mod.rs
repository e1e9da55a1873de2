//! A segment: up to about a million games that are written once.

mod game;
pub(crate) mod tags;

use std::cell::RefCell;
use std::path::Path;

use rankfile::chess::variant::VariantPosition;
use roaring::RoaringBitmap;

pub(crate) use self::game::NotesCache;
pub use self::game::StoredGame;
use self::tags::Tags;
use crate::Error;
use crate::format::catalog::{Entry, Part};
use crate::format::facts::Facts;
use crate::format::file::{MappedFile, Section};
use crate::format::moves::{Decoder, Start, split_line};
use crate::format::numbers::{take, take_u32};

/// Rows that follow each other, and did so in the file that they came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// A hash of the file's bytes.
    pub(crate) source: u64,
    /// The first one's number in that file.
    pub(crate) first: u64,
    pub(crate) rows: u32,
}

#[derive(Debug)]
pub(crate) struct Segment {
    pub(crate) entry: Entry,
    pub(crate) file: MappedFile,
    pub(crate) tags: Tags,
    pub(crate) removed: RoaringBitmap,
    facts: Section,
    moves: Section,
    move_offsets: Section,
    /// Blocks of zstd, where each starts, and the first row of each.
    notes: [Section; 3],
    runs: Section,
}

impl Segment {
    pub(crate) fn open(folder: &Path, entry: &Entry) -> Result<Self, Error> {
        let (file, sections) = Self::map_games(folder, entry)?;
        let [facts, moves, move_offsets, blocks, block_offsets, block_rows, runs, tags @ ..] =
            sections;
        file.require((facts.count == entry.rows as usize).then_some(()));
        let tags = Tags::new(&file, tags);
        file.check()?;
        Ok(Self {
            entry: entry.clone(),
            removed: Self::read_removed(folder, entry)?,
            notes: [blocks, block_offsets, block_rows],
            file,
            tags,
            facts,
            moves,
            move_offsets,
            runs,
        })
    }

    pub(crate) fn map_games(
        folder: &Path,
        entry: &Entry,
    ) -> Result<(MappedFile, [Section; 12]), Error> {
        MappedFile::open(entry.path(folder, Part::Games), entry.games_bytes, entry.seed)
    }

    pub(crate) fn read_removed(folder: &Path, entry: &Entry) -> Result<RoaringBitmap, Error> {
        if entry.removed == 0 {
            return Ok(RoaringBitmap::new());
        }
        let (path, seed) = (entry.path(folder, Part::Removed), entry.seed ^ entry.removed);
        let (file, [rows]) = MappedFile::open(path, entry.removed_bytes, seed)?;
        let is_right = |rows: &RoaringBitmap| {
            rows.len() == u64::from(entry.removed) && rows.max() < Some(entry.rows)
        };
        let rows = RoaringBitmap::deserialize_from(file.whole(rows)).ok().filter(is_right);
        let rows = file.require(rows).unwrap_or_default();
        file.check().map(|()| rows)
    }

    /// Whether all that was read so far was sound.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.file.check()
    }

    pub(crate) fn len(&self) -> u32 {
        self.entry.rows - self.entry.removed
    }

    /// Takes rows as removed, in memory alone.
    pub(crate) fn remove(&mut self, rows: impl IntoIterator<Item = u32>) {
        self.removed.extend(rows);
        self.entry.removed = self.removed.len() as u32;
    }

    #[inline]
    pub(crate) fn is_live(&self, row: u32) -> bool {
        self.entry.removed == 0 || !self.removed.contains(row)
    }

    pub(crate) fn live_rows(&self) -> impl Iterator<Item = u32> {
        (0..self.entry.rows).filter(|&row| self.is_live(row))
    }

    /// A row's number among those that are not removed, from 1.
    #[inline]
    pub(crate) fn number_of(&self, row: u32) -> u64 {
        u64::from(row) + 1 - if self.entry.removed == 0 { 0 } else { self.removed.rank(row) }
    }

    #[inline]
    pub(crate) fn facts(&self, row: u32) -> Facts {
        Facts(self.file.number(self.facts, row as usize))
    }

    /// The start, if it is not the usual, and the main line.
    #[inline]
    pub(crate) fn line_bytes(&self, row: u32) -> &[u8] {
        self.file.bytes(self.moves, self.file.span(self.move_offsets, row as usize))
    }

    /// The start and the bytes of the moves.
    #[inline]
    pub(crate) fn start(&self, row: u32) -> (Start, &[u8]) {
        self.file
            .require(split_line(self.facts(row), self.line_bytes(row)))
            .unwrap_or((Start::usual(), &[]))
    }

    /// The first position and the moves. A diagram has neither.
    #[inline]
    pub(crate) fn line(&self, row: u32) -> Option<(VariantPosition, Decoder<'_>)> {
        let (Start::Position { position, .. }, moves) = self.start(row) else { return None };
        Some((position, Decoder::new(&position, moves)))
    }

    /// A game, with its comments, glyphs and variations if there is a cache for them.
    #[inline]
    pub(crate) fn game<'a>(
        &'a self,
        row: u32,
        notes: Option<&'a RefCell<NotesCache>>,
    ) -> StoredGame<'a> {
        StoredGame { segment: self, row, facts: self.facts(row), notes, earlier_games: 0 }
    }

    /// Where the rows came from, in their order.
    pub(crate) fn runs(&self) -> Vec<Run> {
        let (mut bytes, mut runs) = (self.file.whole(self.runs), Vec::<Run>::new());
        let mut read = || {
            while !bytes.is_empty() {
                // A number of 0 rows announces another file.
                let (rows, number) = (take_u32(&mut bytes)?, take(&mut bytes)?);
                runs.push(match (rows, runs.last()) {
                    (0, _) => Run { source: number, first: 0, rows },
                    (_, last) => {
                        let Run { source, first, rows: before } = *last?;
                        let first = (first + u64::from(before)).checked_add(number)?;
                        Run { source, first: Some(first).filter(|&it| it < 1 << 60)?, rows }
                    }
                });
            }
            let rows: u64 = runs.iter().map(|run| u64::from(run.rows)).sum();
            (rows == u64::from(self.entry.rows)).then_some(())
        };
        if self.file.require(read()).is_none() {
            runs.clear();
        }
        runs
    }

    /// Each row that is not removed, with its file and its number in that.
    pub(crate) fn provenance(&self) -> impl Iterator<Item = (u32, (u64, u64))> {
        let games = |run: Run| (0..run.rows).map(move |it| (run.source, run.first + u64::from(it)));
        (0..).zip(self.runs().into_iter().flat_map(games)).filter(|&(row, _)| self.is_live(row))
    }
}
