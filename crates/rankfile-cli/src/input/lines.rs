//! The lines of a text file, however it was saved.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rankfile::any::PositionList;

use super::{Input, name_of};
use crate::output::report;

/// No position is this long, so a longer line means that the file is something else.
const LONGEST_LINE: usize = 64 << 10;
/// After this many faults in one file, the rest are only counted.
const MOST_REPORTED: u64 = 50;

pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    number: u64,
    follows_return: bool,
    faults: Faults,
    /// The line that ended the input early, and why.
    pub breakage: Option<(u64, &'static str)>,
}

/// Reports and counts the faults of one file.
pub struct Faults {
    name: String,
    count: u64,
}

#[derive(Clone)]
pub struct Line {
    pub number: u64,
    pub text: String,
}

impl Line {
    /// Where the line's content is: without the space, and the quotes and empty cells that a
    /// spreadsheet puts around it.
    pub fn content(&self) -> Range<usize> {
        PositionList::content(&self.text)
    }
}

impl<'a> Lines<'a> {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(Input::open(path)?, name_of(path)))
    }

    pub fn new(input: impl Read + 'a, name: String) -> Self {
        Self::undecoded(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            name,
        )
    }

    /// Standard input, a line at a time as it is typed. Looking for UTF-16 would wait for more.
    pub fn typed() -> Self {
        Self::undecoded(io::stdin(), name_of(Path::new("-")))
    }

    fn undecoded(input: impl Read + 'a, name: String) -> Self {
        Self {
            input: Box::new(BufReader::new(input)),
            number: 0,
            follows_return: false,
            faults: Faults::new(name),
            breakage: None,
        }
    }

    pub fn name(&self) -> &str {
        &self.faults.name
    }

    /// The next line. Data that is not text is reported once, and ends the input.
    pub fn next(&mut self) -> Result<Option<Line>> {
        let Some(bytes) =
            self.next_bytes().with_context(|| format!("cannot read {}", self.name()))?
        else {
            return Ok(None);
        };
        self.number += 1;
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            encoding_rs::WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into()
        });
        // A board that was saved from a terminal may still have its colours.
        let text = if text.contains("\u{1b}[") {
            anstream::adapter::strip_str(&text).to_string()
        } else {
            text
        };
        let line = Line { number: self.number, text };
        let content = line.content();
        let problem =
            match line.text[content.clone()].find(|letter| matches!(letter, '\0'..='\u{8}')) {
                Some(at) => (content.start + at, "this is binary data, not text"),
                None if line.text.len() > LONGEST_LINE => {
                    (0, "the line is longer than the limit of 64 KiB")
                }
                None => return Ok(Some(line)),
            };
        self.fault(&line, problem.0..problem.0, problem.1);
        self.breakage = Some((line.number, problem.1));
        Ok(None)
    }

    fn next_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while line.len() <= LONGEST_LINE {
            let available = self.input.fill_buf()?;
            if available.is_empty() {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            let skipped =
                usize::from(std::mem::take(&mut self.follows_return) && available[0] == b'\n');
            let rest = &available[skipped..];
            let length =
                rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
            let ending = rest.get(length).copied();
            line.extend_from_slice(&rest[..length]);
            self.input.consume(skipped + length + usize::from(ending.is_some()));
            if let Some(ending) = ending {
                self.follows_return = ending == b'\r';
                break;
            }
        }
        Ok(Some(line))
    }

    /// Reports a fault in these bytes of a line.
    pub fn fault(&mut self, line: &Line, span: Range<usize>, message: &str) {
        self.faults.report(line.number, &line.text, span, message);
    }

    /// The number of faults.
    pub fn finish(self) -> u64 {
        self.faults.finish()
    }
}

impl Faults {
    pub fn new(name: String) -> Self {
        Self { name, count: 0 }
    }

    /// Reports a fault in these bytes of the line with this number and text.
    pub fn report(&mut self, number: u64, text: &str, span: Range<usize>, message: &str) {
        self.count += 1;
        if self.count <= MOST_REPORTED {
            report::fault(message, &self.name, number, text, span);
        }
    }

    /// The number of faults.
    pub fn finish(self) -> u64 {
        if self.count > MOST_REPORTED {
            let more = report::count(self.count - MOST_REPORTED, "more fault");
            report::error(format_args!("{} has {more}", self.name));
        }
        self.count
    }
}
