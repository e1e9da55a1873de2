use rankfile::chess::Position;
use rankfile::chess::variant::VariantPosition;
use rankfile::fairy::FairyHistory;
use rankfile_opening::Book;

use crate::{Error, ErrorKind, GameLine, Result};

/// Where the pairs of games of a [`Match`](super::Match) begin. By default, at the start of chess.
#[must_use]
#[derive(Debug, Default)]
pub struct Openings {
    lines: Vec<GameLine>,
    fairy_lines: Vec<FairyHistory>,
    book: Option<(Book, usize)>,
    seed: u64,
}

impl Openings {
    /// These lines in order, and again from the first if there are more pairs.
    pub fn new(lines: Vec<GameLine>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// The same for a game by a definition, which the engines must know by its name. For one that
    /// is not built into Fairy-Stockfish, set its option `VariantPath`.
    pub fn fairy(fairy_lines: Vec<FairyHistory>) -> Self {
        Self { fairy_lines, ..Self::default() }
    }

    /// The 960 starts of Chess960, in a mixed order.
    pub fn chess960() -> Self {
        // The step shares no factor with 960, so each start comes once.
        let starts = (0..960).filter_map(|index| Position::chess960(index * 367 % 960));
        Self::new(starts.map(|start| GameLine::new(start).chess960(true)).collect())
    }

    /// Goes on from each line of chess with moves from a book, chosen by their weights, until the
    /// book or so many more plies run out. The same `seed` gives the same choices.
    pub fn book(self, book: Book, plies: usize, seed: u64) -> Self {
        Self { book: Some((book, plies)), seed, ..self }
    }

    pub(super) fn fairy_of_pair(&self, pair: u64) -> Option<&FairyHistory> {
        self.fairy_lines.get(pair.checked_rem(self.fairy_lines.len() as u64)? as usize)
    }

    pub(super) fn of_pair(&self, pair: u64) -> Result<GameLine> {
        let index = pair.checked_rem(self.lines.len() as u64);
        let mut line = index.map(|index| self.lines[index as usize].clone()).unwrap_or_default();
        let (Some((book, plies)), Some(VariantPosition::Chess(mut position))) =
            (&self.book, line.positions().last())
        else {
            return Ok(line);
        };
        let mut random =
            fastrand::Rng::with_seed(fastrand::Rng::with_seed(self.seed).u64(..) ^ pair);
        for _ in 0..*plies {
            let chosen = (book.choose(&position, random.u64(..))).map_err(|error| {
                Error::new(ErrorKind::Book, format!("cannot use the book: {error}"))
            })?;
            let Some(played) = chosen.filter(|&played| position.play(played).is_ok()) else {
                break;
            };
            // A book that was made from whole games leads to their ends.
            if position.outcome().is_some() {
                break;
            }
            line.moves.push(played);
        }
        Ok(line)
    }
}
