//! Databases and PGN files as one collection of PGN.

use std::cell::RefCell;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use rankfile_pgn::input::Files;
use rankfile_pgn::pipeline::{Event, FileError, Origin, Source};
use rankfile_pgn::{Batch, Filter, Game, ReadOptions, Reader};

use super::Sieve;
use super::games::until_end;
use crate::segment::Segment;
use crate::{Database, Error};

/// More than any one input has games.
pub(crate) const SPACING: u64 = 1 << 40;
/// So much text is made before it is read.
const TEXT_BYTES: usize = 1 << 20;

/// One part of a collection.
#[derive(Debug)]
pub enum Input<R> {
    /// The name of a PGN file, which may be compressed, and its bytes.
    Pgn(String, io::Result<R>),
    /// A database, or why it could not be opened.
    Database(Result<Database, Error>),
}

/// A [`Source`] of the games of PGN files and databases, numbered through all of them.
///
/// Of a database, only the games that pass the filter are written as PGN, to be read as a file's
/// are. So whatever takes a [`Game`] takes these too.
#[derive(Debug)]
pub struct Inputs<I> {
    inputs: I,
    options: ReadOptions,
    filter: Filter,
    threads: usize,
    /// Whether each input's numbers start at a multiple of [`SPACING`].
    pub(crate) is_spaced: bool,
}

impl<I> Inputs<I> {
    /// `inputs` opens each when its turn has come. `options` are for the PGN files.
    pub fn new(inputs: I, options: ReadOptions, filter: &Filter, threads: usize) -> Self {
        Self { inputs, options, filter: filter.clone(), threads, is_spaced: false }
    }
}

impl<I: IntoIterator<Item = Input<R>>, R: Read + Seek + Send> Source for Inputs<I> {
    type Batch = Batch;
    type Game<'a> = Game<'a>;

    #[inline]
    fn for_each_game(batch: &Batch, mut visit: impl FnMut(&Game<'_>)) {
        batch.games().for_each(|game| visit(&game));
    }

    fn overflow(batch: &Batch) -> &[u8] {
        batch.overflow()
    }

    fn for_each_batch<T: Send, E: From<FileError> + Send>(
        self,
        work: impl Fn(&Origin, &Batch, &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(Event<T>) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<(), E> {
        let mut earlier = 0;
        for input in self.inputs {
            let (games, mut has_ended) = (AtomicU64::new(0), false);
            let mut consume = |event| consume(event).inspect(|flow| has_ended = flow.is_break());
            match input {
                Input::Pgn(name, bytes) => {
                    let work = |origin: &Origin, batch: &Batch, send: &mut dyn FnMut(T)| {
                        games.fetch_add(batch.games().len() as u64, Ordering::Relaxed);
                        work(&origin.clone().after(earlier), batch, send);
                    };
                    Files::new([(name, bytes)], self.options, self.threads)
                        .for_each_batch(work, consume)?;
                }
                Input::Database(database) => {
                    let database = database.map_err(FileError::from)?;
                    games.store(database.len(), Ordering::Relaxed);
                    let sieve = Sieve::new(&database.threads(self.threads), &self.filter);
                    let work = |member, rows: &[u32], send: &mut dyn FnMut(T)| {
                        read_passing(&sieve, member, rows, earlier, &work, send);
                    };
                    let flow =
                        sieve.for_each_batch(work, |made| until_end(consume(Event::Made(made))));
                    flow.map_err(FileError::from)?.break_value().unwrap_or(Ok(()))?;
                }
            }
            if has_ended {
                break;
            }
            earlier += if self.is_spaced { SPACING } else { games.into_inner() };
        }
        Ok(())
    }
}

fn read_passing<T: Send>(
    sieve: &Sieve,
    place: usize,
    rows: &[u32],
    earlier: u64,
    work: &(impl Fn(&Origin, &Batch, &mut dyn FnMut(T)) + Sync),
    send: &mut dyn FnMut(T),
) {
    let (member, notes) = (&sieve.database.members[place], RefCell::default());
    let passing = rows.iter().copied().filter(|&row| sieve.passes(place, row, &notes));
    let origin_of = |rows: &[u32]| {
        let numbers = rows.iter().map(|&row| member.segment.number_of(row)).collect();
        Origin::new(member.folder.display().to_string(), earlier + member.earlier_games)
            .numbers(numbers)
    };
    as_pgn(&member.segment, passing, origin_of, work, send);
}

/// Writes some rows as PGN, and calls `work` with the batches that are read from that.
pub(crate) fn as_pgn<T: Send>(
    segment: &Segment,
    mut rows: impl Iterator<Item = u32>,
    origin_of: impl Fn(&[u32]) -> Origin,
    work: &(impl Fn(&Origin, &Batch, &mut dyn FnMut(T)) + Sync),
    send: &mut dyn FnMut(T),
) {
    // What an import has taken is not refused now.
    let options = ReadOptions::new().max_game_bytes(usize::MAX).max_variation_depth(usize::MAX);
    let notes = RefCell::default();
    loop {
        let (mut text, mut written) = (Vec::new(), Vec::new());
        while text.len() < TEXT_BYTES
            && let Some(row) = rows.next()
        {
            segment.game(row, Some(&notes)).write_pgn(&mut text);
            written.push(row);
        }
        if written.is_empty() {
            return;
        }
        let (origin, games, mut made) = (origin_of(&written), AtomicU64::new(0), Vec::new());
        let read = Reader::with_options(&text[..], options).for_each_batch(
            1,
            |batch, send| {
                games.fetch_add(batch.games().len() as u64, Ordering::Relaxed);
                work(&origin, batch, send);
            },
            |some| {
                made.push(some);
                io::Result::Ok(())
            },
        );
        segment.file.require(read.ok().filter(|()| games.into_inner() == written.len() as u64));
        made.into_iter().for_each(&mut *send);
    }
}
