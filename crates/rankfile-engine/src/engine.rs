mod fairy;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rankfile::chess::Move;
use rankfile::chess::variant::Variant;

use crate::search::{may_be_drawn, read_move};
use crate::wire::is_no_move;
use crate::wire::{Answer, Command, Connection, Mailbox, Report, Request, Session, Ticket};
use crate::{
    Analysis, EngineOption, Error, ErrorKind, Info, Launch, Protocol, Result, Search, Value,
};

/// How often a wait looks whether the work is still wanted.
const PULSE: Duration = Duration::from_millis(100);
/// In a pool, the start of a search is slept through: half as long as the last one took, up to this.
const LONGEST_NAP: Duration = Duration::from_millis(10);

/// A running engine, from [`Launch::start`]. Dropping it ends the process.
///
/// An engine that has died, timed out or flooded us is gone, and gives that error again.
/// After any other error it can go on.
pub struct Engine {
    connection: Connection,
    protocol: Protocol,
    name: String,
    options: Vec<EngineOption>,
    game: u64,
    last_search: Duration,
    cancelled: Option<Arc<AtomicBool>>,
    /// In a pool, how to start it afresh, and the variant that it has searched.
    renewal: Option<(Launch, Option<Variant>)>,
}

impl Engine {
    pub(crate) fn start(launch: &Launch, cancelled: Option<Arc<AtomicBool>>) -> Result<Self> {
        let session = Session::new(launch.protocol, Some(launch.timeouts));
        let mut engine = Self {
            connection: Connection::open(&mut launch.command(), session)?,
            protocol: launch.protocol,
            name: String::new(),
            options: Vec::new(),
            game: 0,
            last_search: Duration::ZERO,
            renewal: cancelled.is_some().then(|| (launch.clone(), None)),
            cancelled,
        };
        engine.run(Command::Start)?;
        let settings = engine.connection.with(|session| session.settings().clone());
        let file_name = || launch.program.file_name().unwrap_or_default().display().to_string();
        let name = settings.id.get("name").map(Value::to_string).filter(|name| !name.is_empty());
        (engine.name, engine.options) = (name.unwrap_or_else(file_name), settings.options);

        let mut options = launch.wishes.clone();
        if let Some(elo) = launch.elo {
            engine.option("UCI_Elo").ok_or_else(|| Error::unsupported("a strength in Elo"))?;
            options.extend([
                ("UCI_LimitStrength".into(), true.into()),
                ("UCI_Elo".into(), elo.into()),
            ]);
        }
        options.retain(|(name, _)| engine.option(name).is_some());
        options.extend(launch.options.iter().cloned());
        engine.run(Command::Configure(options))?;
        engine.ping()?;
        Ok(engine)
    }

    /// The name that the engine gives itself, or else that of its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The options that it has declared.
    pub fn options(&self) -> &[EngineOption] {
        &self.options
    }

    /// The option of this name, whatever its case.
    pub fn option(&self, name: &str) -> Option<&EngineOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// The id of its process.
    pub fn pid(&self) -> u32 {
        self.connection.pid()
    }

    /// Whether it can still be asked things.
    pub fn is_alive(&self) -> bool {
        self.connection.status().is_none() && self.connection.with(|it| it.ending().is_none())
    }

    /// Sets an option.
    ///
    /// # Errors
    ///
    /// If there is no such option, the value does not fit it, or it is one that each search sets:
    /// `MultiPV`, `Ponder`, `UCI_Chess960` and `UCI_Variant`.
    pub fn set_option(&mut self, name: &str, value: impl Into<Value>) -> Result<()> {
        self.run(Command::Configure(vec![(name.into(), value.into())]))
    }

    /// Waits until the engine has dealt with all that it was told. This ends pondering.
    ///
    /// # Errors
    ///
    /// If it does not answer.
    pub fn ping(&mut self) -> Result<()> {
        self.run(Command::Ping)
    }

    /// Has the engine forget its earlier searches before the next one.
    pub fn new_game(&mut self) {
        self.game += 1;
    }

    /// Searches until the limit.
    ///
    /// # Errors
    ///
    /// If the engine fails, chooses an illegal move, or cannot do such a search; or if the search
    /// has no limit, so that only [`start_search`](Self::start_search) could end it.
    pub fn search(&mut self, search: &Search) -> Result<Analysis> {
        if !search.limit.bounds_work() && search.limit.longest(search.position.turn()).is_none() {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "a search with no limit would never end",
            ));
        }
        let may_nap = self.renewal.is_some() && search.is_untimed_analysis();
        let nap = if may_nap { (self.last_search / 2).min(LONGEST_NAP) } else { Duration::ZERO };
        let thinking = self.begin(search, false)?;
        // Most lines come early in a search, and waking for each would be most of our work.
        if !nap.is_zero() {
            let has_started =
                |it: &mut Mailbox| (it.has_started || it.outcome.is_some()).then_some(());
            thinking.engine.wait(thinking.ticket, has_started)?;
            std::thread::sleep(nap);
        }
        thinking.finish().inspect(|analysis| self.last_search = analysis.elapsed)
    }

    /// Starts a search whose thinking can be followed, and which can be stopped.
    ///
    /// # Errors
    ///
    /// If one of the only moves to be searched is illegal. All else that can fail does so later.
    pub fn start_search<'a>(&'a mut self, search: &'a Search) -> Result<Thinking<'a>> {
        self.begin(search, true)
    }

    fn begin<'a>(&'a mut self, search: &'a Search, streams: bool) -> Result<Thinking<'a>> {
        let position = &search.position;
        if let Some(wrong) = search.only.iter().flatten().find(|&&it| !position.is_legal(it)) {
            let message =
                format!("the move {wrong} cannot be searched: it is illegal in {position}");
            return Err(Error::new(ErrorKind::IllegalMove, message));
        }
        // Fairy-Stockfish keeps some of what it learnt in one variant, even after `ucinewgame`.
        if let Some((launch, Some(last))) = &self.renewal
            && *last != position.variant()
        {
            *self = Self::start(launch, self.cancelled.clone())?;
        }
        self.renewal.iter_mut().for_each(|(_, variant)| *variant = Some(position.variant()));
        let request = Request { game: self.game, streams, ..search.request(self.protocol) };
        let ticket = self.connection.begin(Command::Search(Box::new(request)));
        Ok(Thinking { engine: self, search, ticket })
    }

    fn run(&mut self, command: Command) -> Result<()> {
        let ticket = self.connection.begin(command);
        let outcome = self.wait(ticket, |mailbox| mailbox.outcome.take());
        self.connection.with(|session| session.forget(ticket));
        outcome?.map(drop)
    }

    fn wait<T>(
        &self,
        ticket: Ticket,
        mut find: impl FnMut(&mut Mailbox) -> Option<T>,
    ) -> Result<T> {
        loop {
            if self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                self.connection.kill();
                return Err(Error::cancelled());
            }
            if let Some(found) = self.connection.wait(PULSE, |it| find(it.mailbox(ticket)?)) {
                return Ok(found);
            }
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Engine({:?}, pid {})", self.name, self.pid())
    }
}

/// A search that is under way. Dropping it stops the search.
///
/// ```no_run
/// use rankfile::chess::Position;
/// use rankfile_engine::{Launch, Limit, Search};
///
/// let mut engine = Launch::find()?.start()?;
/// let search = Search::new(Position::default(), Limit::new());
/// let mut thinking = engine.start_search(&search)?;
/// while let Some(info) = thinking.next_info()? {
///     if info.depth() >= Some(20) {
///         thinking.stop();
///     }
/// }
/// println!("{:?}", thinking.finish()?.best());
/// # Ok::<(), rankfile_engine::Error>(())
/// ```
#[derive(Debug)]
pub struct Thinking<'a> {
    engine: &'a mut Engine,
    search: &'a Search,
    ticket: Ticket,
}

impl Thinking<'_> {
    /// Waits for what the engine says next, or returns `None` once it has its move.
    ///
    /// # Errors
    ///
    /// If the engine fails, or cannot do such a search.
    pub fn next_info(&mut self) -> Result<Option<Info>> {
        self.next_info_while(|| true)
    }

    /// The same, but it also returns `None` within a tenth of a second after `is_wanted` has
    /// become false, however long the engine is silent.
    ///
    /// # Errors
    ///
    /// As for [`next_info`](Self::next_info).
    pub fn next_info_while(&mut self, is_wanted: impl Fn() -> bool) -> Result<Option<Info>> {
        let report = self.engine.wait(self.ticket, |mailbox| match mailbox.next_report() {
            _ if !is_wanted() => Some(Ok(None)),
            Some(report) => Some(Ok(Some(report))),
            None => mailbox.outcome.clone().map(|outcome| outcome.map(|_| None)),
        })??;
        Ok(report.map(|report| Info::new(report, &self.search.position)))
    }

    /// Tells the engine to give its move now.
    pub fn stop(&mut self) {
        self.engine.connection.with(|session| session.stop(self.ticket));
    }

    /// Waits for the result.
    ///
    /// # Errors
    ///
    /// As for [`Engine::search`].
    pub fn finish(self) -> Result<Analysis> {
        let (outcome, reports) = self.engine.wait(self.ticket, |mailbox| {
            Some((mailbox.outcome.take()?, std::mem::take(&mut mailbox.lines)))
        })?;
        let analysis = self.judge(&outcome?, reports);
        let write = |played| self.search.written(played, self.engine.protocol);
        let (best, ponder) = analysis.as_ref().map_or((None, None), |it| (it.best, it.ponder));
        let (best, ponder) = (best.map(write), ponder.map(write));
        self.engine
            .connection
            .with(|it| it.played(self.ticket, best.as_deref(), ponder.as_deref()));
        analysis
    }

    fn judge(&self, answer: &Answer, reports: Vec<Report>) -> Result<Analysis> {
        let position = &self.search.position;
        let choices = self.search.choices();
        let mut lines: Vec<_> =
            (reports.into_iter().take(choices.clamp(1, self.search.lines as usize)))
                .map(|report| Info::new(report, position))
                .enumerate()
                .filter(|(rank, info)| *rank == 0 || !info.moves.is_empty())
                .map(|(_, info)| info)
                .collect();
        let best = match answer.best.as_deref() {
            _ if choices == 0 => None,
            Some(word) if is_no_move(word) && may_be_drawn(position) => None,
            Some(word) => Some(read_move(position, word).ok_or_else(|| self.illegal(word))?),
            None if answer.resigns => None,
            None => lines.first().and_then(|line| line.moves.first().copied()),
        };
        match (lines.first_mut(), best) {
            (Some(line), Some(best)) if line.moves.is_empty() => line.moves.push(best),
            (None, Some(best)) => lines.push(Info::of_move(best, position)),
            _ => {}
        }
        let reply = |best: Move| {
            let mut next = *position;
            next.play_unchecked(best);
            read_move(&next, answer.ponder.as_deref()?)
        };
        let ponder = best.and_then(reply);
        Ok(Analysis { best, ponder, lines, resigns: answer.resigns, elapsed: answer.elapsed })
    }

    fn illegal(&self, word: &str) -> Error {
        let word: String = word.chars().take(20).collect();
        let message =
            format!("the engine played the illegal move {word:?} in {}", self.search.position);
        self.engine.connection.with(|session| session.blame(ErrorKind::IllegalMove, message))
    }
}

impl Drop for Thinking<'_> {
    fn drop(&mut self) {
        self.engine.connection.with(|session| {
            session.stop(self.ticket);
            session.forget(self.ticket);
        });
    }
}
