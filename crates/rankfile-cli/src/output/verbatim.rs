//! Games written as they stood in the input.

use std::io::{self, Write};

use super::Output;

/// The line breaks that make `text` end in a blank line, of the kind that it uses.
pub fn padding(text: &[u8]) -> &'static [u8] {
    let last_break = text.iter().rposition(|&byte| byte == b'\n');
    let blank_line: &[u8] = if last_break.is_some_and(|at| text[..at].ends_with(b"\r")) {
        b"\r\n\r\n"
    } else {
        b"\n\n"
    };
    let one_break = &blank_line[..blank_line.len() / 2];
    match text {
        _ if text.ends_with(blank_line) => b"",
        _ if text.ends_with(one_break) => one_break,
        _ => blank_line,
    }
}

/// An output that puts a blank line between games that were no neighbours, and adds nothing else.
pub struct Verbatim {
    output: Output,
    last_game: Option<u64>,
    owed: &'static [u8],
}

impl Verbatim {
    pub fn new(output: Output) -> Self {
        Self { output, last_game: None, owed: b"" }
    }

    /// `number` counts through all files.
    pub fn start_game(&mut self, number: u64, starts_file: bool) -> io::Result<()> {
        let follows = self.last_game.replace(number) == Some(number - 1) && !starts_file;
        self.output.write_all(if follows { b"" } else { self.owed })
    }

    pub fn finish(self) -> io::Result<()> {
        self.output.finish()
    }
}

impl Write for Verbatim {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.owed = padding(bytes);
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
