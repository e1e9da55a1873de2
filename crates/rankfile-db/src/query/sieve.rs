//! Rules games out cheaply, so that the filter itself is asked about few.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use rankfile_pgn::{Filter, Needs};

use crate::database::Member;
use crate::format::fewest::Fewest;
use crate::index::Index;
use crate::segment::{NotesCache, Segment};
use crate::{Database, Error, parallel};

/// Few enough that their text is small, and enough that a task is worth handing over.
const ROWS_IN_TASK: usize = 1024;

/// Answers that are worked out when they are first needed, on any thread.
#[derive(Debug, Default)]
pub(crate) struct Memo(OnceLock<Box<[AtomicU8]>>);

impl Memo {
    #[inline]
    pub(crate) fn get(&self, count: usize, index: usize, ask: impl FnOnce() -> bool) -> bool {
        let answers = self.0.get_or_init(|| (0..count).map(|_| AtomicU8::new(0)).collect());
        let Some(stored) = answers.get(index) else { return ask() };
        if stored.load(Ordering::Relaxed) == 0 {
            stored.store(1 + u8::from(ask()), Ordering::Relaxed);
        }
        stored.load(Ordering::Relaxed) == 2
    }
}

#[derive(Debug)]
pub(crate) struct Sieve {
    pub(crate) database: Database,
    filter: Filter,
    needs: Needs,
    /// A game must be allowed by one of these, if there are any.
    material: Vec<[Vec<bool>; 2]>,
    /// For each segment, which values of tags are a name that is sought.
    names: Vec<Memo>,
    /// For each segment, which rows pass.
    verdicts: Vec<Memo>,
}

impl Sieve {
    pub(crate) fn new(database: &Database, filter: &Filter) -> Self {
        let (needs, memos) =
            (filter.needs(), || database.members.iter().map(|_| Memo::default()).collect());
        let material = needs.material.iter().map(|&most| Fewest::allowed_by(most)).collect();
        let (database, filter) = (database.clone(), filter.clone());
        Self { database, filter, needs, material, names: memos(), verdicts: memos() }
    }

    pub(crate) fn passes_all(&self) -> bool {
        self.needs.is_nothing
    }

    pub(crate) fn reads_variations(&self) -> bool {
        self.needs.reads_variations
    }

    #[inline]
    fn segment(&self, member: usize) -> &Segment {
        &self.database.members[member].segment
    }

    /// For each row of an index, whether it may show a position that is sought; or `None` if any may.
    fn look_up(&self, index: &Index) -> Option<Vec<bool>> {
        let (positions, rows) = (&self.needs.positions, index.rows as usize);
        // A look-up and its false candidates cost as much as a few games of a scan do.
        if positions.is_empty() || positions.len() > 4.max(rows / 16) {
            return None;
        }
        let mut is_found = vec![false; rows];
        index.diagrams().for_each(|row| is_found[row as usize] = true);
        for (placement, turn) in positions {
            let filed = index.look_up(placement, *turn);
            let visits = filed.common.iter().flat_map(|common| common.visits().map(|(row, _)| row));
            visits.chain(index.postings(filed.key)).for_each(|row| is_found[row as usize] = true);
        }
        Some(is_found)
    }

    /// Each segment's place, and its rows that the index does not rule out, in order.
    fn candidates(&self) -> impl Iterator<Item = (usize, Vec<u32>)> {
        self.database.groups.iter().flat_map(move |group| {
            let is_found = self.look_up(&group.index);
            group.members().map(move |member| {
                let Member { segment, first_row, .. } = &self.database.members[member];
                let Some(is_found) = &is_found else {
                    return (member, segment.live_rows().collect());
                };
                let rows = (0..segment.entry.rows).zip(&is_found[*first_row as usize..]);
                let rows = rows.filter(|&(row, &is_found)| is_found && segment.is_live(row));
                (member, rows.map(|(row, _)| row).collect())
            })
        })
    }

    /// False if a row is sure to fail.
    #[inline]
    pub(crate) fn may_pass(&self, member: usize, row: u32) -> bool {
        let Member { index, segment, first_row, .. } = &self.database.members[member];
        let Segment { tags, file, .. } = &**segment;
        let has_material = || {
            let code = index.fewest(first_row + row) as usize;
            let halves = [code, code >> Fewest::HALF].map(|half| half % (1 << Fewest::HALF));
            self.material.iter().any(|[black, white]| black[halves[0]] && white[halves[1]])
        };
        let is_sought = |value: usize| {
            let ask = || self.filter.seeks_name(tags.text(file, value));
            self.names[member].get(tags.value_count(), value, ask)
        };
        (self.material.is_empty() || has_material())
            && (!self.needs.has_player
                || tags.find(file, row, ["White", "Black"]).into_iter().flatten().any(is_sought))
    }

    #[inline]
    pub(crate) fn passes(&self, member: usize, row: u32, notes: &RefCell<NotesCache>) -> bool {
        let notes = Some(notes).filter(|_| self.reads_variations());
        self.passes_all()
            || (self.may_pass(member, row)
                && self.filter.accepts(&self.segment(member).game(row, notes)) == Ok(true))
    }

    /// The same, for rows that are asked about again and again.
    #[inline]
    pub(crate) fn passes_again(
        &self,
        member: usize,
        row: u32,
        notes: &RefCell<NotesCache>,
    ) -> bool {
        let rows = self.segment(member).entry.rows as usize;
        self.passes_all()
            || self.verdicts[member].get(rows, row as usize, || self.passes(member, row, notes))
    }

    /// Calls `work` with a segment's place and some of its candidates, on any thread, and gives all
    /// that it sends to `consume`, in order. Nothing that was made of damaged bytes gets there.
    pub(crate) fn for_each_batch<T: Send, B>(
        &self,
        work: impl Fn(usize, &[u32], &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        for (member, rows) in self.candidates() {
            let segment = &self.database.members[member];
            let tasks: Vec<_> = rows.chunks(ROWS_IN_TASK).collect();
            let flow = parallel::in_order(
                tasks.len(),
                self.database.threads,
                |task, send| work(member, tasks[task], send),
                |made| match segment.check() {
                    Ok(()) => consume(made).map_break(Ok),
                    Err(damage) => ControlFlow::Break(Err(damage)),
                },
            );
            if let ControlFlow::Break(end) = flow {
                return end.map(ControlFlow::Break);
            }
            segment.check()?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Gives `visit` each segment's place with some of its rows that pass, in order, until it breaks.
    pub(crate) fn for_each_passing(
        &self,
        mut visit: impl FnMut(usize, Vec<u32>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let work = |member, rows: &[u32], send: &mut dyn FnMut(_)| {
            let notes = RefCell::default();
            send((
                member,
                rows.iter().copied().filter(|&row| self.passes(member, row, &notes)).collect(),
            ));
        };
        self.for_each_batch(work, |(member, rows)| visit(member, rows)).map(drop)
    }
}
