//! Segments that share an index, so that a question is asked once for all of them.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::Error;
use crate::format::catalog::Entry;
use crate::index::Index;
use crate::segment::Segment;

#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) index: Arc<Index>,
    pub(crate) segments: Vec<Arc<Segment>>,
    /// The index's row for the first of each segment.
    pub(crate) first_rows: Vec<u32>,
    /// The segments that are asked. The others may still hold the witness of a common position.
    pub(crate) asked: Range<usize>,
    /// The place in the database of the first that is asked.
    pub(crate) first_member: usize,
}

impl Group {
    pub(crate) fn open(
        folder: &Path,
        entries: &[Entry],
        asked: Range<usize>,
    ) -> Result<Self, Error> {
        let segments = entries.iter().map(|entry| Segment::open(folder, entry).map(Arc::new));
        let first_row = |next: &mut u32, it: &Entry| Some(std::mem::replace(next, *next + it.rows));
        Ok(Self {
            segments: segments.collect::<Result<_, _>>()?,
            index: Index::open(folder, entries)?.into(),
            first_rows: entries.iter().scan(0, first_row).collect(),
            asked,
            first_member: 0,
        })
    }

    /// The places in the database of the segments that are asked.
    pub(crate) fn members(&self) -> Range<usize> {
        self.first_member..self.first_member + self.asked.len()
    }

    /// The place in the group of the segment that has one of the index's rows, and its row there.
    #[inline]
    pub(crate) fn locate(&self, row: u32) -> (usize, u32) {
        let place = self.first_rows.partition_point(|&first| first <= row) - 1;
        (place, row - self.first_rows[place])
    }

    /// The same with its place in the database, if that segment is asked.
    #[inline]
    pub(crate) fn locate_member(&self, row: u32) -> Option<(usize, u32)> {
        let (place, row) = self.locate(row);
        self.asked.contains(&place).then(|| (self.first_member + place - self.asked.start, row))
    }

    /// Whether the totals in the index are those of the games that are asked.
    pub(crate) fn is_whole(&self) -> bool {
        self.asked.len() == self.segments.len()
            && self.segments.iter().all(|segment| segment.entry.removed == 0)
    }

    /// Whether all that was read so far was sound.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.segments.iter().try_for_each(|it| it.check()).and_then(|()| self.index.file.check())
    }
}
