use std::sync::Arc;
use std::time::Duration;

use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;
use rankfile_syzygy::{TablebaseError, Tablebases, Wdl};

use crate::outlook::Outlook;
use crate::{
    Analysis, Engine, Error, ErrorKind, GameLine, Info, Limit, Pending, Pool, Result, Review,
    Search,
};

/// The score of a win that the tablebases prove and in which the engine sees no mate.
const TABLEBASE_WIN: i32 = 20_000;
/// A better line is shown for so many plies. An engine's further moves say little.
const LINE_PLIES: usize = 10;

/// Evaluates positions and games to one limit, with an engine and perhaps with tablebases.
///
/// ```no_run
/// use rankfile_engine::{Analyst, Launch, Limit, Pool};
///
/// let mut reader = rankfile_pgn::Reader::new("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#".as_bytes());
/// let game = reader.next_game()?.unwrap();
/// let (pool, analyst) = (Pool::new(&Launch::find()?, 2)?, Analyst::new(Limit::new().depth(14)));
/// let review = analyst.review(&pool, (&game.main_line()?).into()).wait()?;
///
/// let mut tree = game.tree()?;
/// review.annotate(&mut tree);
/// println!("{tree}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Analyst {
    pub(crate) limit: Limit,
    pub(crate) tablebases: Option<Arc<Tablebases>>,
}

/// What is known of a position, for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Evaluation {
    pub(crate) outlook: Option<Outlook>,
    /// The best move, and what follows it.
    pub(crate) line: Vec<Move>,
}

impl Analyst {
    /// One that gives each position so much thought.
    pub fn new(limit: Limit) -> Self {
        Self { limit, tablebases: None }
    }

    /// Has the tablebases decide where they cover a position: a draw is 0, and a win in which the
    /// engine sees no mate is 20,000 centipawns.
    pub fn tablebases(self, tablebases: Option<Arc<Tablebases>>) -> Self {
        Self { tablebases, ..self }
    }

    /// The limit of each search.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// Queues a search of each position of a game.
    pub fn review(&self, pool: &Pool, game: GameLine) -> PendingReview {
        let game = Arc::new(game);
        let submit = |plies| {
            let (analyst, game) = (self.clone(), game.clone());
            pool.submit(move |engine| analyst.evaluate(engine, &game.search(plies, analyst.limit)))
        };
        let searches = (0..=game.moves.len()).map(submit).collect();
        PendingReview { game, searches, done: 0 }
    }

    pub(crate) fn evaluate(&self, engine: &mut Engine, search: &Search) -> Result<Evaluation> {
        let position = search.position();
        if let Some(outcome) = position.outcome().filter(|_| position.legal_move_count() == 0) {
            let outlook = match outcome.winner() {
                Some(winner) if winner == position.turn() => Outlook::Wins(0),
                Some(_) => Outlook::Loses(0),
                None => Outlook::Centipawns(0),
            };
            return Ok(Evaluation { outlook: Some(outlook), line: Vec::new() });
        }
        let mut analysis = engine.search(search)?;
        self.correct(search, &mut analysis)?;
        let mut line = analysis.lines.first().map(|it| it.moves.clone()).unwrap_or_default();
        if line.first() != analysis.best.as_ref() {
            line = analysis.best.into_iter().collect();
        }
        line.truncate(LINE_PLIES);
        Ok(Evaluation { outlook: analysis.lines.first().and_then(Info::outlook), line })
    }

    /// Puts what the tablebases know in place of what the engine guessed: the score of each
    /// line, their order, and the best move if the engine's throws away the result.
    ///
    /// # Errors
    ///
    /// If a table is damaged.
    pub fn correct(&self, search: &Search, analysis: &mut Analysis) -> Result<()> {
        let Some(mut known) = self.known_moves(search.position())? else { return Ok(()) };
        known.retain(|(played, _)| search.only.as_ref().is_none_or(|only| only.contains(played)));
        let result_of =
            |played: &Move| known.iter().find(|(it, _)| it == played).map(|&(_, result)| result);
        let mut lines = std::mem::take(&mut analysis.lines);
        lines.retain(|line| !line.moves.is_empty());
        for &(played, _) in &known {
            if !lines.iter().any(|line| line.moves[0] == played) {
                lines.push(Info::of_move(played, search.position()));
            }
        }
        lines.sort_by_key(|line| std::cmp::Reverse(result_of(&line.moves[0])));
        lines.truncate(search.lines as usize);
        for (line, rank) in lines.iter_mut().zip(1..) {
            let outlook = match (result_of(&line.moves[0]).unwrap_or(0), line.outlook()) {
                (1.., Some(mate @ Outlook::Wins(_))) | (..=-1, Some(mate @ Outlook::Loses(_))) => {
                    mate
                }
                (result, _) => Outlook::Centipawns(result * TABLEBASE_WIN),
            };
            line.overrule(rank, outlook);
        }
        let best = lines.first().map(|line| line.moves[0]);
        if analysis.best.as_ref().and_then(result_of) != best.as_ref().and_then(result_of) {
            (analysis.best, analysis.ponder) = (best, None);
        }
        analysis.lines = lines;
        Ok(())
    }

    /// Each legal move, best first, with 1, 0 or -1 for its result under the fifty-move rule.
    pub(crate) fn known_moves(
        &self,
        position: &VariantPosition,
    ) -> Result<Option<Vec<(Move, i32)>>> {
        let (Some(tablebases), VariantPosition::Chess(position)) = (&self.tablebases, position)
        else {
            return Ok(None);
        };
        let moves = covered(tablebases.moves(position))?.filter(|moves| !moves.is_empty());
        Ok(moves.map(|moves| moves.iter().map(|it| (it.played(), result_of(it.wdl()))).collect()))
    }
}

/// 1, 0 or -1, under the fifty-move rule.
pub(crate) fn result_of(wdl: Wdl) -> i32 {
    i32::from(wdl.value() / 2)
}

/// The answer of the tablebases, or `None` if they do not cover the position.
pub(crate) fn covered<T>(answer: std::result::Result<T, TablebaseError>) -> Result<Option<T>> {
    match answer {
        Err(error) if !error.is_not_covered() => {
            Err(Error::new(ErrorKind::Tablebase, error.to_string()))
        }
        answer => Ok(answer.ok()),
    }
}

/// A [`Review`] whose searches may be still to come. Dropping it skips those that have not begun.
#[derive(Debug)]
#[must_use = "work is skipped if no one waits for it"]
pub struct PendingReview {
    game: Arc<GameLine>,
    searches: Vec<Pending<Evaluation>>,
    done: usize,
}

impl PendingReview {
    /// The number of searches that are not known to be done.
    pub fn remaining(&self) -> usize {
        self.searches.len() - self.done
    }

    /// Waits for about `patience`, and returns whether [`wait`](Self::wait) would return at once.
    pub fn is_done_within(&mut self, patience: Duration) -> bool {
        let start = std::time::Instant::now();
        // Waiting for the last one saves waking for each before it.
        self.searches.last_mut().map(|last| last.is_done_within(patience));
        while let Some(next) = self.searches.get_mut(self.done) {
            if !next.is_done_within(patience.saturating_sub(start.elapsed())) {
                return false;
            }
            if next.has_failed() {
                break;
            }
            self.done += 1;
        }
        true
    }

    /// Waits for the review.
    ///
    /// # Errors
    ///
    /// That of the first search that fails.
    pub fn wait(self) -> Result<Review> {
        let evaluations = self.searches.into_iter().map(Pending::wait).collect::<Result<_>>()?;
        Ok(Review::new(Arc::unwrap_or_clone(self.game), evaluations))
    }
}
