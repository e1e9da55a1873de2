//! Reports on games of Reversi: WTHOR files, and transcripts.

use std::io::{Cursor, Read};

use anyhow::Result;
use rankfile::reversi::Reversi;
use rankfile::reversi::check::{self, Flaw};
use rankfile::reversi::wthor::Header;
use rankfile::stones::StoneDiagram;
use rankfile_pgn::Severity;

use super::findings::{Finding, Place, Printer};
use crate::input::lines::Lines;

pub fn check(
    file: &str,
    text: &mut dyn Read,
    size: usize,
    printer: &mut Printer<'_>,
) -> Result<()> {
    let mut start = Vec::new();
    text.take(Header::LEN as u64).read_to_end(&mut start)?;
    let mut checker = Checker { file, games: 0, printer };
    match start.first_chunk().and_then(Header::parse) {
        Some(header) => checker.wthor(header, text),
        None => checker.transcripts(Lines::new(Cursor::new(start).chain(text), file.into()), size),
    }
}

struct Checker<'a, 'b> {
    file: &'a str,
    games: u64,
    printer: &'a mut Printer<'b>,
}

impl Checker<'_, '_> {
    fn report(
        &mut self,
        checked: Result<(), Flaw>,
        place: impl Fn(&Flaw) -> Place<'_>,
    ) -> Result<()> {
        self.games += 1;
        let Err(flaw) = checked else { return self.printer.add_game(None) };
        let finding = Finding {
            file: self.file,
            game: self.games,
            severity: if flaw.kind().is_error() { Severity::Error } else { Severity::Warning },
            code: flaw.kind().code(),
            message: flaw.to_string(),
            place: place(&flaw),
        };
        self.add(finding, flaw.position())
    }

    fn add(&mut self, finding: Finding<'_>, position: Option<&Reversi>) -> Result<()> {
        let board = position.map(|position| {
            format!(
                "in {position}\n{}",
                StoneDiagram::new(&position.stones()).to_string().trim_end()
            )
        });
        let notes = [format!("game {}", finding.game)].into_iter().chain(board).collect();
        self.printer.add_game(Some(self.printer.style().describe(finding, || notes)))
    }

    /// A binary file has no lines, so a fault is on line 1, and its column is its byte.
    fn wthor(&mut self, header: Header, input: &mut dyn Read) -> Result<()> {
        let mut bytes = Vec::new();
        loop {
            let offset = Header::LEN as u64 + self.games * header.record_len() as u64;
            let at =
                |byte: usize| Place { line: 1, column: offset + byte as u64 + 1, excerpt: None };
            bytes.clear();
            input.take(header.record_len() as u64).read_to_end(&mut bytes)?;
            match header.record(&bytes) {
                Some(record) => self.report(record.check(), |flaw| at(flaw.span().start))?,
                None if bytes.is_empty() && self.games >= header.games().into() => return Ok(()),
                None => {
                    let (file, game, severity) = (self.file, self.games + 1, Severity::Error);
                    let message =
                        format!("the file ends in game {game}; its header has {}", header.games());
                    return self.add(
                        Finding { file, game, severity, code: "truncated", message, place: at(0) },
                        None,
                    );
                }
            }
        }
    }

    fn transcripts(&mut self, mut lines: Lines<'_>, size: usize) -> Result<()> {
        fn place(flaw: &Flaw) -> Place<'_> {
            let column = flaw.text()[..flaw.span().start].chars().count() as u64 + 1;
            Place { line: flaw.line(), column, excerpt: Some((flaw.text().into(), flaw.span())) }
        }
        let mut checker = check::Checker::new(Reversi::new(size)?);
        while let Some(line) = lines.next()? {
            if let Some(checked) = checker.push_line(line.number, &line.text) {
                self.report(checked, place)?;
            }
        }
        checker.finish().map_or(Ok(()), |last| self.report(last, place))?;
        self.printer.add_other_faults(lines.finish());
        Ok(())
    }
}
