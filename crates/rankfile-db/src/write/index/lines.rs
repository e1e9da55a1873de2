//! Goes through the main lines of a group of segments.

use std::io;
use std::path::Path;

use rankfile::chess::variant::VariantPosition;

use crate::error::At;
use crate::format::catalog::Entry;
use crate::format::facts::Facts;
use crate::format::moves::Decoder;
use crate::segment::Segment;
use crate::{Error, parallel};

const ROWS_IN_TASK: u32 = 4096;

pub(super) struct Lines<'a> {
    pub(super) folder: &'a Path,
    pub(super) group: &'a [Entry],
    pub(super) threads: usize,
}

impl Lines<'_> {
    pub(super) fn rows(&self) -> u32 {
        self.group.iter().map(|entry| entry.rows).sum()
    }

    /// Calls `work` for each few thousand lines on any thread, and gives what it has made of them
    /// to `consume`, in order.
    pub(super) fn for_each<T: Send>(
        &self,
        work: impl Fn(&mut dyn Iterator<Item = Line<'_>>) -> T + Sync,
        mut consume: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut first_row = 0;
        for entry in self.group {
            // Only one is mapped at a time, as what has been read of it counts as memory.
            let segment = &Segment::open(self.folder, entry)?;
            let task = |task: usize| {
                let start = task as u32 * ROWS_IN_TASK;
                let line = |own_row| Line { segment, own_row, row: first_row + own_row };
                Ok(work(&mut (start..entry.rows.min(start + ROWS_IN_TASK)).map(line)))
            };
            let tasks = entry.rows.div_ceil(ROWS_IN_TASK) as usize;
            parallel::try_for_each(tasks, self.threads, task, &mut consume).at(self.folder)?;
            segment.check()?;
            first_row += entry.rows;
        }
        Ok(())
    }
}

pub(super) struct Line<'a> {
    segment: &'a Segment,
    own_row: u32,
    /// Its row in the group.
    pub(super) row: u32,
}

impl Line<'_> {
    pub(super) fn facts(&self) -> Facts {
        self.segment.facts(self.own_row)
    }

    /// The first position and the moves. A diagram has neither.
    #[inline]
    pub(super) fn start(&self) -> Option<(VariantPosition, Decoder<'_>)> {
        self.segment.line(self.own_row)
    }
}
