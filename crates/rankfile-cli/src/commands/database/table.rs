//! Columns of text for a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::output::terminal::printable;

/// A longer cell is cut, so that one odd tag cannot widen every line.
const LONGEST_CELL: usize = 48;

pub struct Table {
    /// Whether each column is text, and so stands on the left.
    is_text: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `<` is that of a column of text.
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let read =
            |heading: &str| (heading.starts_with('<'), heading.trim_start_matches('<').into());
        let (is_text, headings) = headings.into_iter().map(|it| read(it.as_ref())).unzip();
        Self { is_text, rows: vec![headings] }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        let shorten = |cell: String| match cell.char_indices().nth(LONGEST_CELL) {
            Some((end, _)) => format!("{}...", &cell[..end]),
            None => cell,
        };
        self.rows.push(cells.into_iter().map(|cell| one_line(&shorten(cell))).collect());
    }

    /// Writes a blank line and the table, unless it has only its headings.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if self.rows.len() == 1 {
            return Ok(());
        }
        let width = |column| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|it: &String| it.width()).max()
        };
        let widths: Vec<_> = (0..self.is_text.len()).filter_map(width).collect();
        writeln!(out)?;
        for row in &self.rows {
            let pad = |((cell, width), is_text): ((&String, &usize), &bool)| {
                let padding = " ".repeat(width - cell.width());
                if *is_text { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            };
            let cells: Vec<_> = row.iter().zip(&widths).zip(&self.is_text).map(pad).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}

/// A user's text that can do nothing to a terminal.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// A dash stands for what is not known.
pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

pub fn percent(part: f64, whole: f64) -> String {
    or_dash((whole > 0.0).then(|| format!("{:.0}%", 100.0 * part / whole)))
}
