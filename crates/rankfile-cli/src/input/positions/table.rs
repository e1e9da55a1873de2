//! A CSV table as a list of positions.

use std::io::{self, Cursor, Read};

use anyhow::Result;

use crate::input::lines::{Line, Lines};

/// Where a table has its positions.
pub struct Table {
    delimiter: u8,
    column: usize,
    has_header: bool,
    /// The column of moves, if these are Lichess's puzzles.
    puzzle_moves: Option<usize>,
}

impl Table {
    /// The table that this line starts: as its header, with a cell `FEN`; or as its first row,
    /// with a FEN after some other cell.
    pub fn starting_at(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('\u{feff}');
        b",;\t|".iter().find_map(|&delimiter| {
            let cells = reader(delimiter, line.as_bytes()).into_records().next()?.ok()?;
            let header = cells.iter().position(|cell| cell.eq_ignore_ascii_case("fen"));
            let first_fen = cells
                .iter()
                .position(|cell| cell.matches('/').count() >= 7 && !cell.contains("//"));
            let column = match first_fen {
                // A line that starts with its position is EPD with notes, unless that is in quotes.
                Some(0) if cells.len() == 1 || !line.starts_with('"') => return None,
                _ if line.trim_start().starts_with(['#', '%']) && header.is_none() => return None,
                _ => first_fen.or(header)?,
            };
            let is_puzzles = cells.get(0) == Some("PuzzleId");
            let puzzle_moves = cells.iter().position(|cell| is_puzzles && cell == "Moves");
            Some(Self { delimiter, column, has_header: first_fen.is_none(), puzzle_moves })
        })
    }

    /// Calls `visit` with the line, the position's cell and a puzzle's moves, for each row from
    /// `first` on.
    pub fn for_each_cell(
        &self,
        first: Line,
        lines: &mut Lines<'_>,
        mut visit: impl FnMut(u64, &str, Option<&str>) -> Result<()>,
    ) -> Result<()> {
        let text = Decoded {
            pending: Cursor::new(first.text + "\n"),
            number: first.number,
            row: Some(first.number),
            lines,
        };
        let (mut rows, mut cells) = (reader(self.delimiter, text), csv::StringRecord::new());
        let mut is_header = self.has_header;
        while rows.read_record(&mut cells).map_err(into_io)? {
            let text = rows.get_mut();
            let number = text.row.take().unwrap_or(text.number);
            let cell = cells.get(self.column).unwrap_or_default();
            let is_comment = cells[0].starts_with('#') && !cell.contains('/');
            let is_blank = cells.iter().all(str::is_empty);
            // Joined files repeat their header.
            if !(std::mem::take(&mut is_header)
                || is_comment
                || is_blank
                || cell.eq_ignore_ascii_case("fen"))
            {
                visit(number, cell, self.puzzle_moves.and_then(|at| cells.get(at)))?;
            }
        }
        Ok(())
    }
}

fn reader<R: Read>(delimiter: u8, text: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text)
}

/// Hands [`Lines`] to the CSV reader one at a time, so that it never waits for the next.
struct Decoded<'a, 'b> {
    lines: &'a mut Lines<'b>,
    pending: Cursor<String>,
    /// The last line so far, and the first of the row that is being read.
    number: u64,
    row: Option<u64>,
}

/// A quote that is never closed would make one cell of all the rest.
const MOST_LINES_IN_ROW: u64 = 1000;

impl Read for Decoded<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.position() == self.pending.get_ref().len() as u64 {
            let line = self.lines.next().map_err(io::Error::other)?;
            if let Some(row) =
                self.row.filter(|row| line.is_none() || self.number - row >= MOST_LINES_IN_ROW)
            {
                let message = format!("a quote in the row on line {row} is never closed");
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            let Some(line) = line else { return Ok(0) };
            self.number = line.number;
            self.row = self.row.or(Some(line.number).filter(|_| !line.text.is_empty()));
            self.pending = Cursor::new(line.text + "\n");
        }
        self.pending.read(buffer)
    }
}

/// Rows may be ragged and the text is decoded already, so only reading can fail.
fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
