//! The games of a database as they are stored, with no text in between.

use std::cell::RefCell;
use std::ops::ControlFlow;

use rankfile_pgn::Filter;
use rankfile_pgn::pipeline::{Event, FileError, Origin, Source};

use super::Sieve;
use crate::{Database, Error, StoredGame};

/// A [`Source`] of the games of a database that may pass a filter: see [`Database::games`].
#[derive(Debug)]
#[must_use]
pub struct Games {
    sieve: Sieve,
    has_annotations: bool,
}

/// Some games of a database that follow each other.
#[derive(Debug)]
pub struct StoredBatch {
    database: Database,
    member: usize,
    rows: Vec<u32>,
    has_annotations: bool,
}

impl Database {
    /// The games that the index does not rule out for `filter`. A pipeline with that filter then
    /// finds those that pass it.
    ///
    /// ```no_run
    /// use std::ops::ControlFlow;
    /// use rankfile_pgn::pipeline::{FileError, Pipeline};
    /// use rankfile_pgn::{Filter, Record};
    ///
    /// let database = rankfile_db::Database::open("masters.rfdb")?;
    /// let pipeline = Pipeline::new(Filter::new().material("KRPvKR")?);
    /// pipeline.map(
    ///     database.games(pipeline.filter()),
    ///     |game, _| Ok(game.main_line_or_diagram()?.moves().len()),
    ///     |lengths| {
    ///         println!("{lengths:?}");
    ///         Ok::<_, FileError>(ControlFlow::Continue(()))
    ///     },
    /// )?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn games(&self, filter: &Filter) -> Games {
        Games { sieve: Sieve::new(self, filter), has_annotations: true }
    }

    /// How many games pass a filter.
    ///
    /// # Errors
    ///
    /// If what must be read is damaged.
    pub fn count(&self, filter: &Filter) -> Result<u64, Error> {
        let (sieve, mut games) = (Sieve::new(self, filter), 0);
        if sieve.passes_all() {
            return Ok(self.len());
        }
        sieve.for_each_passing(|_, rows| {
            games += rows.len() as u64;
            ControlFlow::Continue(())
        })?;
        Ok(games)
    }
}

impl Games {
    /// Replays leave out comments, glyphs and variations, unless the filter looks into those. It
    /// spares their unpacking.
    pub fn main_lines_only(self) -> Self {
        Self { has_annotations: self.sieve.reads_variations(), ..self }
    }
}

impl Source for Games {
    type Batch = StoredBatch;
    type Game<'a> = StoredGame<'a>;

    #[inline]
    fn for_each_game(batch: &StoredBatch, mut visit: impl FnMut(&StoredGame<'_>)) {
        let (member, notes) = (&batch.database.members[batch.member], RefCell::default());
        for &row in &batch.rows {
            let game = member.segment.game(row, Some(&notes).filter(|_| batch.has_annotations));
            visit(&StoredGame { earlier_games: member.earlier_games, ..game });
        }
    }

    fn for_each_batch<T: Send, E: From<FileError> + Send>(
        self,
        work: impl Fn(&Origin, &StoredBatch, &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(Event<T>) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<(), E> {
        let Self { sieve, has_annotations } = self;
        let work = |member: usize, rows: &[u32], send: &mut dyn FnMut(T)| {
            let rows = rows.iter().copied().filter(|&row| sieve.may_pass(member, row)).collect();
            let database = sieve.database.clone();
            let origin = Origin::new(database.members[member].folder.display().to_string(), 0);
            work(&origin, &StoredBatch { database, member, rows, has_annotations }, send);
        };
        let flow = sieve.for_each_batch(work, |made| until_end(consume(Event::Made(made))));
        flow.map_err(FileError::from)?.break_value().unwrap_or(Ok(()))
    }
}

/// Breaks with how the whole work ends, once a consumer has stopped or failed.
pub(super) fn until_end<E>(answer: Result<ControlFlow<()>, E>) -> ControlFlow<Result<(), E>> {
    match answer {
        Ok(ControlFlow::Continue(())) => ControlFlow::Continue(()),
        end => ControlFlow::Break(end.map(drop)),
    }
}
