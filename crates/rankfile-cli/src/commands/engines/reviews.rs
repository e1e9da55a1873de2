//! Takes the games of a collection through the engines, and gives their reviews in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rankfile_engine::{Analyst, GameLine, Journal, PendingReview, Pool, Review};
use rankfile_pgn::pipeline::{Origin, Totals};
use rankfile_pgn::{Diagnostic, ExportError, Exporter, Game, Reader, Tree};

use super::args::Failures;
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
use crate::output::progress::Progress;
use crate::output::report;

/// So many games are read ahead of the engines, so that the progress has a total.
const READ_AHEAD: usize = 4096;
const PULSE: Duration = Duration::from_millis(100);

/// A game that has passed the filters.
pub struct Entry {
    pub number: u64,
    /// What messages call it.
    pub title: String,
    /// The game as clean PGN, which takes far less room than its tree.
    pub pgn: Vec<u8>,
    /// A fairy game has none, and nor has a diagram that is no position.
    line: Option<GameLine>,
}

impl Entry {
    fn read(game: &Game<'_>, origin: &Origin) -> Result<Self, Diagnostic> {
        let mut pgn = Vec::new();
        if let Err(ExportError::Faulty(fault)) = Exporter::new().write_game(game, &mut pgn) {
            return Err(fault);
        }
        let title = format!("{}: {}", origin.name(), report::title_of(game));
        let line = game.main_line().ok().as_ref().map(GameLine::from);
        Ok(Self { number: origin.number_of(game), title, pgn, line })
    }

    pub fn tree(&self) -> Result<Tree> {
        let mut reader = Reader::new(&self.pgn[..]);
        let tree = reader.next_game()?.and_then(|game| game.tree().ok());
        tree.ok_or_else(|| anyhow!("{}: the game cannot be read back", self.title))
    }

    fn positions(&self) -> usize {
        self.line.as_ref().map_or(0, |line| line.moves().len() + 1)
    }
}

enum Work {
    Skipped,
    Remembered(Box<Review>),
    Queued(PendingReview),
}

pub struct Reviews<'a> {
    pub pool: &'a Pool,
    pub analyst: &'a Analyst,
    pub journal: Option<Journal>,
    pub failures: Failures,
    /// The games that were found in the journal.
    pub remembered: u64,
}

impl Reviews<'_> {
    /// Gives `consume` each game, with its review unless it has no line or the engine has
    /// failed on it. `consume` can pass on a failure of its own. Returns `None` if the engine
    /// failed so often that the rest was given up.
    pub fn for_each(
        &mut self,
        collection: &CollectionArgs,
        filters: &FilterArgs,
        mut consume: impl FnMut(&Entry, Option<&Review>) -> Result<()>,
    ) -> Result<Option<Totals>> {
        let progress = Progress::over_work("positions");
        let (sender, entries) = mpsc::sync_channel(READ_AHEAD);
        std::thread::scope(|scope| {
            let reading = scope.spawn(|| {
                let sender = sender;
                collection.for_each_game(filters, 1, Entry::read, |entry| {
                    progress.add_work(entry.positions() as u64);
                    Ok(sender.send(entry).map_or(ControlFlow::Break(()), ControlFlow::Continue))
                })
            });
            let is_complete = self.work_through(entries, &progress, &mut consume);
            let totals = reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            is_complete?.then_some(totals).transpose()
        })
    }

    fn work_through(
        &mut self,
        entries: mpsc::Receiver<Entry>,
        progress: &Progress,
        consume: &mut impl FnMut(&Entry, Option<&Review>) -> Result<()>,
    ) -> Result<bool> {
        let (mut window, mut done) = (VecDeque::<(Entry, Work)>::new(), 0);
        loop {
            // There is always work queued behind the first game, so that no engine waits at its end.
            let queued = |window: &VecDeque<(Entry, Work)>| -> usize {
                window.iter().skip(1).map(|(entry, _)| entry.positions() + 1).sum()
            };
            while queued(&window) < 4 * self.pool.size() {
                let next =
                    if window.is_empty() { entries.recv().ok() } else { entries.try_recv().ok() };
                let Some(entry) = next else { break };
                let work = self.start(&entry)?;
                window.push_back((entry, work));
            }
            if let Some((entry, Work::Queued(pending))) = window.front_mut() {
                let is_done = pending.is_done_within(PULSE);
                progress.reach((done + entry.positions() - pending.remaining()) as u64);
                if !is_done {
                    continue;
                }
            }
            let Some((entry, work)) = window.pop_front() else { return Ok(true) };
            done += entry.positions();
            let outcome = self.finish(work).and_then(|review| consume(&entry, review.as_ref()));
            match outcome.map_err(anyhow::Error::downcast::<rankfile_engine::Error>) {
                Ok(()) => self.failures.note_success(),
                Err(failure) => {
                    if !self.failures.report(&entry.title, &failure?) {
                        return Ok(false);
                    }
                    consume(&entry, None)?;
                }
            }
        }
    }

    fn start(&mut self, entry: &Entry) -> Result<Work> {
        let Some(line) = &entry.line else {
            let cause = "fairy games and diagrams that are no position cannot be analysed";
            report::warning(format_args!("{}: passed over, as {cause}", entry.title));
            return Ok(Work::Skipped);
        };
        let found = self.journal.as_mut().map(|journal| journal.find(line)).transpose();
        Ok(match found.context("cannot read the journal")?.flatten() {
            Some(review) => Work::Remembered(Box::new(review)),
            None => Work::Queued(self.analyst.review(self.pool, line.clone())),
        })
    }

    fn finish(&mut self, work: Work) -> Result<Option<Review>> {
        match work {
            Work::Skipped => Ok(None),
            Work::Remembered(review) => {
                self.remembered += 1;
                Ok(Some(*review))
            }
            Work::Queued(pending) => {
                let review = pending.wait()?;
                let added = self.journal.as_mut().map(|journal| journal.add(&review));
                added.transpose().context("cannot write the journal")?;
                Ok(Some(review))
            }
        }
    }
}
