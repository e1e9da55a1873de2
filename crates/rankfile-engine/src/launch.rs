use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::wire::Timeouts;
use crate::{Engine, Error, ErrorKind, Protocol, Result, Value};

/// Where Debian puts engines. It is not on every `PATH`.
const GAMES: &str = "/usr/games";

/// How to start an engine.
///
/// ```no_run
/// let engine = rankfile_engine::Launch::find()?.option("Hash", 256).start()?;
/// println!("{}", engine.name());
/// # Ok::<(), rankfile_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Launch {
    pub(crate) program: PathBuf,
    arguments: Vec<OsString>,
    pub(crate) protocol: Protocol,
    pub(crate) options: Vec<(String, Value)>,
    /// Options that are set only if the engine has them.
    pub(crate) wishes: Vec<(String, Value)>,
    pub(crate) elo: Option<u32>,
    pub(crate) timeouts: Timeouts,
}

impl Launch {
    /// A program by its path; or by a name on `PATH`, in Debian's games folder or in the working
    /// directory. It is never given to a shell.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        let program = program.into();
        let here =
            || Some(Path::new(".").join(&program)).filter(|it| is_bare(&program) && is_program(it));
        let launch = Self {
            program: located(&program).or_else(here).unwrap_or(program),
            arguments: Vec::new(),
            protocol: Protocol::Uci,
            options: Vec::new(),
            wishes: Vec::new(),
            elo: None,
            timeouts: Timeouts { answer: Duration::ZERO, progress: Duration::ZERO },
        };
        launch.timeout(Duration::from_secs(10))
    }

    /// The program that the variable `RANKFILE_ENGINE` names, or else an installed Stockfish.
    ///
    /// # Errors
    ///
    /// If there is neither. The message says how to install one.
    pub fn find() -> Result<Self> {
        let named = env::var_os("RANKFILE_ENGINE").filter(|name| !name.is_empty());
        let program = named.map(PathBuf::from).or_else(|| located(Path::new("stockfish")));
        program.map(Self::new).ok_or_else(|| {
            Error::new(
                ErrorKind::CannotStart(std::io::ErrorKind::NotFound),
                "no engine was found: install Stockfish (apt install stockfish, brew install \
                 stockfish, or stockfishchess.org), or name a program in RANKFILE_ENGINE",
            )
        })
    }

    /// Adds an argument for the program.
    pub fn argument(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    /// The protocol, which is UCI by default.
    pub fn protocol(self, protocol: Protocol) -> Self {
        Self { protocol, ..self }
    }

    /// Sets an option once the engine has started.
    pub fn option(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.options.push((name.into(), value.into()));
        self
    }

    /// As [`option`](Self::option), but an engine that lacks the option is started all the same.
    pub fn option_if_known(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.wishes.push((name.into(), value.into()));
        self
    }

    /// Has the engine play at this strength, through `UCI_LimitStrength` and `UCI_Elo`.
    pub fn elo(self, elo: u32) -> Self {
        Self { elo: Some(elo), ..self }
    }

    /// How long to wait for an answer that is due: 10 seconds by default. A search that only depth,
    /// nodes or a mate ends may go without progress for twice that, and for longer as it deepens.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeouts: Timeouts { answer: timeout, progress: timeout.saturating_mul(2) }, ..self }
    }

    /// Tells the engine of folders of Syzygy tablebases, if it can use them.
    pub fn tablebases(self, folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        match env::join_paths(folders.into_iter().map(|folder| folder.as_ref().to_owned())) {
            Ok(list) if !list.is_empty() => {
                self.option_if_known("SyzygyPath", list.display().to_string())
            }
            _ => self,
        }
    }

    /// The program, as it was found.
    pub fn program(&self) -> &Path {
        &self.program
    }

    /// Starts the engine, sets its options and waits until it is ready.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, does not answer as an engine, or refuses an option.
    pub fn start(&self) -> Result<Engine> {
        Engine::start(self, None)
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}

fn is_bare(name: &Path) -> bool {
    name.components().count() == 1 && name.is_relative()
}

/// Where the program of a bare name is installed.
fn located(name: &Path) -> Option<PathBuf> {
    if !is_bare(name) {
        return None;
    }
    let with_ending = name.with_extension(env::consts::EXE_EXTENSION);
    let name = if name.extension().is_none() { &with_ending } else { name };
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    folders.chain([GAMES.into()]).map(|folder| folder.join(name)).find(|path| is_program(path))
}

fn is_program(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 == 0 {
        return false;
    }
    metadata.is_file()
}
