//! Two engines play each other.

mod clock;
mod openings;
mod referee;
mod statistics;
mod table;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

pub use clock::{TimeControl, TimeControlError};
pub use openings::Openings;
use rankfile::chess::Color;
use rankfile_pgn::{FairyRecord, GameResult, Tree};
use rankfile_syzygy::Tablebases;
pub use referee::Termination;
use referee::{Agreement, Referee};
pub use statistics::{Pairs, Sprt};
pub(crate) use table::Reply;
use table::{ChessTable, FairyTable};

use crate::pool::Seat;
use crate::{Launch, Limit, Result};

/// Games between two engines, in pairs that play one opening with both colours.
///
/// An engine that dies, plays an illegal move or runs out of time loses that game alone, and is
/// started again for the next. Threefold repetition and fifty moves draw.
///
/// ```no_run
/// use std::ops::ControlFlow;
///
/// use rankfile_engine::{Launch, Match};
///
/// let contest = Match::new(Launch::new("./new"), Launch::new("./old"), 100).clock("10+0.1".parse()?);
/// let standings = contest.play(|game, _| {
///     println!("{game}");
///     ControlFlow::Continue(())
/// })?;
/// println!("{:?} Elo", standings.pairs().elo());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
#[derive(Debug)]
pub struct Match {
    engines: [Launch; 2],
    games: u64,
    threads: usize,
    openings: Openings,
    sprt: Option<Sprt>,
    referee: Referee,
}

/// A finished game of a [`Match`]. It prints as PGN.
#[derive(Clone, Debug)]
pub struct MatchGame {
    number: u64,
    written: Written,
    winner: Option<Color>,
    termination: Termination,
}

/// A game as PGN holds it.
#[derive(Clone, Debug)]
enum Written {
    Chess(Tree),
    Fairy(FairyRecord),
}

impl Written {
    /// A name that no tag can have is left out.
    fn set_tag(&mut self, name: &str, value: &str) {
        match self {
            Self::Chess(tree) => drop(tree.set_tag(name, value)),
            Self::Fairy(record) => record.set_tag(name, value),
        }
    }
}

fn game_result(winner: Option<Color>) -> GameResult {
    match winner {
        Some(Color::White) => GameResult::WhiteWins,
        Some(Color::Black) => GameResult::BlackWins,
        None => GameResult::Draw,
    }
}

/// The results of a [`Match`] so far, for its first engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    names: [String; 2],
    /// Losses, draws and wins.
    results: [u64; 3],
    pairs: Pairs,
    /// The half points of a game whose pair is not complete.
    odd: Option<usize>,
}

impl Match {
    /// A match of so many games, at 10 seconds and a tenth for each move unless a
    /// [`clock`](Self::clock) or a [`limit`](Self::limit) is set.
    pub fn new(first: Launch, second: Launch, games: u64) -> Self {
        let referee = Referee {
            limit: Limit::new(),
            control: None,
            margin: Duration::from_millis(100),
            win: None,
            draw: None,
            max_moves: None,
            tablebases: None,
        };
        Self {
            engines: [first, second],
            games,
            threads: 1,
            openings: Openings::default(),
            sprt: None,
            referee,
        }
    }

    /// Plays with clocks.
    pub fn clock(mut self, control: TimeControl) -> Self {
        self.referee.control = Some(control);
        self
    }

    /// How far a clock may be overstepped: a tenth of a second by default.
    pub fn margin(mut self, margin: Duration) -> Self {
        self.referee.margin = margin;
        self
    }

    /// Limits each move, besides any clock.
    pub fn limit(mut self, limit: Limit) -> Self {
        self.referee.limit = limit;
        self
    }

    /// Plays so many games at once, each with two processes of its own.
    pub fn threads(self, games: usize) -> Self {
        Self { threads: games.max(1), ..self }
    }

    /// Where the games begin.
    pub fn openings(self, openings: Openings) -> Self {
        Self { openings, ..self }
    }

    /// Ends the match early once this test has decided.
    pub fn sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Gives a game to a side that both engines have seen this far ahead for so many moves each.
    pub fn adjudicate_wins(mut self, centipawns: u32, moves: u32) -> Self {
        self.referee.win =
            Some(Agreement { centipawns: centipawns.max(1), moves: moves.max(1), from_move: 0 });
        self
    }

    /// From a move number on, draws a game that both engines have seen this close to level for so
    /// many moves each.
    pub fn adjudicate_draws(mut self, centipawns: u32, moves: u32, from_move: u32) -> Self {
        self.referee.draw = Some(Agreement { centipawns, moves: moves.max(1), from_move });
        self
    }

    /// Draws a game once each engine has made so many moves.
    pub fn max_moves(mut self, moves: u32) -> Self {
        self.referee.max_moves = Some(moves);
        self
    }

    /// Ends a game as soon as the tablebases know its result.
    pub fn tablebases(mut self, tablebases: Option<Arc<Tablebases>>) -> Self {
        self.referee.tablebases = tablebases;
        self
    }

    /// Plays the match, and shows `watch` each game in order, until it breaks.
    ///
    /// # Errors
    ///
    /// If an engine cannot be started before the first game or does not know the variant, or if
    /// the book or a tablebase is damaged.
    pub fn play(
        &self,
        mut watch: impl FnMut(MatchGame, &Standings) -> ControlFlow<()>,
    ) -> Result<Standings> {
        let cancelled = Arc::<AtomicBool>::default();
        let new_seats = || self.engines.clone().map(|launch| Seat::new(launch, cancelled.clone()));
        let mut seats = new_seats();
        let mut names =
            [seats[0].engine()?.name().to_owned(), seats[1].engine()?.name().to_owned()];
        if names[0] == names[1] {
            names = [format!("{} (1)", names[0]), format!("{} (2)", names[1])];
        }
        let mut referee = self.referee.clone();
        if referee.limit == Limit::new() && referee.control.is_none() {
            referee.control =
                Some(TimeControl::new(Duration::from_secs(10), Duration::from_millis(100)));
        }

        let mut standings = Standings { names: names.clone(), ..Standings::default() };
        let (next, (sender, finished)) = (AtomicU64::new(0), mpsc::channel());
        let all_seats = std::iter::once(seats).chain(std::iter::repeat_with(new_seats));
        std::thread::scope(|scope| {
            for (mut seats, _) in all_seats.take(self.threads).zip(0..self.games) {
                let (sender, next, referee, names) = (sender.clone(), &next, &referee, &names);
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    indices.take_while(|&index| index < self.games).all(|index| {
                        let game = self.play_game(index, referee, &mut seats, names);
                        let goes_on = game.is_ok();
                        sender.send((index, game)).is_ok() && goes_on
                    })
                });
            }
            drop(sender);
            let outcome = self.follow(finished, &mut standings, &mut watch);
            cancelled.store(true, Ordering::Relaxed);
            outcome
        })?;
        Ok(standings)
    }

    fn play_game(
        &self,
        index: u64,
        referee: &Referee,
        seats: &mut [Seat; 2],
        names: &[String; 2],
    ) -> Result<MatchGame> {
        let (mut seats, mut names) = (seats.each_mut(), names.each_ref());
        if index % 2 == 1 {
            seats.reverse();
            names.reverse();
        }
        let (mut written, (winner, termination)) = match self.openings.fairy_of_pair(index / 2) {
            Some(opening) => referee.play(seats, FairyTable::new(opening)),
            None => referee.play(seats, ChessTable::new(&self.openings.of_pair(index / 2)?)),
        }?;
        let round = (index + 1).to_string();
        for (name, value) in
            [("Event", "Engine match"), ("Round", &round), ("White", names[0]), ("Black", names[1])]
        {
            written.set_tag(name, value);
        }
        Ok(MatchGame { number: index + 1, written, winner, termination })
    }

    /// Counts the games in their order, so that the result does not depend on which end first.
    fn follow(
        &self,
        finished: mpsc::Receiver<(u64, Result<MatchGame>)>,
        standings: &mut Standings,
        watch: &mut impl FnMut(MatchGame, &Standings) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut early = BTreeMap::new();
        for (index, game) in finished {
            early.insert(index, game);
            while let Some(game) = early.remove(&standings.games()).transpose()? {
                standings.add(&game);
                let is_decided = self.sprt.is_some_and(|it| it.accepted(standings.pairs).is_some());
                if watch(game, standings).is_break() || is_decided {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl MatchGame {
    /// The number of the game, from 1. The first engine has White in the odd ones.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The game with its tags, and each engine's score and clock, unless it is one by a definition.
    pub fn tree(&self) -> Option<&Tree> {
        if let Written::Chess(tree) = &self.written { Some(tree) } else { None }
    }

    /// The value of a tag such as `White`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        match &self.written {
            Written::Chess(tree) => tree.tag(name),
            Written::Fairy(record) => record.tag(name),
        }
    }

    /// Sets a tag. A name that no tag can have is left out.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.written.set_tag(name, value);
    }

    /// The number of halfmoves, with those of the opening.
    pub fn plies(&self) -> usize {
        match &self.written {
            Written::Chess(tree) => tree.main_line().count(),
            Written::Fairy(record) => record.history().moves().len(),
        }
    }

    /// The result.
    pub fn result(&self) -> GameResult {
        game_result(self.winner)
    }

    /// The winner, or `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// Why it ended.
    pub fn termination(&self) -> &Termination {
        &self.termination
    }
}

impl fmt::Display for MatchGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.written {
            Written::Chess(tree) => tree.fmt(f),
            Written::Fairy(record) => record.fmt(f),
        }
    }
}

impl Standings {
    fn add(&mut self, game: &MatchGame) {
        let first = if game.number % 2 == 1 { Color::White } else { Color::Black };
        let half_points = game.winner.map_or(1, |winner| if winner == first { 2 } else { 0 });
        self.results[half_points] += 1;
        match self.odd.take() {
            Some(earlier) => self.pairs.0[earlier + half_points] += 1,
            None => self.odd = Some(half_points),
        }
    }

    /// The names of the engines. If they call themselves the same, they are numbered.
    pub fn names(&self) -> [&str; 2] {
        [&self.names[0], &self.names[1]]
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// The first engine's wins.
    pub fn wins(&self) -> u64 {
        self.results[2]
    }

    /// The draws.
    pub fn draws(&self) -> u64 {
        self.results[1]
    }

    /// The first engine's losses.
    pub fn losses(&self) -> u64 {
        self.results[0]
    }

    /// The complete pairs, from which the strength is estimated.
    pub fn pairs(&self) -> Pairs {
        self.pairs
    }
}
