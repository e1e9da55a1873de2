use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::{MAX_SIDE, StonesError, StonesErrorKind as Kind};
use crate::game::Player;
use crate::grid::{BoardPosition, Matrix};
use crate::text::{is_blank, is_dash, lines, span_of};

/// A board, with whose stone lies on each cell.
pub type Stones = Matrix<Option<Player>>;

/// A board of stones as text, with labels. [`parse`](Self::parse) reads it back.
///
/// ```
/// use rankfile::stones::StoneDiagram;
///
/// let stones = StoneDiagram::parse("X.O/.x.")?;
/// assert_eq!(StoneDiagram::new(&stones).to_string(), "  a b c\n1 X . O\n2 . X .\n");
/// # Ok::<(), rankfile::stones::StonesError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct StoneDiagram<'a> {
    stones: &'a Stones,
    symbols: bool,
    flipped: bool,
}

impl<'a> StoneDiagram<'a> {
    /// A diagram with `X`, `O` and `.`.
    pub fn new(stones: &'a Stones) -> Self {
        Self { stones, symbols: false, flipped: false }
    }

    /// Discs instead of letters: `●` for the first player and `○` for the second.
    pub fn symbols(self, symbols: bool) -> Self {
        Self { symbols, ..self }
    }

    /// Turned round, with `a1` at the bottom right.
    pub fn flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }

    /// Reads rows that are parted by line breaks or `/`, with or without spaces and labels.
    ///
    /// # Errors
    /// If a cell is unknown, the rows differ in length, or the board is too large.
    pub fn parse(text: &str) -> Result<Stones, StonesError> {
        read_rows(text, text)
    }
}

impl fmt::Display for StoneDiagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_order = |count: usize| {
            (0..count).map(move |index| if self.flipped { count - 1 - index } else { index })
        };
        let margin = self.stones.rows().to_string().len();
        write!(f, "{:margin$}", "")?;
        in_order(self.stones.columns())
            .try_for_each(|column| write!(f, " {}", ('a'..='z').nth(column).unwrap_or('?')))?;
        for row in in_order(self.stones.rows()) {
            write!(f, "\n{:>margin$}", row + 1)?;
            for column in in_order(self.stones.columns()) {
                let cell = match (
                    self.stones[BoardPosition::new(row as i32, column as i32)],
                    self.symbols,
                ) {
                    (stone, false) => letter(stone),
                    (Some(Player::First), true) => '●',
                    (Some(Player::Second), true) => '○',
                    (None, true) => '·',
                };
                write!(f, " {cell}")?;
            }
        }
        f.write_char('\n')
    }
}

pub(crate) fn letter(stone: Option<Player>) -> char {
    match stone {
        Some(Player::First) => 'X',
        Some(Player::Second) => 'O',
        None => '.',
    }
}

/// What a character says of its cell, if it is one.
pub(crate) fn read_cell(character: char) -> Option<Option<Player>> {
    match character {
        'X' | 'x' | '*' | '●' | '×' => Some(Some(Player::First)),
        'O' | 'o' | '○' => Some(Some(Player::Second)),
        _ if matches!(character, '.' | '_' | '·') || is_dash(character) => Some(None),
        _ => None,
    }
}

/// Reads `part`, a slice of `text`.
pub(crate) fn read_rows(part: &str, text: &str) -> Result<Stones, StonesError> {
    let (mut rows, mut labels) = (Vec::<Vec<_>>::new(), Vec::new());
    let barred = || {
        lines(part)
            .map(|line| line.trim_matches(|c: char| is_blank(c) || c.is_ascii_digit()))
            .filter(|line| line.contains('|'))
    };
    let is_framed = barred().all(|line| line.starts_with('|') && line.ends_with('|'))
        && (part.trim_start().starts_with('+')
            || barred().any(|line| line.matches('|').count() != 2));
    for line in lines(part).flat_map(|line| line.split('/')).map(|line| line.trim_matches(is_blank))
    {
        let fail = |kind, part: &str| Err(StonesError::new(kind, span_of(part, text)));
        let is_header = line.starts_with(['a', 'A']) || line.ends_with(['a', 'A']);
        if line.is_empty()
            || line.starts_with('#')
            || (is_header && line.chars().all(|c| c.is_ascii_alphabetic() || is_blank(c)))
        {
            continue;
        }
        if line.contains('+')
            && line.chars().all(|sign| sign == '+' || is_dash(sign) || is_blank(sign))
        {
            continue;
        }
        let cells = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
        labels.extend(
            Some(&line[..line.len() - cells.len()])
                .filter(|label| !label.is_empty())
                .map(|label| (rows.len(), label)),
        );
        let mut row = Vec::new();
        for (at, character) in
            cells.trim_end_matches(|digit: char| digit.is_ascii_digit()).char_indices()
        {
            match read_cell(character) {
                Some(cell) => row.push(cell),
                // Word processors join three dots into one character.
                None if character == '…' => row.extend([None; 3]),
                // Between bars, a blank is a cell.
                None if character == '|' => {
                    let (before, after) = (cells[..at].trim_end(), cells[at + 1..].trim_start());
                    let is_first = before.is_empty() && !is_framed;
                    let follows = after.starts_with('|') || (after.is_empty() && !is_framed);
                    row.extend(core::iter::repeat_n(
                        None,
                        usize::from(is_first) + usize::from(follows),
                    ));
                }
                None if is_blank(character) => {}
                None => {
                    return fail(
                        Kind::UnknownCell(character),
                        &cells[at..at + character.len_utf8()],
                    );
                }
            }
        }
        if row.len() > MAX_SIDE || rows.len() == MAX_SIDE {
            return fail(Kind::BadSize(rows.len() + 1, row.len()), line);
        }
        if rows.first().is_some_and(|first| first.len() != row.len()) {
            return fail(Kind::RaggedRow, line);
        }
        rows.push(row);
    }
    // Numbers that fall down the page show a board that is turned round.
    let is_flipped = labels.first().is_some_and(|&(row, label)| row == 0 && label != "1");
    for (row, label) in labels {
        if label.parse() != Ok(if is_flipped { rows.len() - row } else { row + 1 }) {
            return Err(StonesError::new(Kind::BadLabel, span_of(label, text)));
        }
    }
    if is_flipped {
        rows.reverse();
        rows.iter_mut().for_each(|row| row.reverse());
    }
    Matrix::from_rows(rows).filter(|stones| stones.columns() > 0).ok_or(Kind::BadSize(0, 0).into())
}
