//! What `check` finds in games of any kind, and how it is printed and summed up.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use anyhow::Result;
use rankfile_pgn::Severity;
use serde_json::json;

use crate::Soundness;
use crate::output::Output;
use crate::output::report::{self, Report, count};

/// After this many warnings of one code, the rest are only counted.
const MOST_LISTED: u64 = 5;

pub struct Finding<'a> {
    pub file: &'a str,
    pub game: u64,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub place: Place<'a>,
}

pub struct Place<'a> {
    pub line: u64,
    pub column: u64,
    /// Some of that line, and the part of it that is at fault.
    pub excerpt: Option<(Cow<'a, str>, Range<usize>)>,
}

/// A finding that is ready to print.
pub struct Described {
    severity: Severity,
    code: &'static str,
    text: String,
}

/// How findings are written. Threads share it.
pub struct Style {
    pub is_strict: bool,
    pub is_json: bool,
    is_coloured: bool,
    /// The codes of which no more warnings are listed, so that none need be written out.
    exhausted: RwLock<Vec<&'static str>>,
}

impl Style {
    pub fn new(is_strict: bool, is_json: bool) -> Self {
        Self {
            is_strict,
            is_json,
            is_coloured: Output::stdout().is_coloured(),
            exhausted: RwLock::default(),
        }
    }

    fn shown(&self, severity: Severity) -> Severity {
        if self.is_strict { Severity::Error } else { severity }
    }

    /// A warning that is only counted, if no more of its code are listed.
    pub fn unlisted(&self, code: &'static str) -> Option<Described> {
        let is_exhausted =
            self.exhausted.read().unwrap_or_else(PoisonError::into_inner).contains(&code);
        is_exhausted.then(|| Described { severity: Severity::Warning, code, text: String::new() })
    }

    pub fn describe(&self, finding: Finding<'_>, notes: impl FnOnce() -> Vec<String>) -> Described {
        let Finding { file, game, severity, code, message, place: Place { line, column, excerpt } } =
            finding;
        let text = if self.is_json {
            let shown = self.shown(severity).to_string();
            json!({"file": file, "game": game, "line": line, "column": column, "severity": shown, "code": code, "message": message}).to_string()
        } else {
            let source = excerpt.as_ref().map(|(source, marked)| (source.as_ref(), marked.clone()));
            let report = Report {
                severity: self.shown(severity),
                code: Some(code),
                message: &message,
                origin: file,
                place: (line, column),
                source,
                notes: notes(),
            };
            report.render(self.is_coloured) + "\n"
        };
        Described { severity, code, text }
    }
}

/// Prints findings in their order, and keeps the totals.
pub struct Printer<'a> {
    style: &'a Style,
    out: Output,
    games: u64,
    faulty: u64,
    /// Faults that are no game's.
    other_faults: u64,
    warnings: BTreeMap<&'static str, u64>,
}

impl<'a> Printer<'a> {
    pub fn new(style: &'a Style) -> Self {
        // The exit code must not call an input sound of which only a part was checked.
        let mut out = Output::stdout();
        out.outlast_reader(true);
        Self { style, out, games: 0, faulty: 0, other_faults: 0, warnings: BTreeMap::new() }
    }

    pub fn style(&self) -> &'a Style {
        self.style
    }

    pub fn add_sound_games(&mut self, games: u64) {
        self.games += games;
    }

    pub fn add_game(&mut self, findings: impl IntoIterator<Item = Described>) -> Result<()> {
        let mut is_faulty = false;
        for finding in findings {
            is_faulty |= self.style.shown(finding.severity) == Severity::Error;
            self.print(finding)?;
        }
        self.games += 1;
        self.faulty += u64::from(is_faulty);
        Ok(())
    }

    pub fn add_other_faults(&mut self, faults: u64) {
        self.other_faults += faults;
    }

    pub fn print(&mut self, Described { severity, code, text }: Described) -> Result<()> {
        if self.style.shown(severity) == Severity::Error {
            report::remember_error();
            self.out.outlast_reader(false);
        }
        if severity == Severity::Warning {
            let seen = self.warnings.entry(code).or_default();
            *seen += 1;
            if !self.style.is_json && *seen > MOST_LISTED {
                return Ok(());
            }
            if !self.style.is_json && *seen == MOST_LISTED {
                self.style.exhausted.write().unwrap_or_else(PoisonError::into_inner).push(code);
            }
        }
        writeln!(self.out, "{text}")?;
        Ok(self.out.flush_if_watched()?)
    }

    pub fn finish(mut self) -> Result<Soundness> {
        let Self { games, faulty, .. } = self;
        let warnings = if self.style.is_strict { 0 } else { self.warnings.values().sum() };
        if self.style.is_json {
            writeln!(
                self.out,
                "{}",
                json!({"games": games, "faulty": faulty, "warnings": warnings})
            )?;
        } else {
            for (code, seen) in self.warnings.iter().filter(|&(_, &seen)| seen > MOST_LISTED) {
                let (severity, more) =
                    (self.style.shown(Severity::Warning), count(seen - MOST_LISTED, "more game"));
                writeln!(
                    self.out,
                    "{severity}[{code}]: the same in {more}; --json lists them all"
                )?;
            }
            writeln!(
                self.out,
                "{}, {faulty} faulty, {}",
                count(games, "game"),
                count(warnings, "warning")
            )?;
        }
        self.out.outlast_reader(true);
        self.out.finish()?;
        Ok(Soundness::with_faults(faulty + self.other_faults))
    }
}
