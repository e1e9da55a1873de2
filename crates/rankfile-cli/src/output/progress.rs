//! A progress bar on standard error, which appears only on a terminal and only on long work.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(700);

/// The bar that is being shown, which other output must get past.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `print` with the bar, if there is one, out of the way.
pub fn aside<T>(print: impl FnOnce() -> T) -> T {
    let bar = shown().clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub struct Progress(ProgressBar);

impl Progress {
    /// For reading so many bytes, if that is known.
    pub fn over_bytes(total: Option<u64>) -> Self {
        Self::new(
            total,
            match total {
                Some(_) => "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec}  {eta} left",
                None => "{spinner} {decimal_bytes}  {decimal_bytes_per_sec}",
            },
        )
    }

    /// For comparing so many games.
    pub fn over_games(total: u64) -> Self {
        Self::new(Some(total), "{wide_bar} {percent:>3}%  comparing games  {eta} left")
    }

    /// For a search, whose end is not known.
    pub fn over_positions() -> Self {
        Self::new(None, "{spinner} {human_pos} positions in {elapsed}")
    }

    /// For work by engines, of which more may turn up.
    pub fn over_work(unit: &str) -> Self {
        let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}  {{eta}} left");
        Self::new(Some(0), &template)
    }

    pub fn add_work(&self, steps: u64) {
        self.0.inc_length(steps);
    }

    /// Moves the bar to a count of steps.
    pub fn reach(&self, steps: u64) {
        self.advance(steps - self.0.position());
    }

    fn new(total: Option<u64>, template: &str) -> Self {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style))
    }

    fn advance(&self, steps: u64) {
        if self.0.is_hidden()
            && self.0.elapsed() > PATIENCE
            && io::IsTerminal::is_terminal(&io::stderr())
        {
            // Engines have a bar of their own while their games are read, and two would garble.
            shown().get_or_insert_with(|| {
                self.0.set_draw_target(ProgressDrawTarget::stderr());
                self.0.clone()
            });
        }
        self.0.inc(steps);
    }

    /// An input whose reading moves the bar.
    pub fn watch<R>(&self, input: R) -> Watched<'_, R> {
        Watched { progress: self, input }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        if !self.0.is_hidden() {
            *shown() = None;
        }
    }
}

pub struct Watched<'a, R> {
    progress: &'a Progress,
    input: R,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&count| self.progress.advance(count as u64))
    }
}

impl<R: Seek> Seek for Watched<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to)
    }
}
