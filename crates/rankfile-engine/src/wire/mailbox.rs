//! Where the answers to a command wait for whoever gave it.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Protocol, Report};
use crate::Result;
use crate::outlook::Outlook;

/// More lines than any position has moves.
const MOST_LINES: usize = 1024;
/// With this many bytes of reports unread, the oldest are dropped.
const MOST_UNREAD: usize = 64 << 20;

/// Names a command that was given, and its [`Mailbox`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ticket(pub u64);

/// How a command ended. Only a search fills it in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The move, as the engine wrote it. An XBoard engine gives none when it analyses, resigns
    /// or claims a result.
    pub best: Option<String>,
    /// The reply that it expects.
    pub ponder: Option<String>,
    /// Whether it offers a draw.
    pub offers_draw: bool,
    /// Whether it resigns.
    pub resigns: bool,
    /// Whether the search was told to stop.
    pub was_stopped: bool,
    /// The time from the order to search until the answer.
    pub elapsed: Duration,
}

/// What has come of a command so far.
#[derive(Debug, Default)]
pub struct Mailbox {
    /// Whether the search has begun.
    pub has_started: bool,
    /// The last word on each line of the search.
    pub lines: Vec<Report>,
    /// How the command ended, once it has.
    pub outcome: Option<Result<Answer>>,
    /// As text, which takes less room.
    unread: VecDeque<(Protocol, Box<str>)>,
    unread_bytes: usize,
}

impl Mailbox {
    /// Files a report, and with `unread` also keeps its text for [`next_report`](Self::next_report).
    pub(super) fn file(&mut self, report: Report, unread: Option<(Protocol, &str)>) {
        let index = (report.multipv.unwrap_or(1) as usize).saturating_sub(1);
        // Some engines fill up the lines for which they have no move with this score.
        let is_filler = index > 0 && matches!(report.score, Some((Outlook::Loses(0), _)));
        if is_filler || index >= MOST_LINES {
            return;
        }
        if self.lines.len() <= index {
            self.lines.resize_with(index + 1, Report::default);
        }
        self.lines[index].update(report);
        if let Some((protocol, text)) = unread {
            self.unread_bytes += footprint(text);
            self.unread.push_back((protocol, text.into()));
            while self.unread_bytes > MOST_UNREAD {
                self.pop();
            }
        }
    }

    fn pop(&mut self) -> Option<(Protocol, Box<str>)> {
        self.unread.pop_front().inspect(|(_, text)| self.unread_bytes -= footprint(text))
    }

    /// Whether a report waits to be read.
    pub fn has_report(&self) -> bool {
        !self.unread.is_empty()
    }

    /// The oldest report that has not been read.
    pub fn next_report(&mut self) -> Option<Report> {
        match self.pop()? {
            (Protocol::Uci, text) => Some(Report::from_uci(&text)),
            (Protocol::XBoard, text) => Report::from_xboard(&text),
        }
    }
}

/// A line takes room in the queue and in the allocator too.
fn footprint(text: &str) -> usize {
    text.len() + 64
}
