//! Games written as they stood in the input, in such a way that they are read as the same games.

use std::io::{self, Write};

use rankfile_pgn::{ReadOptions, Reader};

use super::Output;

/// What may have to stand between two games besides a blank line, the least first. A game with
/// no result would take in one that has no tags, and one of tags alone also one that has others.
const SEPARATORS: [&str; 4] = ["", "*\n\n", "[Event \"?\"]\n\n", "*\n\n[Event \"?\"]\n\n"];

pub struct Verbatim {
    output: Output,
    last_game: Vec<u8>,
}

impl Verbatim {
    pub fn new(output: Output) -> Self {
        Self { output, last_game: Vec::new() }
    }

    /// Writes a game that did not follow the last one in the input.
    pub fn write_apart(&mut self, game: &[u8]) -> io::Result<()> {
        if !self.last_game.is_empty() {
            let padding = padding(&self.last_game);
            self.last_game.extend_from_slice(padding);
            self.output.write_all(padding)?;
            self.output.write_all(separator(&self.last_game, game).as_bytes())?;
        }
        self.write_next(game)
    }

    /// Writes what followed the last game in the input.
    pub fn write_next(&mut self, text: &[u8]) -> io::Result<()> {
        text.clone_into(&mut self.last_game);
        self.output.write_all(text).and_then(|()| self.output.flush_if_watched())
    }

    pub fn finish(self) -> io::Result<()> {
        self.output.finish()
    }
}

/// The line breaks that make `text` end in a blank line, of the kind that it uses.
pub fn padding(text: &[u8]) -> &'static [u8] {
    let last_break = text.iter().rposition(|&byte| byte == b'\n');
    let is_crlf = last_break.is_some_and(|at| text[..at].ends_with(b"\r"));
    let blank_line: &[u8] = if is_crlf { b"\r\n\r\n" } else { b"\n\n" };
    let one_break = &blank_line[..blank_line.len() / 2];
    match text {
        _ if text.ends_with(blank_line) => b"",
        _ if text.ends_with(one_break) => one_break,
        _ => blank_line,
    }
}

/// Where there is any doubt, the reader itself is asked.
fn separator(first: &[u8], second: &[u8]) -> &'static str {
    let has_result = ["1-0", "0-1", "1/2", "*"]
        .map(str::as_bytes)
        .iter()
        .any(|end| first.trim_ascii_end().ends_with(end));
    if has_result && second.starts_with(b"[") {
        return "";
    }
    let [first_game, second_game] =
        [first, second].map(|text| games_in(text).pop().unwrap_or_default());
    let keeps_apart =
        |separator: &&str| match &games_in(&[first, separator.as_bytes(), second].concat())[..] {
            [before, after] => {
                before.starts_with(first_game.trim_ascii_end())
                    && before.len() <= first.len() + separator.len()
                    && after.ends_with(&second_game)
            }
            _ => false,
        };
    SEPARATORS.into_iter().find(keeps_apart).unwrap_or_default()
}

fn games_in(text: &[u8]) -> Vec<Vec<u8>> {
    let mut reader = Reader::with_options(text, ReadOptions::new().batch_bytes(text.len()));
    std::iter::from_fn(|| Some(reader.next_game().ok()??.bytes().to_vec())).collect()
}
