use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rankfile_engine::wire::{Command, Connection, Lifeline, Request, Session, Timeouts};
use rankfile_engine::{ErrorKind, Protocol};

use super::board::EngineBoard;
use super::task::EngineTask;
use super::values::{self, EngineError, raised};

/// How often a wait lets Python see a signal.
const PULSE: Duration = Duration::from_millis(50);
/// python-chess waits for ever for a search by depth, so programs may count on long silences.
const SILENCE_IN_TIMEOUTS: u32 = 6;
const MOST_TAPPED_LINES: usize = 1 << 14;

/// A session, and who carries its bytes.
pub(super) enum Carrier {
    /// The engine crate.
    Native(Connection),
    /// Python's event loop.
    Loop(Box<Mutex<Session>>),
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Carrier {
    /// `work` must not call into Python, which could come back here.
    pub(super) fn with<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        match self {
            Self::Native(connection) => connection.with(work),
            Self::Loop(session) => work(&mut locked(session)),
        }
    }

    fn connection(&self) -> PyResult<&Connection> {
        match self {
            Self::Native(connection) => Ok(connection),
            Self::Loop(_) => Err(EngineError::new_err("an event loop runs this engine")),
        }
    }

    /// Whether this is a copy that `fork` made, whose lock may be held for ever.
    pub(super) fn is_copy(&self) -> bool {
        matches!(self, Self::Native(connection) if !connection.is_ours())
    }

    /// Blocks until something holds, with the GIL released.
    pub(super) fn wait(
        &self,
        py: Python<'_>,
        holds: impl Fn(&mut Session) -> bool + Sync,
    ) -> PyResult<()> {
        let connection = self.connection()?;
        while py.detach(|| connection.wait(PULSE, |session| holds(session).then_some(()))).is_none()
        {
            py.check_signals()?;
        }
        Ok(())
    }
}

/// A talk with an engine, whose process either we or an event loop own.
#[pyclass(frozen, module = "rankfile._native")]
pub(crate) struct EngineSession {
    carrier: Arc<Carrier>,
    lifeline: Mutex<Option<Lifeline>>,
    tapped: Mutex<Option<Receiver<String>>>,
}

fn session(is_xboard: bool) -> Session {
    Session::new(if is_xboard { Protocol::XBoard } else { Protocol::Uci }, None)
}

/// As `subprocess` gives it.
fn return_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return -signal;
    }
    status.code().unwrap_or(1)
}

impl EngineSession {
    fn over(carrier: Carrier) -> Self {
        Self { carrier: Arc::new(carrier), lifeline: Mutex::default(), tapped: Mutex::default() }
    }

    fn begin(&self, command: Command) -> PyResult<EngineTask> {
        if self.carrier.is_copy() {
            return Err(EngineError::new_err(
                "an engine cannot be used after fork: start one in each process",
            ));
        }
        let ticket = match &*self.carrier {
            Carrier::Native(connection) => connection.begin(command),
            Carrier::Loop(session) => locked(session).begin(command),
        };
        Ok(EngineTask::new(self.carrier.clone(), ticket))
    }
}

/// Whether to ponder, whether a draw is offered, the opponent and the number of the clock.
type Play<'py> = (bool, bool, Option<Bound<'py, PyAny>>, Option<u64>);
type OptionFields = (String, String, Py<PyAny>, Option<i64>, Option<i64>, Vec<String>);

#[pymethods]
impl EngineSession {
    #[new]
    fn new(is_xboard: bool) -> Self {
        Self::over(Carrier::Loop(Box::new(Mutex::new(session(is_xboard)))))
    }

    /// Starts a program, whose bytes the engine crate then carries.
    #[staticmethod]
    fn spawn(
        is_xboard: bool,
        program: OsString,
        arguments: Vec<OsString>,
        cwd: Option<PathBuf>,
        env: Option<Vec<(OsString, OsString)>>,
    ) -> PyResult<Self> {
        let mut command = process::Command::new(program);
        command.args(arguments);
        if let Some(folder) = cwd {
            command.current_dir(folder);
        }
        if let Some(variables) = env {
            command.env_clear().envs(variables);
        }
        let connection = Connection::open(&mut command, session(is_xboard)).map_err(raised)?;
        Ok(Self::over(Carrier::Native(connection)))
    }

    fn set_timeout(&self, seconds: Option<f64>) -> PyResult<()> {
        let timeouts = (seconds.map(values::duration).transpose()?)
            .map(|answer| Timeouts { answer, progress: SILENCE_IN_TIMEOUTS * answer });
        self.carrier.with(|session| session.set_timeouts(timeouts));
        Ok(())
    }

    /// The dicts `id`, `features`, `config` and `target_config`.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let settings = self.carrier.with(|session| session.settings().clone());
        let all = [&settings.id, &settings.features, &settings.current, &settings.target];
        all.into_iter().map(|it| values::dict(py, it)).collect()
    }

    fn options(&self, py: Python<'_>) -> PyResult<Vec<OptionFields>> {
        let options = self.carrier.with(|session| session.settings().options.clone());
        let fields = options.iter().map(|it| {
            let default = values::object(py, it.default())?;
            Ok((
                it.name().into(),
                it.kind().to_string(),
                default,
                it.min(),
                it.max(),
                it.choices().into(),
            ))
        });
        fields.collect()
    }

    fn start(&self) -> PyResult<EngineTask> {
        self.begin(Command::Start)
    }

    fn ping(&self) -> PyResult<EngineTask> {
        self.begin(Command::Ping)
    }

    fn settle(&self) -> PyResult<EngineTask> {
        self.begin(Command::Settle)
    }

    fn configure(&self, options: &Bound<'_, PyDict>) -> PyResult<EngineTask> {
        self.begin(Command::Configure(values::options(options)?))
    }

    fn introduce(
        &self,
        opponent: Option<&Bound<'_, PyAny>>,
        rating: Option<i64>,
    ) -> PyResult<EngineTask> {
        self.begin(Command::Introduce(opponent.map(values::opponent).transpose()?, rating))
    }

    fn result(&self, board: &EngineBoard, text: String) -> PyResult<EngineTask> {
        self.begin(Command::Result(board.root.clone(), text))
    }

    #[pyo3(signature = (board, limit, game, info, moves, options, *, lines = 1, streams = false, play = None))]
    #[expect(clippy::too_many_arguments, reason = "they are those of python-chess's calls")]
    fn search(
        &self,
        board: Bound<'_, EngineBoard>,
        limit: Option<&Bound<'_, PyAny>>,
        game: u64,
        info: u32,
        moves: Option<Vec<String>>,
        options: &Bound<'_, PyDict>,
        lines: u32,
        streams: bool,
        play: Option<Play<'_>>,
    ) -> PyResult<EngineTask> {
        let has_choice = moves.as_ref().is_none_or(|moves| !moves.is_empty());
        let is_analysis = play.is_none();
        let (ponders, offers_draw, opponent, clock) = play.unwrap_or_default();
        let request = Request {
            game,
            clock,
            is_analysis,
            lines,
            moves,
            options: values::options(options)?,
            opponent: opponent.as_ref().map(values::opponent).transpose()?,
            ponders,
            offers_draw,
            wants_reports: info != 0,
            streams,
            ..Request::new(board.get().root.clone(), limit.map(values::limit).transpose()?)
        };
        Ok(self.begin(Command::Search(Box::new(request)))?.about(board.unbind(), info, has_choice))
    }

    /// Sends a line that is no part of any command.
    fn say(&self, line: &str) {
        self.carrier.with(|session| session.say(line));
    }

    fn quit(&self) {
        self.carrier.with(Session::quit);
    }

    /// Raises why the talk is over, if it is.
    fn check(&self) -> PyResult<()> {
        self.carrier.with(|session| session.ending().cloned()).map(raised).map_or(Ok(()), Err)
    }

    // For an event loop that owns the process.

    /// Has the process killed when ours ends.
    fn tie(&self, pid: u32, is_group: bool) -> PyResult<()> {
        *locked(&self.lifeline) = Some(Lifeline::new(pid, is_group)?);
        Ok(())
    }

    /// Takes bytes of the engine's, and returns the lines that they complete.
    fn feed(&self, is_error: bool, bytes: &[u8]) -> Vec<String> {
        let mut lines = Vec::new();
        let keep = |line: &str| lines.push(line.to_owned());
        self.carrier
            .with(|it| if is_error { it.feed_errors(bytes, keep) } else { it.feed(bytes, keep) });
        lines
    }

    /// Does what is due, and returns what is to be sent and the seconds until the next turn.
    fn turn(&self) -> (String, Option<f64>) {
        self.carrier.with(|session| {
            session.tick();
            let delay = session.deadline().map(|due| due.saturating_duration_since(Instant::now()));
            (session.take_output(), delay.as_ref().map(Duration::as_secs_f64))
        })
    }

    fn end(&self, message: &str) {
        self.carrier.with(|session| session.end(ErrorKind::Died, message));
        *locked(&self.lifeline) = None;
    }

    // For a process of ours.

    fn pid(&self) -> PyResult<u32> {
        Ok(self.carrier.connection()?.pid())
    }

    fn returncode(&self) -> PyResult<Option<i32>> {
        Ok(self.carrier.connection()?.status().map(return_code))
    }

    /// Waits until the talk is over.
    fn wait_for_end(&self, py: Python<'_>) -> PyResult<()> {
        self.carrier.wait(py, |session| session.ending().is_some())
    }

    fn kill(&self, py: Python<'_>) -> PyResult<Option<i32>> {
        let connection = self.carrier.connection()?;
        Ok(connection.is_ours().then(|| py.detach(|| connection.kill())).flatten().map(return_code))
    }

    /// Starts or stops keeping the engine's lines for `tapped_lines`.
    fn tap(&self, is_on: bool) -> PyResult<()> {
        let (sender, receiver) = is_on.then(|| mpsc::sync_channel(MOST_TAPPED_LINES)).unzip();
        self.carrier.connection()?.tap(sender);
        *locked(&self.tapped) = receiver;
        Ok(())
    }

    /// Does what is due, and returns the lines that were kept since the last call.
    fn tapped_lines(&self) -> PyResult<Vec<String>> {
        self.carrier.connection()?.catch_up();
        Ok(locked(&self.tapped).iter().flat_map(Receiver::try_iter).collect())
    }
}
