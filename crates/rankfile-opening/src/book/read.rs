use std::cmp::Reverse;
use std::fmt;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rankfile::chess::{Move, Position};

use super::BookError;
use super::entry::Entry;

/// A larger book stays on the disk.
const LARGEST_HELD: u64 = 16 << 20;

/// A Polyglot opening book. Many threads may use one at once.
///
/// ```no_run
/// let book = rankfile_opening::Book::open("masters.bin")?;
/// let start = rankfile::chess::Position::default();
/// for entry in book.moves(&start)? {
///     println!("{} {}", start.san(entry.played()), entry.weight());
/// }
/// # Ok::<(), rankfile_opening::BookError>(())
/// ```
pub struct Book {
    storage: Storage,
    entries: u64,
}

enum Storage {
    Held(Vec<u8>),
    OnDisk(Mutex<File>),
}

/// A legal move that a [`Book`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    played: Move,
    weight: u16,
}

impl BookMove {
    /// The move.
    pub fn played(self) -> Move {
        self.played
    }

    /// How often it is to be chosen, in proportion to the position's other moves.
    pub fn weight(self) -> u16 {
        self.weight
    }
}

impl Book {
    /// Opens a book. One of over 16 MiB is not read until it is asked.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or its length or the order of its entries is not a book's.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > LARGEST_HELD {
            return Self::new(Storage::OnDisk(Mutex::new(file)), length);
        }
        Self::read(file)
    }

    /// Reads a book of up to 16 MiB from a stream.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open), or if the stream is longer.
    pub fn read(input: impl Read) -> Result<Self, BookError> {
        let mut bytes = Vec::new();
        if input.take(LARGEST_HELD + 1).read_to_end(&mut bytes)? as u64 > LARGEST_HELD {
            return Err(std::io::Error::other("a book of over 16 MiB must be a file").into());
        }
        Self::from_bytes(bytes)
    }

    /// A book in memory.
    ///
    /// # Errors
    ///
    /// If the length or the order of the entries is not a book's.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        let length = bytes.len() as u64;
        Self::new(Storage::Held(bytes), length)
    }

    fn new(storage: Storage, length: u64) -> Result<Self, BookError> {
        let entries = length / Entry::BYTES as u64;
        if entries * Entry::BYTES as u64 != length {
            return Err(BookError::damaged(format!("{length} bytes are no multiple of 16")));
        }
        // The format has no signature, so only the order tells a book from other data.
        let stride = if matches!(storage, Storage::Held(_)) { 1 } else { entries / 256 };
        let (book, mut previous) = (Self { storage, entries }, 0);
        for index in (0..entries).step_by(stride as usize) {
            let key = book.entry(index)?.key;
            if key < previous {
                return Err(BookError::damaged(format!("entry {} is out of order", index + 1)));
            }
            previous = key;
        }
        Ok(book)
    }

    #[inline]
    fn entry(&self, index: u64) -> Result<Entry, BookError> {
        match &self.storage {
            Storage::Held(bytes) => Ok(Entry::from_bytes(bytes.as_chunks().0[index as usize])),
            Storage::OnDisk(file) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                let mut bytes = [0; Entry::BYTES];
                file.seek(SeekFrom::Start(index * Entry::BYTES as u64))?;
                file.read_exact(&mut bytes)?;
                Ok(Entry::from_bytes(bytes))
            }
        }
    }

    /// The book's legal moves in a position, the heaviest first. A weight of 0 marks a move as
    /// deleted, so it is left out.
    ///
    /// # Errors
    ///
    /// If the file can no longer be read.
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let key = position.polyglot_key();
        let (mut first, mut end) = (0, self.entries);
        while first < end {
            let middle = first.midpoint(end);
            if self.entry(middle)?.key < key { first = middle + 1 } else { end = middle }
        }
        let (legal, mut moves) = (position.legal_moves(), Vec::new());
        for index in first..self.entries {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            let played = legal.iter().copied().find(|&legal| entry.weight > 0 && entry.is(legal));
            moves.extend(played.map(|played| BookMove { played, weight: entry.weight }));
        }
        moves.sort_by_key(|entry| Reverse(entry.weight));
        Ok(moves)
    }

    /// One of the position's [`moves`](Self::moves), each as likely as its weight says if `random`
    /// is a random number. With 0 it is the heaviest.
    ///
    /// # Errors
    ///
    /// If the file can no longer be read.
    pub fn choose(&self, position: &Position, random: u64) -> Result<Option<Move>, BookError> {
        let moves = self.moves(position)?;
        let total: u64 = moves.iter().map(|entry| u64::from(entry.weight)).sum();
        let (ticket, mut passed) = (random % total.max(1), 0);
        let winner = moves.iter().find(|entry| {
            passed += u64::from(entry.weight);
            passed > ticket
        });
        Ok(winner.map(|entry| entry.played))
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({} entries)", self.entries)
    }
}
