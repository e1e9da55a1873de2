//! The game files of the WTHOR database, which end in `.wtb`: a [`Header`], then a [`Record`]
//! for each game.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::{Move, Reversi};
use crate::grid::BoardPosition;
use crate::stones::{PlaceError, PlaceErrorKind};

/// The start of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    games: u32,
    year: u16,
    size: usize,
}

impl Header {
    /// The length in bytes.
    pub const LEN: usize = 16;

    /// The header that these bytes are, if they are that of a file of games.
    pub fn parse(bytes: &[u8; Self::LEN]) -> Option<Self> {
        let [century, _, month, day, a, b, c, d, 0, 0, low, high, size @ (0 | 8 | 10), 0, _, _] =
            *bytes
        else {
            return None;
        };
        let is_dated = (19..=21).contains(&century) && month <= 12 && day <= 31;
        is_dated.then(|| Self {
            games: u32::from_le_bytes([a, b, c, d]),
            year: u16::from_le_bytes([low, high]),
            size: size.max(8).into(),
        })
    }

    /// How many games the file says that it has.
    pub fn games(self) -> u32 {
        self.games
    }

    /// The year of the games.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The length of each record in bytes.
    pub fn record_len(self) -> usize {
        MOVES + self.size * self.size - 4
    }

    /// The game in these bytes, or `None` if there are not [`record_len`](Self::record_len) of them.
    pub fn record(self, bytes: &[u8]) -> Option<Record<'_>> {
        (bytes.len() == self.record_len()).then_some(Record { bytes, size: self.size })
    }
}

/// The names in a whole `WTHOR.JOU` or `WTHOR.TRN`, in the order of their numbers. It is `None`
/// for any other bytes.
pub fn names(file: &[u8]) -> Option<Vec<String>> {
    let (&[19..=21, _, _, _, 0, 0, 0, 0, low, high, ..], rest) =
        file.split_first_chunk::<{ Header::LEN }>()?
    else {
        return None;
    };
    // A player has 20 bytes and a tournament 26. Both are Latin-1.
    let count = usize::from(u16::from_le_bytes([low, high]));
    let length = [20, 26].into_iter().find(|length| length * count == rest.len())?;
    let name = |bytes: &[u8]| {
        bytes.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
    };
    Some(rest.chunks(length).map(name).collect())
}

/// Where a record's moves start.
const MOVES: usize = 8;

/// One game of a file.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl Record<'_> {
    /// The byte that holds Black's score.
    pub(super) const SCORE: usize = 6;

    /// The tournament's number in `WTHOR.TRN`.
    pub fn tournament(self) -> u16 {
        self.number_at(0)
    }

    /// Black's number in `WTHOR.JOU`.
    pub fn black(self) -> u16 {
        self.number_at(2)
    }

    /// White's number in `WTHOR.JOU`.
    pub fn white(self) -> u16 {
        self.number_at(4)
    }

    fn number_at(self, at: usize) -> u16 {
        u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]])
    }

    /// The score that is recorded for Black.
    pub fn black_score(self) -> usize {
        self.bytes[Self::SCORE].into()
    }

    /// Plays the game, and returns its last position and its moves with the passes among them.
    ///
    /// # Errors
    /// At the first illegal move.
    pub fn replay(self) -> Result<(Reversi, Vec<Move>), RecordError> {
        let (mut game, mut moves) = (Reversi::new(self.size).unwrap_or_default(), Vec::new());
        // A cell is ten times its row and then its column, from 1; on 10x10 it is twelve times.
        let base = self.size as i32 + 2;
        let end = self.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        for (at, &byte) in self.bytes.iter().enumerate().take(end).skip(MOVES) {
            let chosen = Move::Place(BoardPosition::new(
                i32::from(byte) / base - 1,
                i32::from(byte) % base - 1,
            ));
            if game.play(Move::Pass).is_ok() {
                moves.push(Move::Pass);
            }
            game.play(chosen).map_err(|cause| RecordError { cause, at })?;
            moves.push(chosen);
        }
        Ok((game, moves))
    }
}

/// A record with an illegal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    cause: PlaceError,
    at: usize,
}

impl RecordError {
    /// Why the move is illegal.
    pub fn kind(&self) -> PlaceErrorKind {
        self.cause.kind()
    }

    /// The byte of the record that is at fault.
    pub fn span(&self) -> Range<usize> {
        self.at..self.at + 1
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}: {}", self.at - MOVES + 1, self.cause)
    }
}

impl core::error::Error for RecordError {}
