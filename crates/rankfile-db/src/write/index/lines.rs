//! Replays the main lines of a group of segments, and tells where their structures change.

use std::io;
use std::path::Path;

use rankfile::chess::variant::VariantPosition;

use crate::error::At;
use crate::format::catalog::Entry;
use crate::format::facts::Facts;
use crate::format::keys::{self, Counts};
use crate::format::moves::{Decoder, play};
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

    /// Calls `work` for each wanted row on any thread, and gives what it has made of each few
    /// thousand to `consume`, in order.
    pub(super) fn for_each<T: Default + Send>(
        &self,
        is_wanted: impl Fn(u32) -> bool + Sync,
        work: impl Fn(Line<'_>, &mut T) + Sync,
        mut consume: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut first_row = 0;
        for entry in self.group {
            // Only one is mapped at a time, as what has been read of it counts as memory.
            let segment = &Segment::open(self.folder, entry)?;
            let task = |task: usize| {
                let (start, mut made) = (task as u32 * ROWS_IN_TASK, T::default());
                for own_row in start..entry.rows.min(start + ROWS_IN_TASK) {
                    if is_wanted(first_row + own_row) {
                        work(Line { segment, own_row, row: first_row + own_row }, &mut made);
                    }
                }
                Ok(made)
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

/// A position of a main line.
pub(super) struct Stop<'a> {
    pub(super) position: &'a VariantPosition,
    pub(super) ply: u32,
    pub(super) structure: u32,
    /// False if the position before had the same structure.
    pub(super) is_new_structure: bool,
    pub(super) counts: Counts,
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

    /// Returns false for a diagram.
    #[inline(always)]
    pub(super) fn walk(&self, mut visit: impl FnMut(Stop<'_>)) -> bool {
        let Some((mut position, mut moves)) = self.start() else { return false };
        let mut counts = Counts::of(position.placement());
        let (mut structure, mut is_new_structure) = (0, true);
        for ply in 0.. {
            if is_new_structure {
                structure = keys::structure_with(position.placement(), counts);
            }
            visit(Stop { position: &position, ply, structure, is_new_structure, counts });
            let Some(played) = moves.next() else { break };
            play(&mut position, played);
            is_new_structure = keys::may_change_structure(played, &position);
            if is_new_structure && !keys::is_pawn_push(played) {
                counts = Counts::of(position.placement());
            }
        }
        true
    }
}
