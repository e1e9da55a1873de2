//! Squares and sets of them, numbered alike on every board.

use core::iter;

use crate::chess::{Cell, ChessBoard};
use crate::grid::{BoardDirection, BoardPosition};

/// The numbers that a rank takes up. A power of two, so that a file is a mask away.
pub(super) const RANK_STRIDE: usize = 32;
const WORDS: usize = ChessBoard::MAX_SIDE * RANK_STRIDE / 64;

/// A square as an index into tables: 32 times its rank, plus its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Square(u16);

impl Square {
    pub(super) fn new(file: usize, rank: usize) -> Self {
        Self((rank * RANK_STRIDE + file) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn file(self) -> usize {
        self.index() % RANK_STRIDE
    }

    pub(super) fn rank(self) -> usize {
        self.index() / RANK_STRIDE
    }

    /// The squares between two on one rank, file or diagonal. Other pairs have none.
    pub(super) fn between(self, other: Self) -> impl Iterator<Item = Self> {
        let (files, ranks) =
            (self.file().abs_diff(other.file()), self.rank().abs_diff(other.rank()));
        let length = if files == 0 || ranks == 0 || files == ranks { files.max(ranks) } else { 0 };
        let along =
            move |from: usize, to: usize, gone| (from * (length - gone) + to * gone) / length;
        (1..length).map(move |gone| {
            Self::new(
                along(self.file(), other.file(), gone),
                along(self.rank(), other.rank(), gone),
            )
        })
    }

    pub(super) fn cell(self) -> Cell {
        Cell::on_board(self.file(), self.rank())
    }
}

impl From<Cell> for Square {
    fn from(cell: Cell) -> Self {
        Self::new(cell.file_index(), cell.rank_index())
    }
}

impl core::fmt::Display for Square {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.cell().fmt(f)
    }
}

/// The ranks and files of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Size {
    pub(super) fn contains(self, square: Square) -> bool {
        square.file() < self.columns && square.rank() < self.rows
    }

    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |rank| (0..self.columns).map(move |f| Square::new(f, rank)))
    }

    /// The words of a [`Region`] that the board reaches into.
    pub(super) fn words(self) -> usize {
        (self.rows * RANK_STRIDE).div_ceil(64)
    }

    pub(super) fn position(self, square: Square) -> BoardPosition {
        BoardPosition::new(self.rows as i32 - 1 - square.rank() as i32, square.file() as i32)
    }

    pub(super) fn square(self, position: BoardPosition) -> Option<Square> {
        (position.in_rectangle(self.rows, self.columns)).then(|| {
            Square::new(position.column() as usize, self.rows - 1 - position.row() as usize)
        })
    }

    pub(super) fn step(self, from: Square, direction: BoardDirection) -> Option<Square> {
        self.square(self.position(from) + direction)
    }
}

/// A set of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region(pub(super) [u64; WORDS]);

impl Region {
    pub(super) const EMPTY: Self = Self([0; WORDS]);
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);

    pub(super) fn ranks(ranks: impl Iterator<Item = usize>) -> Self {
        let squares = |rank| (0..ChessBoard::MAX_SIDE).map(move |file| Square::new(file, rank));
        ranks.flat_map(squares).collect()
    }

    pub(super) fn rank(rank: usize) -> Self {
        Self::ranks(iter::once(rank))
    }

    #[inline(always)]
    pub(super) fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64] >> (square.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, square: Square) {
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, square: Square) {
        self.0[square.index() / 64] &= !(1 << (square.index() % 64));
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The squares, from a1 along the ranks.
    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = Square> {
        self.0.iter().enumerate().flat_map(|(index, &word)| squares_of(index, word))
    }
}

/// The squares in one word of a region.
#[inline(always)]
pub(super) fn squares_of(index: usize, mut word: u64) -> impl Iterator<Item = Square> {
    iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(Square((index * 64 + bit) as u16))
    })
}

impl Extend<Square> for Region {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

impl FromIterator<Square> for Region {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut region = Self::EMPTY;
        region.extend(squares);
        region
    }
}
