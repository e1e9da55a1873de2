//! Messages for people, in the manner of a compiler's.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use rankfile_pgn::pipeline::{Fault, FaultKind};
use rankfile_pgn::{Code, Diagnostic, Game, Severity};

use super::progress;
use super::terminal::printable;

static HAS_REPORTED_ERROR: AtomicBool = AtomicBool::new(false);

/// Whether any error was shown, which a run that is cut short must still exit with.
pub fn has_reported_error() -> bool {
    HAS_REPORTED_ERROR.load(Ordering::Relaxed)
}

pub fn remember_error() {
    HAS_REPORTED_ERROR.store(true, Ordering::Relaxed);
}

/// A message with the line of input that it is about.
pub struct Report<'a> {
    pub severity: Severity,
    pub code: Option<&'a str>,
    pub message: &'a str,
    pub origin: &'a str,
    /// The line and the column.
    pub place: (u64, u64),
    /// Some of that line, and the part of it that is at fault.
    pub source: Option<(&'a str, Range<usize>)>,
    pub notes: Vec<String>,
}

impl Report<'_> {
    pub fn render(&self, is_coloured: bool) -> String {
        let one_line = |text: &str| printable(text).replace('\n', " ");
        let (line, column) = (self.place.0 as usize, self.place.1 as usize);
        let (origin, mut column_in_source) = (one_line(self.origin), column);
        let snippet = self.source.as_ref().map(|(source, marked)| {
            let [before, marked, after] =
                [&source[..marked.start], &source[marked.clone()], &source[marked.end..]]
                    .map(one_line);
            let annotation =
                AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
            column_in_source = before.chars().count() + 1;
            Snippet::source(before + &marked + &after)
                .path(&origin)
                .line_start(line)
                .annotation(annotation)
        });

        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut title = level.primary_title(one_line(self.message));
        if let Some(code) = self.code {
            title = title.id(code);
        }
        let group = title
            .elements(
                snippet.is_none().then(|| Origin::path(&origin).line(line).char_column(column)),
            )
            .elements(snippet)
            .elements(self.notes.iter().map(|note| Level::NOTE.no_name().message(printable(note))));
        let text =
            if is_coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
        // The renderer counts the column in what it is shown, which may be only part of the line.
        text.replacen(
            &format!("{origin}:{line}:{column_in_source}"),
            &format!("{origin}:{line}:{column}"),
            1,
        )
    }
}

/// Prints a fault in some bytes of a line to standard error.
pub fn fault(message: &str, origin: &str, line: u64, source: &str, marked: Range<usize>) {
    let column = source[..marked.start].chars().count() as u64 + 1;
    let report = Report {
        severity: Severity::Error,
        code: None,
        message,
        origin,
        place: (line, column),
        source: Some((source, marked)),
        notes: Vec::new(),
    };
    remember_error();
    print(&report.render(AutoStream::choice(&io::stderr()) != ColorChoice::Never));
}

/// Prints an error that has no place in a text.
pub fn error(message: impl Display) {
    remember_error();
    note(format_args!("error: {message}"));
}

pub fn warning(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Prints a line to standard error.
pub fn note(message: impl Display) {
    print(&printable(&message.to_string()));
}

fn print(text: &str) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = progress::aside(|| io::stderr().write_all(format!("{text}\n").as_bytes()));
}

/// A phrase such as `1 game` or `2 games`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A phrase such as `game 3, Morphy - Anderssen`.
pub fn title_of(game: &Game<'_>) -> String {
    let players = ["White", "Black"].map(|tag| game.tag(tag));
    title(game.number(), players.each_ref().map(Option::as_deref))
}

fn title(game: u64, players: [Option<&str>; 2]) -> String {
    let [white, black] = players.map(|name| name.unwrap_or("?"));
    match players {
        [None, None] => format!("game {game}"),
        _ => format!("game {game}, {white:.60} - {black:.60}"),
    }
}

/// A diagnostic's message, with what only the command can add.
pub fn message_of(diagnostic: &Diagnostic) -> String {
    let message = diagnostic.message();
    match diagnostic.occurrences() {
        _ if diagnostic.code() == Code::UnknownPieceLetter => {
            format!("{message}; choose the language with --language")
        }
        _ if diagnostic.code() == Code::DoubtfulEncoding => {
            let name = message.rsplit(' ').next().unwrap_or_default();
            format!("{message}; if so, add --encoding {name}")
        }
        0 | 1 => message.into(),
        all => format!("{message} (and {} more of the kind in this game)", all - 1),
    }
}

/// A faulty game on one line.
pub fn one_line(file: &str, game: &Game<'_>, fault: &Diagnostic) -> String {
    let (line, column, code) = (fault.line(), fault.column(), fault.code());
    format!("{file}:{line}:{column}: error[{code}]: {} ({})", message_of(fault), title_of(game))
}

/// Prints what a pipeline says about a game, on one line.
pub fn game_fault(fault: &Fault) {
    let (found, file, code) = (fault.diagnostic(), fault.file(), fault.code());
    let (place, severity) =
        (format!("{file}:{}:{}", found.line(), found.column()), found.severity());
    if severity == Severity::Error {
        remember_error();
    }
    let fate = if fault.kind() == FaultKind::Salvaged { "; salvaged" } else { "" };
    let title = title(found.game(), fault.players());
    note(format_args!("{place}: {severity}[{code}]: {} ({title}{fate})", message_of(found)));
}
