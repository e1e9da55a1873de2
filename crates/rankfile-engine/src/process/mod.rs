//! An engine's process, and the carrying of its bytes.

mod lifeline;
mod pipes;
#[cfg(unix)]
mod polled;

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

pub use lifeline::Lifeline;
use pipes::{Reader, Stream, Writer};

use crate::wire::{Command as Exchange, Session, Ticket};
use crate::{Error, ErrorKind, Result};

/// How long a process gets to end by itself, once it has been told to or has closed its output.
const LAST_WORDS: Duration = Duration::from_millis(500);
/// How often we look for what no pipe announces: an exit, or room to write.
const GLANCE: Duration = Duration::from_millis(1);
/// How often the output is read while an engine thinks and no one waits for it.
const ROUND: Duration = Duration::from_millis(10);
/// A wait that lasted this much too long means that we were suspended.
const SUSPENSION: Duration = Duration::from_secs(1);

/// A [`Session`] with a process. No call blocks on a pipe, so an engine that has stopped reading
/// or writing cannot hold us up. Dropping it ends the process.
///
/// A thread that waits reads the pipes itself, as a switch between threads would cost more than all
/// else in a short search.
pub struct Connection {
    shared: Arc<Shared>,
    /// Reads while the engine ponders, or has a search that is followed.
    attendant: Option<Thread>,
    pid: u32,
    /// A copy of our process that `fork` made must leave the engine alone.
    parent: u32,
}

struct Shared {
    state: Mutex<State>,
    has_read: Condvar,
}

struct State {
    session: Session,
    child: Child,
    lifeline: Option<Lifeline>,
    /// It goes when the process is killed.
    writer: Option<Box<dyn Writer>>,
    unsent: Vec<u8>,
    /// It is away while a thread reads. The others are counted, and wait for that one.
    reader: Option<Box<dyn Reader>>,
    onlookers: usize,
    output_ended: Option<Instant>,
    have_errors_ended: bool,
    /// Gets each line of the output too.
    tap: Option<SyncSender<String>>,
}

impl State {
    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn take(&mut self, stream: Stream, bytes: &[u8]) {
        // A tap that is full has been left open by someone who no longer reads it.
        let tap = |line: &str| drop(self.tap.as_ref().map(|tap| tap.try_send(line.into())));
        match (stream, bytes) {
            (Stream::Output, []) => {
                self.session.feed(b"\n", tap);
                self.output_ended = Some(Instant::now());
            }
            (Stream::Output, _) => self.session.feed(bytes, tap),
            (Stream::Errors, []) => self.have_errors_ended = true,
            (Stream::Errors, _) => self.session.feed_errors(bytes, |_| {}),
        }
    }

    /// Ends the session once an engine that has closed its output has had its last words.
    fn notice_death(&mut self) {
        let Some(since) = self.output_ended else { return };
        let (status, is_late) = (self.status(), since.elapsed() > LAST_WORDS);
        match status {
            Some(status) if is_late || self.have_errors_ended => {
                self.session.end(ErrorKind::Died, format!("the engine died ({status})"));
            }
            None if is_late => self.session.end(ErrorKind::Died, "the engine closed its output"),
            _ => {}
        }
    }

    /// Does what the session asks for.
    fn serve(&mut self) {
        self.unsent.extend_from_slice(self.session.take_output().as_bytes());
        match &mut self.writer {
            Some(_) if self.session.ending().is_some() => {
                (self.writer, self.tap, self.lifeline) = (None, None, None);
                // It may have ended by itself.
                let _ = self.child.kill();
            }
            Some(writer) if !self.unsent.is_empty() => writer.send(&mut self.unsent),
            _ => self.unsent.clear(),
        }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits up to `patience` for the engine to print, and does all that is due.
    fn step<'a>(
        &'a self,
        mut state: MutexGuard<'a, State>,
        mut patience: Duration,
    ) -> MutexGuard<'a, State> {
        let start = Instant::now();
        if let Some(due) = state.session.deadline() {
            patience = patience.min(due.saturating_duration_since(start));
        }
        if !state.unsent.is_empty() || state.output_ended.is_some() {
            patience = patience.min(GLANCE);
        }
        let Some(mut reader) = state.reader.take() else {
            state.onlookers += 1;
            (state, _) =
                self.has_read.wait_timeout(state, patience).unwrap_or_else(PoisonError::into_inner);
            state.onlookers -= 1;
            return state;
        };
        drop(state);
        reader.receive(patience, &mut |stream, bytes| self.lock().take(stream, bytes));

        let (mut state, waited) = (self.lock(), start.elapsed());
        state.reader = Some(reader);
        if waited > patience.saturating_add(SUSPENSION) {
            state.session.excuse(waited);
        }
        state.notice_death();
        state.session.tick();
        state.serve();
        if state.onlookers > 0 {
            self.has_read.notify_all();
        }
        state
    }
}

fn attend(shared: &Weak<Shared>) {
    while let Some(shared) = shared.upgrade() {
        let state = shared.step(shared.lock(), Duration::ZERO);
        let (is_over, is_needed) =
            (state.session.ending().is_some(), state.session.is_unattended());
        drop(state);
        drop(shared);
        if is_over {
            return;
        }
        if !is_needed {
            thread::park();
        }
        thread::sleep(ROUND);
    }
}

impl Connection {
    /// Starts a program, with no shell.
    ///
    /// # Errors
    ///
    /// If the system cannot start it.
    pub fn open(command: &mut Command, session: Session) -> Result<Self> {
        Self::try_open(command, session).map_err(|error| {
            let program = command.get_program().display();
            let message = format!("cannot start the engine {program}: {error}");
            Error::new(ErrorKind::CannotStart(error.kind()), message)
        })
    }

    fn try_open(command: &mut Command, session: Session) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Lifeline::prepare(command).spawn()?;
        let (pid, ends) =
            (child.id(), child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take()));
        let opened = ends.ok_or(io::Error::from(io::ErrorKind::BrokenPipe)).and_then(
            |((input, output), errors)| {
                Ok((Lifeline::new(pid, true)?, pipes::open(input, output, errors)?))
            },
        );
        let (lifeline, (writer, reader)) =
            opened.inspect_err(|_| drop((child.kill(), child.wait())))?;
        let state = State {
            session,
            child,
            lifeline: Some(lifeline),
            writer: Some(writer),
            unsent: Vec::new(),
            reader: Some(reader),
            onlookers: 0,
            output_ended: None,
            have_errors_ended: false,
            tap: None,
        };
        let shared = Arc::new(Shared { state: Mutex::new(state), has_read: Condvar::new() });
        let watched = Arc::downgrade(&shared);
        let mut connection = Self { shared, attendant: None, pid, parent: std::process::id() };
        let attendant =
            thread::Builder::new().name("engine".into()).spawn(move || attend(&watched))?;
        connection.attendant = Some(attendant.thread().clone());
        Ok(connection)
    }

    /// The id of the process.
    pub fn pid(&self) -> u32 {
        self.pid
    }

    /// Works with the session, and sends what comes of that.
    pub fn with<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        let mut state = self.shared.lock();
        let result = work(&mut state.session);
        state.serve();
        if state.session.is_unattended() {
            self.attendant.iter().for_each(Thread::unpark);
        }
        result
    }

    /// Gives a command. What the engine has printed until now is no answer to it.
    pub fn begin(&self, command: Exchange) -> Ticket {
        self.catch_up();
        self.with(|session| session.begin(command))
    }

    /// Reads what the engine has printed, without waiting for more.
    pub fn catch_up(&self) {
        drop(self.shared.step(self.shared.lock(), Duration::ZERO));
    }

    /// Waits until `find` finds something, or for `at_most`. Meanwhile the engine's time runs out.
    pub fn wait<T>(
        &self,
        at_most: Duration,
        mut find: impl FnMut(&mut Session) -> Option<T>,
    ) -> Option<T> {
        let (start, mut state) = (Instant::now(), self.shared.lock());
        loop {
            if let Some(found) = find(&mut state.session) {
                return Some(found);
            }
            let Some(left) = at_most.checked_sub(start.elapsed()) else {
                if state.status().is_some() {
                    // A child of the engine may be holding its output open.
                    state.output_ended.get_or_insert_with(Instant::now);
                }
                return None;
            };
            state = self.shared.step(state, left);
        }
    }

    /// Hands each line of the engine's output to `tap` too, or to no one.
    pub fn tap(&self, tap: Option<SyncSender<String>>) {
        self.shared.lock().tap = tap;
    }

    /// How the process ended, if it has.
    pub fn status(&self) -> Option<ExitStatus> {
        self.shared.lock().status()
    }

    /// Kills the process, and waits until it is gone.
    pub fn kill(&self) -> Option<ExitStatus> {
        self.with(|session| session.end(ErrorKind::Died, "the engine was closed"));
        // One with a large hash table takes a while, and one that hangs in the kernel for ever.
        let start = Instant::now();
        while self.status().is_none() && start.elapsed() < 10 * LAST_WORDS {
            thread::sleep(GLANCE);
        }
        self.status()
    }

    /// Whether we are the process that started the engine, and no copy of it.
    pub fn is_ours(&self) -> bool {
        std::process::id() == self.parent
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if !self.is_ours() {
            return;
        }
        self.with(Session::quit);
        self.wait(LAST_WORDS, |session| session.ending().map(drop));
        self.kill();
        self.attendant.iter().for_each(Thread::unpark);
    }
}
