//! Finds the moments of a game when one move alone wins.

mod themes;
mod write;

use std::sync::Arc;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Color, Move, Role};
pub use themes::Theme;

use crate::outlook::Outlook;
use crate::review::formulas::chances;
use crate::{Analyst, Engine, GameLine, Info, Pending, Pool, Result, Review, Search};

/// The least rise in winning chances that the opponent's move must give.
const LEAST_SWING: f64 = 0.6;
/// The least score that counts as winning.
const WINNING: i32 = 200;
/// The least lead in winning chances that the only move has over the next best.
const LEAST_GAP: f64 = 0.7;
/// With winning chances above this, another move spoils a mate in one.
const ALSO_WINNING: f64 = 0.6;
const LONGEST_SOLUTION: usize = 31;

/// A position of a game in which one move alone wins, and the line for as long as that holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    game: Arc<GameLine>,
    ply: usize,
    position: VariantPosition,
    solution: Vec<Move>,
    themes: Vec<Theme>,
}

impl Puzzle {
    /// The plies of the game that were played before it. The last of them is the opponent's error.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position in which the solver moves.
    pub fn position(&self) -> &VariantPosition {
        &self.position
    }

    /// The moves of both sides, of which the first and the last are the solver's.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// What the rules can tell of the solution.
    pub fn themes(&self) -> &[Theme] {
        &self.themes
    }
}

impl Analyst {
    /// Queues a closer look at each moment of a game that may be a puzzle, in their order.
    ///
    /// That is where the opponent's move raised the winning chances (from -1 to 1) by over 0.6, to
    /// a mate or at least 200 centipawns, for a side that is not ahead in material. A move is the
    /// only one if its chances beat those of the next by over 0.7, if there is no other, or if it
    /// is the only win in the tablebases. The engine must have `MultiPV`.
    pub fn puzzles(&self, pool: &Pool, review: &Review) -> Vec<Pending<Option<Puzzle>>> {
        let game = Arc::new(review.game.clone());
        let is_promising = |&(ply, position): &(usize, VariantPosition)| {
            let (Some(before), Some(now)) = (review.outlooks[ply - 1], review.outlooks[ply]) else {
                return false;
            };
            chances(now) - chances(-before) > LEAST_SWING
                && is_winning(now)
                && !is_ahead(&position)
                && game.moves[ply - 1] != Move::NULL
        };
        let submit = |(ply, position)| {
            let (analyst, game) = (self.clone(), game.clone());
            pool.submit(move |engine| {
                let solution = analyst.solve(engine, game.search(ply, analyst.limit))?;
                let (themes, game) = (themes::of(position, &solution), game.clone());
                Ok((!solution.is_empty()).then_some(Puzzle {
                    game,
                    ply,
                    position,
                    solution,
                    themes,
                }))
            })
        };
        game.positions().enumerate().skip(1).filter(is_promising).map(submit).collect()
    }

    /// The line for as long as the solver has one winning move.
    fn solve(&self, engine: &mut Engine, mut search: Search) -> Result<Vec<Move>> {
        let (mut line, mut seen, mut length) = (Vec::new(), Vec::new(), 0);
        while line.len() < LONGEST_SOLUTION && !seen.contains(&search.position.repetition_key()) {
            seen.push(search.position.repetition_key());
            let has_choice = search.position.legal_move_count() > 1;
            let Some(only) = self.only_move(engine, &search)? else { break };
            search = search.after(&[only]);
            line.push(only);
            let is_over = search.position.outcome().is_some();
            // A move that is forced is no test, and so no place to stop.
            if has_choice || (is_over && length > 0) {
                length = line.len();
            }
            if is_over {
                break;
            }
            let Some(&reply) = self.evaluate(engine, &search)?.line.first() else { break };
            search = search.after(&[reply]);
            line.push(reply);
        }
        line.truncate(length);
        Ok(line)
    }

    fn only_move(&self, engine: &mut Engine, search: &Search) -> Result<Option<Move>> {
        let position = search.position();
        let wins_at_once = |&played: &Move| {
            let mut next = *position;
            next.play_unchecked(played);
            next.outcome().is_some_and(|outcome| outcome.winner() == Some(position.turn()))
        };
        let (mates, others): (Vec<_>, Vec<_>) =
            position.legal_moves().into_iter().partition(wins_at_once);
        match (&mates[..], &others[..]) {
            ([], []) => return Ok(None),
            ([only], []) | ([], [only]) => return Ok(Some(*only)),
            _ => {}
        }
        if let (Some(known), []) = (self.known_moves(position)?, &mates[..]) {
            return Ok(match known[..] {
                [(only, 1), (_, ..=0), ..] => Some(only),
                _ => None,
            });
        }

        // One line more than there are mates shows the best move that is none.
        let search = search.clone().lines(mates.len().max(1) as u32 + 1);
        let mut analysis = engine.search(&search)?;
        self.correct(&search, &mut analysis)?;
        let rated = |line: &Info| Some((*line.moves.first()?, line.outlook()?));
        let mut lines =
            analysis.lines.iter().filter_map(rated).filter(|(it, _)| !mates.contains(it));
        let (first, second) = (lines.next(), lines.next());
        Ok(match (mates.first(), first, second) {
            (Some(&mate), Some((_, next)), _) => (chances(next) <= ALSO_WINNING).then_some(mate),
            (Some(&mate), None, _) => others.is_empty().then_some(mate),
            (None, Some((best, outlook)), Some((_, next))) => (is_winning(outlook)
                && chances(outlook) - chances(next) > LEAST_GAP)
                .then_some(best),
            _ => None,
        })
    }
}

fn is_winning(outlook: Outlook) -> bool {
    matches!(outlook, Outlook::Wins(1..) | Outlook::Centipawns(WINNING..))
}

fn worth(role: Role) -> usize {
    [1, 3, 3, 5, 9, 100][role.index()]
}

/// Whether the side to move has more material, in a game where that helps.
fn is_ahead(position: &VariantPosition) -> bool {
    let material = |side: Color| -> usize {
        let men = position.placement().iter().map(|(_, piece)| piece);
        men.filter(|piece| piece.color() == side).map(|piece| worth(piece.role())).sum()
    };
    !matches!(position.variant(), Variant::Antichess | Variant::Horde)
        && material(position.turn()) > material(!position.turn())
}
