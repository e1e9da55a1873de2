//! The flags that choose an engine and say how long it thinks.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use rankfile_engine::{ErrorKind, Launch};

use crate::Soundness;
use crate::output::report;

#[derive(clap::Args)]
pub struct EngineArgs {
    /// A UCI engine [default: RANKFILE_ENGINE, or an installed Stockfish]
    #[arg(long, value_name = "PROGRAM", help_heading = "Engine")]
    pub engine: Option<PathBuf>,

    #[command(flatten)]
    setup: SetupArgs,
}

/// What is the same for every engine of a command.
#[derive(clap::Args)]
pub struct SetupArgs {
    /// Set an option of the engine, such as Hash=256; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, help_heading = "Engine")]
    option: Vec<(String, String)>,

    /// Give the engine's program an argument; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Engine")]
    engine_arg: Vec<OsString>,

    /// How long an engine may be late with an answer; a search may be silent for twice that
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Engine")]
    timeout: Duration,
}

impl EngineArgs {
    /// How to start the engine that was named, or else the one that is installed.
    pub fn launch(&self) -> rankfile_engine::Result<Launch> {
        let launch = self.engine.as_ref().map_or_else(Launch::find, |it| Ok(Launch::new(it)))?;
        Ok(self.setup.apply(launch))
    }
}

impl SetupArgs {
    pub fn apply(&self, launch: Launch) -> Launch {
        with_setup(launch.timeout(self.timeout), &self.option, &self.engine_arg)
    }
}

pub fn with_setup(launch: Launch, options: &[(String, String)], arguments: &[OsString]) -> Launch {
    let launch = arguments.iter().fold(launch, Launch::argument);
    options.iter().fold(launch, |launch, (name, value)| launch.option(name, value.as_str()))
}

/// Ends a command whose engine has failed: with code 2 if it could not be started as asked,
/// and else with a report and code 1.
pub fn failure(error: rankfile_engine::Error) -> Result<Soundness> {
    if matches!(
        error.kind(),
        ErrorKind::CannotStart(_) | ErrorKind::BadOption | ErrorKind::Unsupported
    ) {
        return Err(error.into());
    }
    report::error(error);
    Ok(Soundness::Faulty)
}

/// A button has no value, and so needs no `=`.
pub fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    match name.trim() {
        "" => Err("an option is given as in Hash=256"),
        name => Ok((name.into(), value.trim().into())),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text.parse().ok().filter(|seconds| (0.001..=YEAR).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 up to a year")
}
