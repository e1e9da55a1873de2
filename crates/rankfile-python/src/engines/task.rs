use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rankfile_engine::ErrorKind;
use rankfile_engine::wire::{Answer, Mailbox, Report, Ticket, is_no_move};

use super::board::EngineBoard;
use super::session::Carrier;
use super::values::{EngineError, raised};

/// A command that an engine was given.
#[pyclass(frozen, module = "rankfile._native")]
pub(crate) struct EngineTask {
    carrier: Arc<Carrier>,
    ticket: Ticket,
    search: Option<Search>,
}

struct Search {
    board: Py<EngineBoard>,
    /// The members of `Info` that are wanted.
    info: u32,
    /// False if it was given no move to choose from.
    has_choice: bool,
}

/// How far a command has come. Each stage also holds once the command has ended.
fn has_reached(mailbox: &Mailbox, stage: &str) -> bool {
    mailbox.outcome.is_some()
        || match stage {
            "started" => mailbox.has_started,
            "report" => mailbox.has_report(),
            _ => false,
        }
}

impl EngineTask {
    pub(super) fn new(carrier: Arc<Carrier>, ticket: Ticket) -> Self {
        Self { carrier, ticket, search: None }
    }

    pub(super) fn about(mut self, board: Py<EngineBoard>, info: u32, has_choice: bool) -> Self {
        self.search = Some(Search { board, info, has_choice });
        self
    }

    fn search(&self) -> PyResult<&Search> {
        self.search.as_ref().ok_or_else(|| EngineError::new_err("this command is no search"))
    }

    fn read<T>(&self, read: impl FnOnce(&mut Mailbox) -> Option<T>) -> Option<T> {
        self.carrier.with(|session| read(session.mailbox(self.ticket)?))
    }

    fn answer(&self) -> PyResult<Answer> {
        let outcome = self.read(|mailbox| mailbox.outcome.clone());
        outcome.ok_or_else(|| EngineError::new_err("the command has not ended"))?.map_err(raised)
    }
}

#[pymethods]
impl EngineTask {
    /// Whether it is `started`, has a `report` to read, or is `done`.
    fn has(&self, stage: &str) -> bool {
        self.read(|mailbox| Some(has_reached(mailbox, stage))).unwrap_or(true)
    }

    /// Blocks until `has(stage)`.
    fn wait(&self, py: Python<'_>, stage: &str) -> PyResult<()> {
        self.carrier.wait(py, |it| it.mailbox(self.ticket).is_none_or(|it| has_reached(it, stage)))
    }

    /// Raises the error that it has ended with, if it has.
    fn check(&self) -> PyResult<()> {
        self.read(|mailbox| mailbox.outcome.clone()?.err()).map(raised).map_or(Ok(()), Err)
    }

    fn stop(&self) {
        self.carrier.with(|session| session.stop(self.ticket));
    }

    /// The oldest unread `InfoDict` that is not empty.
    fn next_info<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let search = self.search()?;
        while let Some(report) = self.read(Mailbox::next_report) {
            let info = search.board.get().info(py, &report, search.info)?;
            if !info.is_empty() {
                return Ok(Some(info));
            }
        }
        Ok(None)
    }

    /// The last word on each line. There is at least one.
    fn lines<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let search = self.search()?;
        let mut reports = self.read(|mailbox| Some(mailbox.lines.clone())).unwrap_or_default();
        reports
            .resize_with(if search.info == 0 { 1 } else { reports.len().max(1) }, Report::default);
        reports.iter().map(|report| search.board.get().info(py, report, search.info)).collect()
    }

    /// The move and the expected reply as far as there are any; and whether the engine offers a
    /// draw, resigns, was stopped, and wrote the null move.
    fn result<'py>(&self, py: Python<'py>) -> PyResult<(Vec<Bound<'py, PyAny>>, [bool; 4])> {
        let (search, answer) = (self.search()?, self.answer()?);
        let (board, word) = (search.board.get(), answer.best.as_deref());
        let flags = [answer.offers_draw, answer.resigns, answer.was_stopped, word == Some("0000")];
        let Some(word) = word else { return Ok((Vec::new(), flags)) };
        let text = format!("{word} {}", answer.ponder.as_deref().unwrap_or_default());
        let moves = board.line(py, &text)?;
        let may_pass = !search.has_choice || answer.was_stopped || board.may_be_over();
        if moves.is_empty() && !(is_no_move(word) && may_pass) {
            let word: String = word.chars().take(20).collect();
            let message = format!("the engine played the illegal move {word:?}");
            return Err(raised(self.carrier.with(|session| {
                session.played(self.ticket, None, None);
                session.blame(ErrorKind::IllegalMove, message)
            })));
        }
        Ok((moves.iter().collect(), flags))
    }

    /// Says what the answer is in the protocol's notation, after which the engine may ponder.
    fn played(&self, best: Option<&str>, ponder: Option<&str>) {
        self.carrier.with(|session| session.played(self.ticket, best, ponder));
    }
}

impl Drop for EngineTask {
    fn drop(&mut self) {
        if !self.carrier.is_copy() {
            self.carrier.with(|session| session.forget(self.ticket));
        }
    }
}
