//! The flags that choose an engine and say how long it thinks.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use rankfile_engine::{Analyst, ErrorKind, Launch, Limit, Pool};
use rankfile_syzygy::Tablebases;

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

// What is the same for every engine of a command.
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

// How long each search is, and what it can look up.
#[derive(clap::Args)]
pub struct SearchArgs {
    /// Search each position so many halfmoves deep
    #[arg(long, value_name = "N", group = "effort", value_parser = clap::value_parser!(u32).range(1..=1000), help_heading = "Engine")]
    depth: Option<u32>,

    /// Search so many nodes in each position
    #[arg(long, value_name = "N", group = "effort", value_parser = clap::value_parser!(u64).range(1..=i64::MAX as u64), help_heading = "Engine")]
    nodes: Option<u64>,

    /// Search each position for so long
    #[arg(long, value_name = "SECONDS", group = "effort", value_parser = seconds, help_heading = "Engine")]
    time: Option<Duration>,

    /// A folder of Syzygy tablebases, which decide where they cover a position; may be repeated
    #[arg(long, value_name = "DIR", help_heading = "Engine")]
    pub tablebases: Vec<PathBuf>,
}

impl SearchArgs {
    pub fn limit(&self) -> Option<Limit> {
        let limit = Limit::new();
        (self.depth.map(|plies| limit.depth(plies)))
            .or(self.nodes.map(|nodes| limit.nodes(nodes)))
            .or(self.time.map(|time| limit.time(time)))
    }

    /// Whether a search gives the same result each time.
    pub fn is_repeatable(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    pub fn open_tablebases(&self) -> Result<Option<Arc<Tablebases>>> {
        let mut tablebases = Tablebases::new();
        for folder in &self.tablebases {
            ensure!(
                tablebases.add_folder(folder)? > 0,
                "{} holds no Syzygy tables",
                folder.display()
            );
        }
        Ok((!self.tablebases.is_empty()).then(|| Arc::new(tablebases)))
    }

    /// Starts the engines. Without a limit, they search to `depth`.
    pub fn start(
        &self,
        engine: &EngineArgs,
        depth: u32,
        threads: usize,
    ) -> Result<(Pool, Analyst)> {
        let limit = self.limit().unwrap_or(Limit::new().depth(depth));
        let analyst = Analyst::new(limit).tablebases(self.open_tablebases()?);
        Ok((Pool::new(&engine.launch()?.tablebases(&self.tablebases), threads)?, analyst))
    }

    /// All that the result of a search depends on, besides the engine's name.
    pub fn describe(&self, engine: &EngineArgs) -> String {
        let SetupArgs { option, engine_arg, .. } = &engine.setup;
        let program = engine.launch().map(|launch| launch.program().to_owned()).unwrap_or_default();
        format!(
            "{:?}",
            (program, engine_arg, option, self.depth, self.nodes, self.time, &self.tablebases)
        )
    }
}

/// Decides when an engine that fails on some of its work is not worth going on with.
#[derive(Default)]
pub struct Failures {
    pub count: u64,
    /// Those of them that trying again would not mend.
    pub unsupported: u64,
    in_a_row: u32,
    has_worked: bool,
}

impl Failures {
    pub fn note_success(&mut self) {
        (self.in_a_row, self.has_worked) = (0, true);
    }

    /// Reports a failure on `what`, and returns whether to go on.
    pub fn report(&mut self, what: &str, error: &rankfile_engine::Error) -> bool {
        const MOST_IN_A_ROW: u32 = 3;
        report::error(format_args!("{what}: {error}"));
        self.count += 1;
        self.unsupported += u64::from(matches!(error.kind(), ErrorKind::Unsupported));
        match error.kind() {
            ErrorKind::Unsupported | ErrorKind::IllegalMove => true,
            ErrorKind::TimedOut | ErrorKind::Flooded if !self.has_worked => false,
            _ => {
                self.in_a_row += 1;
                self.in_a_row < MOST_IN_A_ROW
            }
        }
    }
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
