//! Where games come from.

use std::error::Error;
use std::ops::ControlFlow;
use std::{fmt, io};

use crate::{Game, Record};

/// Games in batches, which threads can work on side by side. [`input::Files`] reads them from PGN.
///
/// [`input::Files`]: crate::input::Files
pub trait Source {
    /// Some games that follow each other.
    type Batch: ?Sized;
    /// One of them.
    type Game<'a>: Record;

    /// Calls `visit` with each game of a batch, in order.
    fn for_each_game(batch: &Self::Batch, visit: impl FnMut(&Self::Game<'_>));

    /// More bytes of the last game of an earlier batch, which was too large to hold.
    fn overflow(_batch: &Self::Batch) -> &[u8] {
        &[]
    }

    /// Calls `work` for each batch, on any thread, and gives all that it sends to `consume`, in
    /// order, until that breaks.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or `consume` fails.
    fn for_each_batch<T: Send, E: From<FileError> + Send>(
        self,
        work: impl Fn(&Origin, &Self::Batch, &mut dyn FnMut(T)) + Sync,
        consume: impl FnMut(Event<T>) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<(), E>;
}

/// Games in memory are one batch.
impl<R: Record> Source for Vec<R> {
    type Batch = [R];
    type Game<'a> = R;

    fn for_each_game(batch: &[R], visit: impl FnMut(&R)) {
        batch.iter().for_each(visit);
    }

    fn for_each_batch<T: Send, E: From<FileError> + Send>(
        self,
        work: impl Fn(&Origin, &[R], &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(Event<T>) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<(), E> {
        let mut flow = Ok(ControlFlow::Continue(()));
        work(&Origin::default(), &self, &mut |made| {
            if let Ok(ControlFlow::Continue(())) = flow {
                flow = consume(Event::Made(made));
            }
        });
        flow.map(drop)
    }
}

/// What a [`Source`] hands over.
#[derive(Debug)]
pub enum Event<T> {
    /// What the work made of a batch.
    Made(T),
    /// An archive broke off after the batches so far. Reading goes on with the next file.
    Damaged(Damage),
}

/// Compressed data that is truncated or wrong. It prints without the file's name.
#[derive(Debug)]
#[non_exhaustive]
pub struct Damage {
    /// The archive.
    pub file: String,
    /// The games that were read from it.
    pub games: u64,
    /// How many of those, from the first, its checksums vouch for.
    pub verified_games: u64,
    /// What the decoder found. Its kind is [`io::ErrorKind::InvalidData`].
    pub cause: io::Error,
    /// Whether it only ends too soon, so that what came before is probably right.
    pub is_truncated: bool,
}

impl Damage {
    /// A sentence that says from which game on what was read may be wrong, if any may be.
    #[doc(hidden)]
    pub fn consequence(&self) -> Option<String> {
        let first = self.verified_games + 1;
        // The game that is cut off gets an error of its own.
        (first + u64::from(self.is_truncated) <= self.games).then(|| match self.is_truncated {
            true => format!("no checksum vouches for its games from game {first} on"),
            false => format!("what was read from game {first} on cannot be trusted"),
        })
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "after game {}, {}", self.games, self.cause)?;
        self.consequence().map_or(Ok(()), |consequence| write!(f, "; {consequence}"))
    }
}

/// A file that the system could not read.
#[derive(Debug)]
pub struct FileError {
    file: String,
    cause: io::Error,
}

impl FileError {
    /// The error of reading this file.
    pub fn new(file: impl Into<String>, cause: io::Error) -> Self {
        Self { file: file.into(), cause }
    }

    /// The kind of its cause.
    pub fn kind(&self) -> io::ErrorKind {
        self.cause.kind()
    }

    /// The file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What the system said.
    pub fn io_error(&self) -> &io::Error {
        &self.cause
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot read {}: {}", self.file, self.cause)
    }
}

impl Error for FileError {}

/// The file, or the member of an archive, that some games are from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    name: String,
    earlier_games: u64,
    /// Those of the games that are read, if they are only some of a collection's.
    numbers: Vec<u64>,
}

impl Origin {
    /// A file that comes after `earlier_games` games of other files.
    pub fn new(name: impl Into<String>, earlier_games: u64) -> Self {
        Self { name: name.into(), earlier_games, numbers: Vec::new() }
    }

    /// The same file after so many more games.
    #[must_use]
    #[doc(hidden)]
    pub fn after(self, games: u64) -> Self {
        Self { earlier_games: self.earlier_games + games, ..self }
    }

    /// The same where the games that are read were chosen from others, and had these numbers there.
    #[must_use]
    #[doc(hidden)]
    pub fn numbers(self, numbers: Vec<u64>) -> Self {
        Self { numbers, ..self }
    }

    /// The file's name; for a member of an archive, `archive.zip:member.pgn`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of one of its games, counted from 1 through all files.
    pub fn number_of(&self, game: &Game<'_>) -> u64 {
        let own = self.numbers.get(game.number() as usize - 1);
        self.earlier_games + own.copied().unwrap_or(game.number())
    }
}
