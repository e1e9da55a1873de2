use std::error::Error;
use std::fmt;
use std::io::{self, Read, Seek};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Text, unpack};
use crate::{Batch, Game, ReadOptions, Reader};

/// Files that are read one after the other, with their games numbered through all of them.
#[derive(Debug)]
pub struct Collection {
    options: ReadOptions,
    threads: usize,
    games: AtomicU64,
}

/// The file, or the member of an archive, that some games are from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    name: String,
    earlier_games: u64,
}

/// Why [`Collection::read`] did not get to the end of a file.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError<E> {
    /// Compressed data is truncated or wrong. The file's games before that were delivered.
    #[non_exhaustive]
    Damaged {
        /// How many they were.
        games: u64,
        /// What the decoder found.
        cause: io::Error,
    },
    /// The system could not read the file.
    Unreadable(io::Error),
    /// The caller's function returned this.
    Caller(E),
}

impl<E> From<io::Error> for ReadError<E> {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl<E: fmt::Display> fmt::Display for ReadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged { games, cause } => write!(f, "after game {games}, {cause}"),
            Self::Unreadable(error) => error.fmt(f),
            Self::Caller(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> Error for ReadError<E> {}

impl Origin {
    /// A file that comes after `earlier_games` games of other files.
    pub fn new(name: impl Into<String>, earlier_games: u64) -> Self {
        Self { name: name.into(), earlier_games }
    }

    /// The file's name; for a member of an archive, `archive.zip:member.pgn`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of one of its games, counted from 1 through all files.
    pub fn number_of(&self, game: &Game<'_>) -> u64 {
        self.earlier_games + game.number()
    }
}

impl Collection {
    /// A collection that is read with these options on up to `threads` threads.
    pub fn new(options: ReadOptions, threads: usize) -> Self {
        Self { options, threads, games: AtomicU64::new(0) }
    }

    /// Works through the next file, which may be compressed, as [`Reader::for_each_batch`] does.
    pub fn read<T: Send, E: Send>(
        &mut self,
        name: &str,
        input: impl Read + Seek + Send,
        work: impl Fn(&Origin, &Batch, &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), ReadError<E>> {
        let games = || self.games.load(Ordering::Relaxed);
        let games_before = games();
        let read = |member: Option<&str>, text: Text<'_>| {
            let name = member.map_or_else(|| name.into(), |member| format!("{name}:{member}"));
            let origin = Origin::new(name, games());
            Reader::with_options(text, self.options).for_each_batch(
                self.threads,
                |batch, send| {
                    self.games.fetch_add(batch.games().len() as u64, Ordering::Relaxed);
                    work(&origin, batch, send);
                },
                |made| consume(made).map_err(ReadError::Caller),
            )
        };
        unpack(input, read).map_err(|stop| match stop {
            ReadError::Unreadable(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                ReadError::Damaged { games: games() - games_before, cause }
            }
            other => other,
        })
    }
}
