use core::ops::{Add, Range};
use core::str::FromStr;
use core::{fmt, iter};

use super::{BoardDirection, CARDINAL_DIRECTIONS};
use crate::text::{is_blank, span_of};

/// A row and a column. Both are signed, so a step off the board is still a position.
///
/// Positions are ordered row by row, and are written `(row,column)`.
///
/// ```
/// use rankfile::grid::{BoardDirection, BoardPosition};
///
/// let position: BoardPosition = "(0, 2)".parse()?;
/// assert!(position.in_square(3));
/// assert_eq!((position + BoardDirection::NORTH).to_string(), "(-1,2)");
/// # Ok::<(), rankfile::grid::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardPosition {
    row: i32,
    column: i32,
}

impl BoardPosition {
    /// The position in `row` and `column`, counted from 0 at the top left.
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    /// The row, counted from the top.
    pub const fn row(self) -> i32 {
        self.row
    }

    /// The column, counted from the left.
    pub const fn column(self) -> i32 {
        self.column
    }

    /// Whether this lies on a board of `size` rows and `size` columns.
    pub const fn in_square(self, size: usize) -> bool {
        self.in_rectangle(size, size)
    }

    /// Whether this lies on a board of `rows` by `columns`.
    pub const fn in_rectangle(self, rows: usize, columns: usize) -> bool {
        self.row >= 0
            && self.column >= 0
            && (self.row as usize) < rows
            && (self.column as usize) < columns
    }

    /// The positions met by stepping in `direction` up to the edge of a board,
    /// without this one. The direction `(0,0)` meets none.
    pub fn ray(
        self,
        direction: BoardDirection,
        rows: usize,
        columns: usize,
    ) -> impl Iterator<Item = Self> + Clone {
        let step = move |&from: &Self| {
            Some(from + direction).filter(|&to| to != from && to.in_rectangle(rows, columns))
        };
        iter::successors(step(&self), step)
    }

    /// The adjacent positions that lie on a board, clockwise from north.
    pub fn neighbors(self, rows: usize, columns: usize) -> impl Iterator<Item = Self> + Clone {
        CARDINAL_DIRECTIONS
            .into_iter()
            .filter_map(move |direction| self.ray(direction, rows, columns).next())
    }

    /// Reads one position from the start of `text`, and returns it with what follows its `)`.
    ///
    /// ```
    /// use rankfile::grid::BoardPosition;
    ///
    /// let (from, rest) = BoardPosition::parse_prefix("(6,4) (4,4)")?;
    /// let (to, rest) = BoardPosition::parse_prefix(rest)?;
    /// assert_eq!((from.row(), to.row(), rest), (6, 4, ""));
    /// # Ok::<(), rankfile::grid::ParsePositionError>(())
    /// ```
    ///
    /// # Errors
    /// If the text does not start with one.
    pub fn parse_prefix(text: &str) -> Result<(Self, &str), ParsePositionError> {
        let mut scanner = Scanner { text, rest: text };
        scanner.expect('(')?;
        let row = scanner.number()?;
        scanner.expect(',')?;
        let column = scanner.number()?;
        scanner.expect(')')?;
        Ok((Self::new(row, column), scanner.rest))
    }
}

/// Every position of a board, row by row.
///
/// ```
/// let names: Vec<_> = rankfile::grid::rectangular_positions(3, 2).map(|p| p.to_string()).collect();
/// assert_eq!(names, ["(0,0)", "(0,1)", "(1,0)", "(1,1)", "(2,0)", "(2,1)"]);
/// ```
pub fn rectangular_positions(
    rows: usize,
    columns: usize,
) -> impl DoubleEndedIterator<Item = BoardPosition> + Clone {
    let clamp = |count: usize| i32::try_from(count).unwrap_or(i32::MAX);
    let rows = if columns == 0 { 0 } else { clamp(rows) };
    (0..rows)
        .flat_map(move |row| (0..clamp(columns)).map(move |column| BoardPosition::new(row, column)))
}

/// One step. It stops at the ends of `i32` rather than wrap back onto a board.
impl Add<BoardDirection> for BoardPosition {
    type Output = Self;

    fn add(self, direction: BoardDirection) -> Self {
        Self::new(
            self.row.saturating_add(direction.row_change()),
            self.column.saturating_add(direction.column_change()),
        )
    }
}

impl fmt::Display for BoardPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}

impl FromStr for BoardPosition {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (position, rest) = Self::parse_prefix(text)?;
        match rest.trim_matches(is_blank) {
            "" => Ok(position),
            extra => Err(ParsePositionError {
                kind: ParsePositionErrorKind::TrailingText,
                span: span_of(extra, text),
            }),
        }
    }
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Scanner<'_> {
    fn expect(&mut self, sign: char) -> Result<(), ParsePositionError> {
        self.rest = self.rest.trim_start_matches(is_blank);
        let rest = self.rest.strip_prefix(sign);
        self.rest = rest.ok_or_else(|| self.error(ParsePositionErrorKind::Expected(sign)))?;
        Ok(())
    }

    fn number(&mut self) -> Result<i32, ParsePositionError> {
        self.rest = self.rest.trim_start_matches(is_blank);
        let digits = self.rest.strip_prefix(['-', '+']).unwrap_or(self.rest);
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        if after.len() == digits.len() {
            return Err(self.error(ParsePositionErrorKind::ExpectedNumber));
        }
        let number = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        number.parse().map_err(|_| ParsePositionError {
            kind: ParsePositionErrorKind::NumberTooLarge,
            span: span_of(number, self.text),
        })
    }

    fn error(&self, kind: ParsePositionErrorKind) -> ParsePositionError {
        let width = self.rest.chars().next().map_or(0, char::len_utf8);
        ParsePositionError { kind, span: span_of(&self.rest[..width], self.text) }
    }
}

/// A text that is not a [`BoardPosition`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsePositionError {
    kind: ParsePositionErrorKind,
    span: Range<usize>,
}

/// The cause of a [`ParsePositionError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParsePositionErrorKind {
    /// This bracket or comma is missing.
    Expected(char),
    /// The row or the column is missing.
    ExpectedNumber,
    /// A number does not fit an `i32`.
    NumberTooLarge,
    /// Text follows the closing bracket.
    TrailingText,
}

impl ParsePositionError {
    /// The cause.
    pub fn kind(&self) -> ParsePositionErrorKind {
        self.kind
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for ParsePositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            ParsePositionErrorKind::Expected(sign) => write!(f, "expected `{sign}`")?,
            ParsePositionErrorKind::ExpectedNumber => f.write_str("expected a number")?,
            ParsePositionErrorKind::NumberTooLarge => f.write_str("the number is too large")?,
            ParsePositionErrorKind::TrailingText => f.write_str("text follows the `)`")?,
        }
        f.write_str("; a position is written like (2,5)")
    }
}

impl core::error::Error for ParsePositionError {}
