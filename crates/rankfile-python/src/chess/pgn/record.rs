//! A game as it was replayed. It makes Python objects only of the parts that are asked for.

use std::ops::{ControlFlow, Range};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use rankfile::chess::LenientMove;
use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::{Comment, Diagnostic, Game, Glyph, Severity, Step, Visitor};

use crate::chess::move_pool;
use crate::chess::moves::Move;

enum Event {
    Move(LenientMove),
    /// A part of [`GameRecord::comments`].
    Comment(Range<usize>),
    Glyph(u8),
    BeginVariation,
    EndVariation,
    /// An error at this offset cuts a variation short.
    Fault(u64),
}

/// Whether it is an error, its code, message, line and column, the text at fault, and the FEN there.
type Finding = (bool, &'static str, String, u64, u64, String, Option<String>);

/// The moves, annotations and faults of one game.
#[pyclass(frozen, module = "rankfile._native")]
#[derive(Default)]
pub(crate) struct GameRecord {
    events: Vec<Event>,
    comments: String,
    main_line: Vec<LenientMove>,
    depth: usize,
    is_chess960: bool,
    /// Whether the tags gave a position to start from.
    #[pyo3(get)]
    has_started: bool,
    /// The result that closes the moves, if there is one.
    #[pyo3(get)]
    marker: Option<&'static str>,
    /// The errors and the warnings, in their order.
    #[pyo3(get)]
    findings: Vec<Finding>,
}

impl GameRecord {
    pub(super) fn of(game: &Game<'_>) -> Self {
        let mut record = Self {
            events: Vec::with_capacity(256),
            main_line: Vec::with_capacity(128),
            ..Self::default()
        };
        let describe = |found: Diagnostic| {
            let (excerpt, place) = game.excerpt(&found);
            (
                found.severity() == Severity::Error,
                found.code().as_str(),
                found.message().to_owned(),
                found.line(),
                found.column(),
                excerpt[place].to_owned(),
                found.position().map(|position| position.fen().into()),
            )
        };
        let findings = game.salvage(&mut record);
        if !findings.is_empty() {
            // An error that proves to follow from another is withdrawn.
            let stands = |at| findings.iter().any(|found| found.span().start == at);
            record.events.retain(|event| !matches!(*event, Event::Fault(at) if !stands(at)));
        }
        record.findings = findings.into_iter().map(describe).collect();
        // An error can leave variations open.
        record.events.extend((0..record.depth).map(|_| Event::EndVariation));
        let results = ["1-0", "0-1", "1/2-1/2", "*"];
        let written = results.into_iter().find(|result| game.bytes().ends_with(result.as_bytes()));
        record.marker = written.or(Some(game.result().as_str()).filter(|&result| result != "*"));
        record
    }

    fn objects<'py>(&self, py: Python<'py>, events: &[Event]) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let object = |event: &Event| match event {
            Event::Move(ply) => Move::of(*ply).into_bound_py_any(py),
            Event::Comment(place) => self.comments[place.clone()].into_bound_py_any(py),
            Event::Glyph(number) => number.into_bound_py_any(py),
            Event::BeginVariation => true.into_bound_py_any(py),
            Event::EndVariation => false.into_bound_py_any(py),
            Event::Fault(_) => Ok(py.None().into_bound(py)),
        };
        events.iter().map(object).collect()
    }

    fn opening_length(&self) -> usize {
        self.events.iter().take_while(|event| !matches!(event, Event::Move(_))).count()
    }
}

#[pymethods]
impl GameRecord {
    /// The moves of the main line.
    fn main_line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        move_pool::objects(py, self.main_line.iter().copied())
    }

    /// The comments and glyphs before the first move.
    fn opening<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.objects(py, &self.events[..self.opening_length()])
    }

    /// All from the first move on: a `Move`, a comment as `str`, a glyph as `int`, `True` where
    /// a variation begins, `None` where the next error cuts it short, and `False` where it ends.
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.objects(py, &self.events[self.opening_length()..])
    }
}

impl Visitor for GameRecord {
    fn start(&mut self, _: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        (self.has_started, self.is_chess960) = (true, is_chess960);
        ControlFlow::Continue(())
    }

    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        let ply = LenientMove::from_move(step.played(), self.is_chess960);
        self.events.push(Event::Move(ply));
        if self.depth == 0 {
            self.main_line.push(ply);
        }
        ControlFlow::Continue(())
    }

    /// As in python-chess, a comment loses one space at each end and keeps other white space.
    fn comment(&mut self, comment: Comment<'_>) {
        let (raw, start) = (comment.raw(), self.comments.len());
        let raw = raw.strip_prefix(b" ").unwrap_or(raw);
        let raw = raw.strip_suffix(b" ").unwrap_or(raw);
        let before = &raw[..raw.len() - raw.trim_ascii_start().len()];
        let after = &raw[raw.trim_ascii_end().len().max(before.len())..];
        self.comments.extend(before.iter().copied().map(char::from));
        self.comments.push_str(&comment.text());
        self.comments.extend(after.iter().copied().map(char::from));
        self.events.push(Event::Comment(start..self.comments.len()));
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.events.push(Event::Glyph(glyph.number()));
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
        self.events.push(Event::BeginVariation);
    }

    fn error_in_variation(&mut self, error: &Diagnostic) {
        self.events.push(Event::Fault(error.span().start));
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
        self.events.push(Event::EndVariation);
    }
}
