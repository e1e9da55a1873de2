use std::fmt;
use std::io::{self, Read};

use super::parallel;
use super::source::Source;
use crate::ReadOptions;
use crate::game::{Batch, Game, Progress};

/// Finds the games in a stream of PGN, in constant memory. It does its own buffering.
///
/// The text may be UTF-8, Latin-1 or Windows-1252, which is decided game by game, or UTF-16.
pub struct Reader<R> {
    source: Source<R>,
    batch: Batch,
    next_in_batch: usize,
    progress: Progress,
}

impl<R: Read> Reader<R> {
    /// A reader with the default options.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::new())
    }

    /// A reader with these options.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self {
            source: Source::new(input, options),
            batch: Batch::new(options),
            next_in_batch: 0,
            progress: Progress::default(),
        }
    }

    /// The next game, sound or faulty, or `None` at the end.
    ///
    /// # Errors
    ///
    /// Only ever that of the input, which comes after the games before it.
    #[inline]
    pub fn next_game(&mut self) -> io::Result<Option<Game<'_>>> {
        while self.next_in_batch == self.batch.frames.games.len() {
            if !self.next_batch()? {
                return Ok(None);
            }
        }
        self.next_in_batch += 1;
        Ok(Some(Game::new(&self.batch, self.next_in_batch - 1)))
    }

    fn next_batch(&mut self) -> io::Result<bool> {
        self.next_in_batch = 0;
        let has_more = self.source.next(&mut self.batch)?;
        if has_more {
            self.batch.frame();
            self.batch.number(&mut self.progress);
        }
        Ok(has_more)
    }

    /// Works through the rest of the input on up to `threads` threads, and keeps its order.
    ///
    /// `work` is called for each batch on any thread, and sends what it makes to the function
    /// that it is given. `consume` gets those values one at a time, in the order of the input.
    /// Sending waits if too much is waiting for its turn, so memory stays bounded.
    ///
    /// # Errors
    ///
    /// That of the input, or one from `consume`, which stops the work.
    ///
    /// ```
    /// let pgn = "1. e4 e5 * 1. d4 * 1. c4 c5 2. g3 *";
    /// let mut lengths = Vec::new();
    /// rankfile_pgn::Reader::new(pgn.as_bytes()).for_each_batch(
    ///     4,
    ///     |batch, send| {
    ///         let lines = batch.games().filter_map(|game| game.main_line().ok());
    ///         send(lines.map(|line| line.moves().len()).collect::<Vec<_>>());
    ///     },
    ///     |some| {
    ///         lengths.extend(some);
    ///         std::io::Result::Ok(())
    ///     },
    /// )?;
    /// assert_eq!(lengths, [2, 1, 3]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn for_each_batch<T: Send, E: From<io::Error> + Send>(
        mut self,
        threads: usize,
        work: impl Fn(&Batch, &mut dyn FnMut(T)) + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        R: Send,
    {
        self.batch.frames.games.drain(..self.next_in_batch);
        self.batch.before.games += self.next_in_batch as u64;
        parallel::run(self.source, self.batch, self.progress, threads, work, consume)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.batch.options).finish_non_exhaustive()
    }
}
