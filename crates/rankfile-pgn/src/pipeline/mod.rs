//! Takes games from any [`Source`] through a [`Filter`] to what is made of them, on all cores and
//! in their order, with their faults in their places and a limit on their number.
//!
//! ```
//! use std::ops::ControlFlow;
//! use rankfile_pgn::pipeline::{Event, Pipeline};
//! use rankfile_pgn::{Filter, Reader, Record, Tree};
//!
//! let mut reader = Reader::new("1. e4 c5 * 1. d4 * 1. e4 e5 2. Nf3 *".as_bytes());
//! let mut trees = Vec::new();
//! while let Some(game) = reader.next_game()? {
//!     trees.push(game.tree()?);
//! }
//!
//! let mut lengths = Vec::new();
//! Pipeline::new(Filter::new().min_plies(2)).map(
//!     trees,
//!     |tree: &Tree, _origin| Ok(tree.main_line_or_diagram()?.moves().len()),
//!     |event| {
//!         if let Event::Made(chunk) = event {
//!             lengths.extend(chunk.into_output());
//!         }
//!         Ok::<_, Box<dyn std::error::Error + Send + Sync>>(ControlFlow::Continue(()))
//!     },
//! )?;
//! assert_eq!(lengths, [2, 3]);
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

mod chunk;
mod conditions;
mod fault;
mod source;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

pub use self::chunk::{Buffer, Chunk, Sink};
pub use self::conditions::{Arity, Condition};
pub use self::fault::{Fault, FaultKind};
pub use self::source::{Damage, Event, FileError, Origin, Source};
use crate::{Diagnostic, Filter};

/// Which games are wanted, and how many.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Pipeline {
    filter: Filter,
    limit: Option<u64>,
    keeps_rejects: bool,
}

/// What a run of a [`Pipeline`] has handed over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The games that passed and were taken.
    pub games: u64,
    /// Their warnings.
    pub warnings: u64,
    /// The faulty games that were left out.
    pub left_out: u64,
    /// The errors that were cut out of salvaged games.
    pub salvaged: u64,
    /// The archives that broke off.
    pub damaged: u64,
}

impl Pipeline {
    /// A pipeline for all games that pass `filter`.
    pub fn new(filter: Filter) -> Self {
        Self { filter, ..Self::default() }
    }

    /// Stops after so many games have been taken.
    pub fn limit(self, games: u64) -> Self {
        Self { limit: Some(games), ..self }
    }

    /// Whether each [`Fault`] comes with the bytes of its game.
    pub fn keep_rejects(self, keeps_rejects: bool) -> Self {
        Self { keeps_rejects, ..self }
    }

    /// Its [limit](Self::limit), if it has one.
    #[doc(hidden)]
    pub fn most_games(&self) -> Option<u64> {
        self.limit
    }

    /// The filter.
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Makes one value of each game that passes: see [`run`](Self::run).
    ///
    /// # Errors
    ///
    /// As that has.
    pub fn map<S: Source, T: Send, E: From<FileError> + Send>(
        &self,
        source: S,
        map: impl Fn(&S::Game<'_>, &Origin) -> Result<T, Diagnostic> + Sync,
        consume: impl FnMut(Event<Chunk<Vec<T>>>) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<Totals, E> {
        let encode = |game: &S::Game<'_>, origin: &Origin, sink: &mut Sink<'_, Vec<T>>| {
            sink.push(map(game, origin)?);
            Ok(0)
        };
        self.run(source, Vec::new, encode, consume)
    }

    /// Calls `encode` for each game that passes, on any thread. It adds what it makes of the game
    /// to a buffer and returns the number of its warnings; or it adds nothing and returns the
    /// game's fault. `consume` gets what the buffers held, in order, until it breaks.
    ///
    /// # Errors
    ///
    /// If the source cannot be read, or `consume` fails. A faulty game is no error.
    pub fn run<S: Source, B: Buffer, E: From<FileError> + Send>(
        &self,
        source: S,
        new_buffer: impl Fn() -> B + Sync,
        encode: impl Fn(&S::Game<'_>, &Origin, &mut Sink<'_, B>) -> Result<usize, Fault> + Sync,
        mut consume: impl FnMut(Event<Chunk<B::Output>>) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<Totals, E> {
        // A buffer that has served one batch has room for the next.
        let buffers = Mutex::new(Vec::new());
        let idle = || buffers.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut totals, mut doubted_files) = (Totals::default(), HashSet::new());
        source.for_each_batch(
            |origin, batch, send| {
                let used = idle().pop();
                let mut sink =
                    Sink::new(used.unwrap_or_else(&new_buffer), self.keeps_rejects, send);
                sink.continue_reject(S::overflow(batch));
                S::for_each_game(batch, |game| {
                    let is_wanted = self.filter.accepts(game).map_err(Fault::from);
                    let encode = |is_wanted: bool| {
                        is_wanted.then(|| encode(game, origin, &mut sink)).transpose()
                    };
                    let warnings = is_wanted.and_then(encode);
                    sink.end_game(game, origin, warnings);
                });
                let buffer = sink.finish();
                idle().push(buffer);
            },
            |event| {
                let Event::Made(mut chunk) = event else {
                    totals.damaged += 1;
                    return consume(event);
                };
                let is_last = self
                    .limit
                    .is_some_and(|limit| chunk.cut_after(limit - totals.games, B::truncate));
                chunk.retain_faults(|fault| {
                    fault.kind() != FaultKind::Doubt
                        || doubted_files.insert(fault.file().to_owned())
                });
                chunk.add_to(&mut totals);
                let flow = consume(Event::Made(chunk))?;
                Ok(if is_last { ControlFlow::Break(()) } else { flow })
            },
        )?;
        Ok(totals)
    }
}
