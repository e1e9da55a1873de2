//! What the protocols share: the lines to send, the mailboxes, and what the engine owes by when.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::time::{Duration, Instant};

use super::{Answer, Mailbox, Protocol, Report, Request, Settings, Ticket};
use crate::{Limit, Result};

/// An engine that prints more than this for one answer is taken to print without end.
pub(super) const MOST_BYTES: usize = 256 << 20;
/// Each depth takes longer than all before it, so a silence may grow with the search.
const SILENCE_GROWTH: u32 = 20;

/// How long an engine is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// For an answer that is due.
    pub answer: Duration,
    /// For progress in a search that time does not bound.
    pub progress: Duration,
}

/// What an engine owes us.
enum Debt {
    Nothing,
    /// An answer, within so long.
    Answer {
        what: &'static str,
        since: Instant,
        allowed: Duration,
    },
    /// Progress towards a limit; with the depth, nodes and root move that it has reached.
    Progress {
        limit: Limit,
        since: Instant,
        last: Instant,
        reached: (u32, u64, u32),
    },
}

/// What a dialect works with.
pub(super) struct Desk {
    pub(super) settings: Settings,
    pub(super) alarm: Option<Instant>,
    protocol: Protocol,
    pub(super) timeouts: Option<Timeouts>,
    pub(super) output: String,
    pub(super) mailboxes: BTreeMap<Ticket, Mailbox>,
    pub(super) current: Option<Ticket>,
    pub(super) streams: bool,
    debt: Debt,
    bytes_owing: usize,
}

impl Desk {
    pub(super) fn new(protocol: Protocol, timeouts: Option<Timeouts>) -> Self {
        Self {
            settings: Settings::default(),
            alarm: None,
            protocol,
            timeouts,
            output: String::new(),
            mailboxes: BTreeMap::new(),
            current: None,
            streams: false,
            debt: Debt::Nothing,
            bytes_owing: 0,
        }
    }

    pub(super) fn say(&mut self, line: impl fmt::Display) {
        let _ = writeln!(self.output, "{line}");
    }

    /// Starts to wait for an answer that should come at once.
    pub(super) fn expect(&mut self, what: &'static str) {
        let allowed = self.timeouts.map_or(Duration::MAX, |timeouts| timeouts.answer);
        self.owe(Debt::Answer { what, since: Instant::now(), allowed });
    }

    pub(super) fn expect_nothing(&mut self) {
        self.owe(Debt::Nothing);
    }

    fn owe(&mut self, debt: Debt) {
        (self.debt, self.bytes_owing) = (debt, 0);
    }

    pub(super) fn search_starts(&mut self, request: &Request) {
        let (since, limit) = (Instant::now(), request.limit.unwrap_or_default());
        let grace = request.grace.or(self.timeouts.map(|timeouts| timeouts.answer));
        self.owe(match limit.longest(request.root.turn) {
            Some(time) => {
                let allowed = time.saturating_add(grace.unwrap_or(Duration::MAX));
                Debt::Answer { what: "its move", since, allowed }
            }
            None if limit.bounds_work() => {
                Debt::Progress { limit, since, last: since, reached: (0, 0, 0) }
            }
            None => Debt::Nothing,
        });
        self.streams = request.streams;
        if let Some(mailbox) = self.mailbox() {
            mailbox.has_started = true;
        }
    }

    pub(super) fn file(&mut self, report: Report, text: &str) {
        if let Debt::Progress { limit, last, reached, .. } = &mut self.debt {
            // Counting on beyond the limit brings the answer no nearer.
            let depth = report.depth.unwrap_or(0).min(limit.depth.unwrap_or(256)).max(reached.0);
            let nodes = report.nodes.unwrap_or(0).min(limit.nodes.unwrap_or(u64::MAX));
            let root_move = report.currmovenumber.unwrap_or(0).min(1024);
            let further = (depth, nodes.max(reached.1), root_move.max(reached.2));
            let is_beyond = report.depth.zip(limit.depth).is_some_and(|(at, most)| at > most);
            if further != *reached && !is_beyond {
                let root_move = if depth > reached.0 { root_move } else { further.2 };
                (*last, *reached) = (Instant::now(), (depth, further.1, root_move));
            }
        }
        let unread = self.streams.then_some((self.protocol, text));
        if let Some(mailbox) = self.mailbox() {
            mailbox.file(report, unread);
        }
    }

    /// Ends the present command.
    pub(super) fn finish(&mut self, outcome: Result<Answer>) {
        if let Some(mailbox) = self.mailbox() {
            mailbox.outcome = Some(outcome);
        }
        (self.current, self.alarm, self.streams) = (None, None, false);
        self.expect_nothing();
    }

    pub(super) fn done(&mut self) {
        self.finish(Ok(Answer::default()));
    }

    fn mailbox(&mut self) -> Option<&mut Mailbox> {
        self.mailboxes.get_mut(&self.current?)
    }

    /// Counts bytes that the engine has printed, and returns whether they are too many.
    pub(super) fn is_flooded_by(&mut self, bytes: usize) -> bool {
        self.bytes_owing = self.bytes_owing.saturating_add(bytes);
        self.bytes_owing > MOST_BYTES && !matches!(self.debt, Debt::Nothing)
    }

    pub(super) fn excuse(&mut self, pause: Duration) {
        if let Debt::Answer { since, .. } | Debt::Progress { last: since, .. } = &mut self.debt {
            *since = (*since + pause).min(Instant::now());
        }
    }

    /// When the engine is overdue, and after how long a wait for what.
    pub(super) fn due(&self) -> Option<(Instant, Duration, &'static str)> {
        let (from, allowed, what) = match self.debt {
            Debt::Nothing => return None,
            Debt::Answer { what, since, allowed } => (since, allowed, what),
            Debt::Progress { since, last, .. } => {
                let grown = (last - since).saturating_mul(SILENCE_GROWTH);
                (last, self.timeouts?.progress.saturating_add(grown), "progress in its search")
            }
        };
        Some((from.checked_add(allowed)?, allowed, what))
    }
}
