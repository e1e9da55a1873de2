use std::error::Error;
use std::fmt;
use std::io::{self, Read, Seek};
use std::sync::atomic::{AtomicU64, Ordering};

use super::Text;
use super::unpack::unpack_and_verify;
use crate::pipeline::Origin;
use crate::{Batch, ReadOptions, Reader};

/// Files that are read one after the other, with their games numbered through all of them.
#[derive(Debug)]
pub struct Collection {
    options: ReadOptions,
    threads: usize,
    games: AtomicU64,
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
        /// How many of the games, from the first, a checksum vouches for. The rest may be wrong.
        verified_games: u64,
    },
    /// The system could not read the file.
    Unreadable(io::Error),
    /// The caller's function returned this.
    Caller(E),
}

/// The kind of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// Compressed data is truncated or wrong.
    Damaged,
    /// The system could not read the file.
    Unreadable,
    /// The caller's function failed.
    Caller,
}

impl<E> ReadError<E> {
    /// Its kind.
    pub fn kind(&self) -> ReadErrorKind {
        match self {
            Self::Damaged { .. } => ReadErrorKind::Damaged,
            Self::Unreadable(_) => ReadErrorKind::Unreadable,
            Self::Caller(_) => ReadErrorKind::Caller,
        }
    }
}

impl<E> From<io::Error> for ReadError<E> {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl<E: fmt::Display> fmt::Display for ReadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged { games, cause, .. } => write!(f, "after game {games}, {cause}"),
            Self::Unreadable(error) => error.fmt(f),
            Self::Caller(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> Error for ReadError<E> {}

impl Collection {
    /// A collection that is read with these options on up to `threads` threads. With more than one,
    /// up to as many others decompress the frames of a zstd file side by side.
    pub fn new(options: ReadOptions, threads: usize) -> Self {
        Self { options, threads, games: AtomicU64::new(0) }
    }

    /// Works through the next file, which may be compressed, as [`Reader::for_each_batch`] does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read to its end, or `consume` fails.
    pub fn read<T: Send, E: Send>(
        &mut self,
        name: &str,
        input: impl Read + Seek + Send,
        work: impl Fn(&Origin, &Batch, &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), ReadError<E>> {
        let games = || self.games.load(Ordering::Relaxed);
        let games_before = games();
        let (verified_bytes, verified_games) = (AtomicU64::new(0), AtomicU64::new(games_before));
        let read = |member: Option<&str>, text: Text<'_>| {
            let name = member.map_or_else(|| name.into(), |member| format!("{name}:{member}"));
            let origin = Origin::new(name, games());
            Reader::with_options(text, self.options).for_each_batch(
                self.threads,
                |batch, send| {
                    self.games.fetch_add(batch.games().len() as u64, Ordering::Relaxed);
                    let bytes = verified_bytes.load(Ordering::Relaxed);
                    if bytes > batch.offset && !batch.is_transcoded {
                        let within = batch
                            .games()
                            .take_while(|game| game.offset() + game.bytes().len() as u64 <= bytes);
                        verified_games.fetch_max(
                            within.last().map_or(0, |game| origin.number_of(&game)),
                            Ordering::Relaxed,
                        );
                    }
                    work(&origin, batch, send);
                },
                |made| consume(made).map_err(ReadError::Caller),
            )?;
            verified_games.store(games(), Ordering::Relaxed);
            Ok(())
        };
        unpack_and_verify(input, self.threads, &verified_bytes, read).map_err(|stop| match stop {
            ReadError::Unreadable(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                let verified_games = verified_games.into_inner() - games_before;
                ReadError::Damaged { games: games() - games_before, cause, verified_games }
            }
            other => other,
        })
    }
}
