use alloc::string::ToString;
use core::fmt::{self, Write};

use super::ChessBoard;
use crate::chess::Cell;

/// A way to print a [`ChessBoard`]. Whatever it prints is read back as the same board.
///
/// ```
/// let board: rankfile::chess::ChessBoard = "k..\n..R".parse()?;
/// let text = board.diagram().symbols(true).labels(true).to_string();
/// assert_eq!(text, "2 ♚ · ·\n1 · · ♖\n  a b c\n");
/// assert_eq!(text.parse(), Ok(board));
/// # Ok::<(), rankfile::chess::DiagramError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Diagram<'a> {
    board: &'a ChessBoard,
    symbols: bool,
    labels: bool,
    flipped: bool,
}

impl<'a> Diagram<'a> {
    pub(super) fn new(board: &'a ChessBoard) -> Self {
        Self { board, symbols: false, labels: false, flipped: false }
    }

    /// Unicode chess symbols instead of letters.
    pub fn symbols(self, symbols: bool) -> Self {
        Self { symbols, ..self }
    }

    /// Rank and file labels, and a space between the squares.
    pub fn labels(self, labels: bool) -> Self {
        Self { labels, ..self }
    }

    /// Black at the bottom. This brings labels, without which it would be another board.
    pub fn flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let labels = self.labels || self.flipped;
        let margin = rows.to_string().len();
        let files =
            || (0..columns).map(|column| if self.flipped { columns - 1 - column } else { column });
        for row in 0..rows {
            let rank = if self.flipped { row } else { rows - 1 - row };
            if labels {
                write!(f, "{:>margin$}", rank + 1)?;
            }
            for file in files() {
                f.write_str(if labels { " " } else { "" })?;
                f.write_char(
                    match (self.board.piece_on(Cell::on_board(file, rank)), self.symbols) {
                        (Some(piece), true) => piece.symbol(),
                        (Some(piece), false) => piece.letter(),
                        (None, true) => '·',
                        (None, false) => '.',
                    },
                )?;
            }
            f.write_char('\n')?;
        }
        if labels {
            write!(f, "{:margin$}", "")?;
            files().try_for_each(|file| write!(f, " {}", Cell::on_board(file, 0).file_letter()))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
