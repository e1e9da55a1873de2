//! The order of commands, for either protocol.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::desk::{Desk, MOST_BYTES, Timeouts};
use super::transcript::{Splitter, Tail};
use super::uci::Uci;
use super::xboard::XBoard;
use super::{Command, Mailbox, Request, Settings, Ticket};
use crate::{Error, ErrorKind, Result};

/// The language that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// The Universal Chess Interface.
    #[default]
    Uci,
    /// The Chess Engine Communication Protocol of XBoard and WinBoard, version 2.
    XBoard,
}

/// One protocol's side of a [`Session`].
pub(super) trait Dialect: Send {
    /// Gives a command. The engine is idle, and stays so after an error.
    fn begin(&mut self, desk: &mut Desk, command: Command) -> Result<()>;
    fn hear(&mut self, desk: &mut Desk, line: &str);
    /// Cuts short a search, or pondering.
    fn stop(&mut self, desk: &mut Desk);
    fn is_idle(&self) -> bool;
    /// Learns what the last answer meant by the rules.
    fn played(&mut self, desk: &mut Desk, best: Option<&str>, ponder: Option<&str>);
    /// Turns pondering into this search, if it is the one that was expected.
    fn takes_over(&mut self, _desk: &mut Desk, _request: &Request) -> bool {
        false
    }
    /// The time that the dialect set in [`Desk::alarm`] has come.
    fn ring(&mut self, _desk: &mut Desk) {}
}

/// A talk with one engine. Its owner carries bytes to and from the process, and calls
/// [`tick`](Self::tick) at each [`deadline`](Self::deadline).
///
/// Commands are taken in order, and each stops a search that came before it.
pub struct Session {
    dialect: Box<dyn Dialect>,
    desk: Desk,
    queue: VecDeque<(Ticket, Command)>,
    last_ticket: Ticket,
    has_begun: bool,
    /// For the output and for standard error.
    streams: [(Splitter, Tail); 2],
    ending: Option<Error>,
}

impl Session {
    /// A talk that has not begun. Without `timeouts`, the engine may take for ever.
    pub fn new(protocol: Protocol, timeouts: Option<Timeouts>) -> Self {
        Self {
            dialect: match protocol {
                Protocol::Uci => Box::new(Uci::default()),
                Protocol::XBoard => Box::new(XBoard::default()),
            },
            desk: Desk::new(protocol, timeouts),
            queue: VecDeque::new(),
            last_ticket: Ticket(0),
            has_begun: false,
            streams: Default::default(),
            ending: None,
        }
    }

    /// The engine's identity and options.
    pub fn settings(&self) -> &Settings {
        &self.desk.settings
    }

    /// Changes the timeouts of the commands to come.
    pub fn set_timeouts(&mut self, timeouts: Option<Timeouts>) {
        self.desk.timeouts = timeouts;
    }

    /// Gives a command. Its mailbox stays until it is [forgotten](Self::forget).
    pub fn begin(&mut self, command: Command) -> Ticket {
        self.last_ticket.0 += 1;
        let ticket = self.last_ticket;
        let refusal = self.refusal(&command).err();
        let is_refused = refusal.is_some();
        self.desk.mailboxes.entry(ticket).or_default().outcome = refusal.map(Err);
        if is_refused {
            return ticket;
        }
        if let (Command::Search(request), None, true) =
            (&command, self.desk.current, self.queue.is_empty())
        {
            self.desk.current = Some(ticket);
            if self.dialect.takes_over(&mut self.desk, request) {
                return ticket;
            }
            self.desk.current = None;
        }
        self.queue.push_back((ticket, command));
        self.advance();
        ticket
    }

    fn refusal(&mut self, command: &Command) -> Result<()> {
        self.ending.clone().map_or(Ok(()), Err)?;
        let problem = match (command, self.has_begun) {
            (Command::Settle, _) => return Ok(()),
            (Command::Start, true) => "the engine is already initialized",
            (Command::Start, false) | (_, true) => {
                self.has_begun = true;
                return command.check();
            }
            (_, false) => "the engine is not initialized",
        };
        Err(Error::new(ErrorKind::Refused, problem))
    }

    fn advance(&mut self) {
        while !self.queue.is_empty() {
            if !self.dialect.is_idle() {
                return self.dialect.stop(&mut self.desk);
            }
            let Some((ticket, command)) = self.queue.pop_front() else { return };
            self.desk.current = Some(ticket);
            if let Err(error) = self.dialect.begin(&mut self.desk, command) {
                self.desk.finish(Err(error));
            }
        }
    }

    /// Stops a search, if it is still under way or has yet to begin.
    pub fn stop(&mut self, ticket: Ticket) {
        if self.desk.current == Some(ticket) {
            self.dialect.stop(&mut self.desk);
        } else if self.queue.back().is_some_and(|(last, _)| *last == ticket) {
            let settling = self.begin(Command::Settle);
            self.forget(settling);
        }
    }

    /// Says what a search's answer is by the rules, in the protocol's notation, so that the
    /// engine can ponder. With no `best`, its move was illegal or it gave none.
    pub fn played(&mut self, ticket: Ticket, best: Option<&str>, ponder: Option<&str>) {
        if ticket == self.last_ticket && self.ending.is_none() {
            self.dialect.played(&mut self.desk, best, ponder);
        }
    }

    /// What has come of a command.
    pub fn mailbox(&mut self, ticket: Ticket) -> Option<&mut Mailbox> {
        self.desk.mailboxes.get_mut(&ticket)
    }

    /// Drops a command's mailbox, and all that would still come to it.
    pub fn forget(&mut self, ticket: Ticket) {
        self.desk.mailboxes.remove(&ticket);
    }

    /// Sends a line that is no part of any command.
    pub fn say(&mut self, line: &str) {
        self.desk.say(line);
    }

    /// Tells the engine to quit.
    pub fn quit(&mut self) {
        self.dialect.stop(&mut self.desk);
        self.desk.say("quit");
        self.desk.expect("it to quit");
    }

    /// Takes what is to be written to the engine.
    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.desk.output)
    }

    /// Whether the engine may be printing with no one waiting: it ponders, or is only followed.
    pub(crate) fn is_unattended(&self) -> bool {
        self.ending.is_none()
            && !self.dialect.is_idle()
            && (self.desk.current.is_none() || self.desk.streams)
    }

    /// Takes bytes of the engine's output, and shows each line to `watch` too.
    pub fn feed(&mut self, bytes: &[u8], mut watch: impl FnMut(&str)) {
        let mut splitter = std::mem::take(&mut self.streams[0].0);
        splitter.feed(bytes, |line| {
            watch(line);
            self.streams[0].1.push(line);
            if self.ending.is_none() {
                self.dialect.hear(&mut self.desk, line);
                self.advance();
            }
        });
        self.streams[0].0 = splitter;
        self.count(bytes.len());
    }

    /// As [`feed`](Self::feed), for its standard error.
    pub fn feed_errors(&mut self, bytes: &[u8], mut watch: impl FnMut(&str)) {
        let (splitter, tail) = &mut self.streams[1];
        splitter.feed(bytes, |line| {
            watch(line);
            tail.push(line);
        });
        self.count(bytes.len());
    }

    fn count(&mut self, bytes: usize) {
        if self.desk.is_flooded_by(bytes) {
            let message =
                format!("the engine printed over {} MiB without an answer", MOST_BYTES >> 20);
            self.end(ErrorKind::Flooded, message);
        }
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        [self.desk.alarm, self.desk.due().map(|(due, ..)| due)].into_iter().flatten().min()
    }

    /// Does what time has made due.
    pub fn tick(&mut self) {
        let now = Instant::now();
        if self.desk.alarm.take_if(|alarm| *alarm <= now).is_some() {
            self.dialect.ring(&mut self.desk);
            self.advance();
        } else if let Some((_, allowed, what)) = self.desk.due().filter(|&(due, ..)| due <= now) {
            let seconds = (allowed.as_secs_f64() * 10.0).round() / 10.0;
            let message = format!("the engine timed out: waited {seconds} s for {what}");
            self.end(ErrorKind::TimedOut, message);
        }
    }

    /// Gives the engine back time in which we were suspended and could not hear it.
    pub(crate) fn excuse(&mut self, pause: Duration) {
        self.desk.excuse(pause);
    }

    /// An error with the engine's last lines.
    pub fn blame(&self, kind: ErrorKind, message: impl Into<String>) -> Error {
        let lines = (self.streams.iter())
            .flat_map(|(splitter, tail)| tail.lines().chain(splitter.unfinished()));
        Error::new(kind, message).with_last_lines(lines.collect())
    }

    /// Fails every command, now and to come. The owner must then end the process.
    pub fn end(&mut self, kind: ErrorKind, message: impl Into<String>) {
        if self.ending.is_none() {
            let error = self.blame(kind, message);
            self.queue.clear();
            self.desk.finish(Err(error.clone()));
            for mailbox in self.desk.mailboxes.values_mut() {
                mailbox.outcome.get_or_insert_with(|| Err(error.clone()));
            }
            self.ending = Some(error);
        }
    }

    /// Why the talk is over, if it is.
    pub fn ending(&self) -> Option<&Error> {
        self.ending.as_ref()
    }
}
