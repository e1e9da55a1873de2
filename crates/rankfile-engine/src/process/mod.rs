//! An engine's process, and the threads that carry its bytes.

mod lifeline;

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub use lifeline::Lifeline;

use crate::wire::Session;
use crate::{Error, ErrorKind, Result};

/// How long a process gets to end by itself, once it has been told to or has closed its output.
const LAST_WORDS: Duration = Duration::from_millis(500);
/// A wait that lasted this much too long means that we were suspended.
const SUSPENSION: Duration = Duration::from_secs(1);

/// A [`Session`] with a process. No call blocks on a pipe, so that an engine that has stopped
/// reading or writing cannot hold us up. Dropping it ends the process.
pub struct Connection {
    shared: Arc<Shared>,
    pid: u32,
    /// A copy of our process that `fork` made has none of the threads, and must leave the engine alone.
    parent: u32,
}

struct Shared {
    state: Mutex<State>,
    news: Condvar,
}

struct State {
    session: Session,
    child: Child,
    lifeline: Option<Lifeline>,
    /// To the thread that writes.
    input: Option<Sender<String>>,
    /// Gets each line of the output too.
    tap: Option<mpsc::SyncSender<String>>,
}

impl State {
    fn kill(&mut self) {
        (self.input, self.tap, self.lifeline) = (None, None, None);
        // It may have ended by itself.
        let _ = self.child.kill();
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state, and then does what the session asks for.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.lock();
        let result = change(&mut state);
        let has_news = Self::serve(&mut state);
        // A thread that woke while the lock was held would have to sleep again.
        drop(state);
        if has_news {
            self.news.notify_all();
        }
        result
    }

    fn serve(state: &mut State) -> bool {
        let output = state.session.take_output();
        if let Some(input) = state.input.as_ref().filter(|_| !output.is_empty()) {
            // If the engine has closed its input, it is dying or will time out.
            let _ = input.send(output);
        }
        if state.session.ending().is_some() && state.input.is_some() {
            state.kill();
        }
        state.session.take_news()
    }

    fn read(&self, mut stream: impl Read, feed: impl Fn(&mut State, &[u8])) {
        let mut buffer = vec![0; 64 << 10];
        loop {
            match stream.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return,
                Ok(count) => {
                    let is_over = self.change(|state| {
                        feed(state, &buffer[..count]);
                        state.session.ending().is_some()
                    });
                    if is_over {
                        return;
                    }
                }
            }
        }
    }

    /// Waits a little for the process to end, and for `also`.
    fn await_exit(&self, also: impl Fn() -> bool) -> Option<ExitStatus> {
        let (start, mut pause) = (Instant::now(), Duration::from_micros(200));
        loop {
            let status = self.lock().status();
            if (status.is_some() && also()) || start.elapsed() > LAST_WORDS {
                return status;
            }
            thread::sleep(pause);
            pause = (2 * pause).min(Duration::from_millis(20));
        }
    }

    fn read_output(&self, output: impl Read, errors: &JoinHandle<()>) {
        let feed = |state: &mut State, bytes: &[u8]| {
            let State { session, tap, .. } = state;
            // A tap that is full has been left open by someone who no longer reads it.
            session.feed(bytes, |line| drop(tap.as_ref().map(|tap| tap.try_send(line.into()))));
        };
        self.read(output, feed);
        self.change(|state| feed(state, b"\n"));
        let message = match self.await_exit(|| errors.is_finished()) {
            Some(status) => format!("the engine died ({status})"),
            None => "the engine closed its output".into(),
        };
        self.change(|state| state.session.end(ErrorKind::Died, message));
        self.await_exit(|| true);
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name("engine".into()).spawn(work)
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
        let (pid, (input, lines)) = (child.id(), mpsc::channel::<String>());
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let state = State { session, child, lifeline: None, input: Some(input), tap: None };
        let shared = Arc::new(Shared { state: Mutex::new(state), news: Condvar::new() });
        // From here on, an early return ends the process.
        let connection = Self { shared: shared.clone(), pid, parent: std::process::id() };
        shared.lock().lifeline = Some(Lifeline::new(pid, true)?);

        let ((mut stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        spawn(move || drop(lines.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))))?;
        let for_errors = shared.clone();
        let errors = spawn(move || {
            for_errors.read(stderr, |state, bytes| state.session.feed_errors(bytes, |_| {}));
        })?;
        spawn(move || shared.read_output(stdout, &errors))?;
        Ok(connection)
    }

    /// The id of the process.
    pub fn pid(&self) -> u32 {
        self.pid
    }

    /// Works with the session, and sends what comes of that.
    pub fn with<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        self.shared.change(|state| work(&mut state.session))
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
            let now = Instant::now();
            let Some(left) = at_most.checked_sub(now - start) else {
                if state.status().is_some() {
                    // A child of the engine may be holding its output open.
                    state.lifeline = None;
                }
                return None;
            };
            let until_due = state.session.deadline().map(|due| due.saturating_duration_since(now));
            let pause = until_due.map_or(left, |until_due| until_due.min(left));
            (state, _) = (self.shared.news.wait_timeout(state, pause))
                .unwrap_or_else(PoisonError::into_inner);
            if now.elapsed() > pause.saturating_add(SUSPENSION) {
                state.session.excuse(now.elapsed());
            }
            state.session.tick();
            if Shared::serve(&mut state) {
                self.shared.news.notify_all();
            }
        }
    }

    /// Hands each line of the engine's output to `tap` too, or to no one.
    pub fn tap(&self, tap: Option<mpsc::SyncSender<String>>) {
        self.shared.lock().tap = tap;
    }

    /// How the process ended, if it has.
    pub fn status(&self) -> Option<ExitStatus> {
        self.shared.lock().status()
    }

    /// Kills the process, and waits until it is gone.
    pub fn kill(&self) -> Option<ExitStatus> {
        self.with(|session| session.end(ErrorKind::Died, "the engine was closed"));
        self.shared.await_exit(|| true)
    }

    /// Whether we are the process that started the engine, and no copy of it.
    pub fn is_ours(&self) -> bool {
        std::process::id() == self.parent
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.is_ours() {
            self.with(Session::quit);
            self.wait(LAST_WORDS, |session| session.ending().map(drop));
            self.kill();
        }
    }
}
