//! Judges the moves of a game from the evaluations of its positions.

pub(crate) mod formulas;
mod journal;
mod notes;
mod summary;

pub use formulas::Judgement;
pub use journal::Journal;
use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Position};
use rankfile_pgn::commands::Score;
pub use summary::{Phase, Summary};

use crate::GameLine;
use crate::analyst::Evaluation;
use crate::outlook::Outlook;

/// What the start of a game counts as, for White.
const START: Outlook = Outlook::Centipawns(15);

/// A game with each move judged as Lichess would, from [`Analyst::review`](crate::Analyst::review).
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub(crate) game: GameLine,
    /// One for each position.
    evaluations: Vec<Evaluation>,
    /// For each position, the outlook of the side to move that moves are judged by.
    pub(crate) outlooks: Vec<Option<Outlook>>,
    moves: Vec<ReviewedMove>,
}

/// One move of a [`Review`].
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    played: Move,
    side: Color,
    phase: Phase,
    score: Option<Score>,
    best: Option<Move>,
    judgement: Option<Judgement>,
    accuracy: Option<f64>,
    loss: Option<u32>,
    weight: f64,
}

impl Review {
    pub(crate) fn new(game: GameLine, evaluations: Vec<Evaluation>) -> Self {
        let positions: Vec<_> = game.positions().collect();
        let mut outlooks: Vec<_> = evaluations.iter().map(|it| it.outlook).collect();
        if is_start(&game) {
            outlooks[0] = Some(START);
        }
        // Where an engine gave no score for the only move, the next position has it.
        for ply in (0..game.moves.len()).rev() {
            if outlooks[ply].is_none() && positions[ply].legal_move_count() == 1 {
                outlooks[ply] = outlooks[ply + 1].map(|next| -next);
            }
        }
        let mut review = Self { game, evaluations, outlooks, moves: Vec::new() };
        let (weights, mut phase) = (formulas::weights(&review.win_percents()), Phase::Opening);
        for (ply, &played) in review.game.moves.iter().enumerate() {
            let (side, best) =
                (positions[ply].turn(), review.evaluations[ply].line.first().copied());
            let change = (review.outlooks[ply].zip(review.outlooks[ply + 1].map(|next| -next)))
                .filter(|_| played != Move::NULL);
            phase = phase.max(Phase::of(&positions[ply]));
            review.moves.push(ReviewedMove {
                played,
                side,
                phase,
                score: review.evaluations[ply + 1].outlook.map(|outlook| outlook.score(!side)),
                best,
                // If the engine would have played it too, the drop is its own late insight.
                judgement: (change.filter(|_| best != Some(played)))
                    .and_then(|(before, after)| Judgement::of(before, after)),
                accuracy: change.map(|(before, after)| formulas::move_accuracy(before, after)),
                loss: change.map(|(before, after)| formulas::loss(before, after)),
                weight: weights[ply],
            });
        }
        review
    }

    /// The game.
    pub fn game(&self) -> &GameLine {
        &self.game
    }

    /// The moves in order.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// White's win percent in each position, from the start on. Where there is no score, the one
    /// before it stands.
    pub fn win_percents(&self) -> Vec<f64> {
        let (mut side, mut percent) = (self.game.start.turn(), 50.0);
        let next = |outlook: &Option<Outlook>| {
            percent = outlook.map_or(percent, |it| formulas::win_percent(it.flipped_for(side)));
            side = !side;
            percent
        };
        self.outlooks.iter().map(next).collect()
    }

    /// How a side played, in one phase or in the whole game.
    pub fn summary(&self, side: Color, phase: Option<Phase>) -> Summary {
        let counts =
            |it: &&ReviewedMove| it.side == side && phase.is_none_or(|phase| it.phase == phase);
        Summary::of(self.moves.iter().filter(counts))
    }
}

/// Whether a game begins at the start of its variant, or at one of those of Chess960.
fn is_start(game: &GameLine) -> bool {
    let mut starts_960 = (0..960).filter_map(Position::chess960).map(VariantPosition::from);
    game.start == VariantPosition::start(game.start.variant())
        || (game.is_chess960
            && starts_960
                .any(|start| start.placement() == game.start.placement() && start == game.start))
}

impl ReviewedMove {
    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// Who played it.
    pub fn side(&self) -> Color {
        self.side
    }

    /// The phase that it was played in.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// White's score after it, if the engine gave one. A move that wins the game has `Mate(0)`.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The engine's move in its place.
    pub fn best(&self) -> Option<Move> {
        self.best
    }

    /// How bad it is, if it is. The engine's own move never is.
    pub fn judgement(&self) -> Option<Judgement> {
        self.judgement
    }

    /// Its accuracy, from 0 to 100.
    pub fn accuracy(&self) -> Option<f64> {
        self.accuracy
    }

    /// The centipawns that it gives away, where no score counts for more than 1,000.
    pub fn loss(&self) -> Option<u32> {
        self.loss
    }
}

#[cfg(test)]
mod tests {
    use rankfile_pgn::{Reader, Tree};

    use super::*;

    fn from_own_evals(tree: &Tree, game: GameLine) -> Review {
        let evaluation = |node: rankfile_pgn::NodeId| {
            let outlook = tree[node].eval().map(|eval| match eval.score() {
                Score::Centipawns(lead) => Outlook::Centipawns(lead),
                Score::Mate(moves) => Outlook::mate(moves),
            });
            let turn = tree[node].position().turn();
            Evaluation { outlook: outlook.map(|it| it.flipped_for(turn)), line: Vec::new() }
        };
        Review::new(
            game,
            std::iter::once(tree.root()).chain(tree.main_line()).map(evaluation).collect(),
        )
    }

    #[test]
    #[ignore = "needs RANKFILE_CORPUS"]
    fn the_evaluations_of_lichess_give_its_judgements() {
        let corpus = std::env::var("RANKFILE_CORPUS").unwrap();
        let file =
            std::fs::File::open(format!("{corpus}/pgn-lichess/lichess-analysed.pgn")).unwrap();
        let mut reader = Reader::new(file);
        let game = reader.next_game().unwrap().unwrap();
        let tree = game.tree().unwrap();
        let review = from_own_evals(&tree, (&game.main_line().unwrap()).into());
        let theirs: Vec<_> =
            tree.main_line().map(|node| tree[node].glyphs().first().copied()).collect();
        let ours: Vec<_> =
            review.moves().iter().map(|it| it.judgement().map(Judgement::glyph)).collect();
        assert_eq!((theirs.iter().flatten().count(), ours), (15, theirs));
    }
}
