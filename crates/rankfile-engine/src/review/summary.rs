use std::fmt;
use std::ops::AddAssign;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Bitboard, Color, Role};

use super::{Judgement, ReviewedMove, formulas};

/// A stage of a game. It prints as `opening`, `middlegame` or `endgame`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Until the middlegame.
    Opening,
    /// From when there are at most ten pieces besides kings and pawns, or a side has fewer than
    /// four men left on its first rank.
    Middlegame,
    /// From when there are at most six such pieces.
    Endgame,
}

impl Phase {
    /// The phases in order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub(super) fn of(position: &VariantPosition) -> Self {
        let placement = position.placement();
        let pieces =
            placement.occupied() & !placement.by_role(Role::Pawn) & !placement.by_role(Role::King);
        let at_home =
            |side: Color| (placement.by_color(side) & Bitboard::rank(side.back_rank())).len();
        match pieces.len() {
            ..=6 => Self::Endgame,
            11.. if Color::ALL.into_iter().all(|side| at_home(side) >= 4) => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        })
    }
}

/// How well some moves of a player were played. Those of several games add up with `+=`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    games: u64,
    accuracies: f64,
    moves: u64,
    loss: u64,
    faults: [u64; 3],
}

impl Summary {
    pub(super) fn of<'a>(moves: impl Iterator<Item = &'a ReviewedMove>) -> Self {
        let (mut summary, mut weighed) = (Self::default(), Vec::new());
        for reviewed in moves {
            weighed.extend(reviewed.accuracy.map(|accuracy| (accuracy, reviewed.weight)));
            summary.loss += u64::from(reviewed.loss.unwrap_or(0));
            if let Some(judgement) = reviewed.judgement {
                summary.faults[judgement as usize] += 1;
            }
        }
        let accuracy = formulas::player_accuracy(&weighed);
        let (games, moves) = (accuracy.is_some().into(), weighed.len() as u64);
        Self { games, accuracies: accuracy.unwrap_or(0.0), moves, ..summary }
    }

    /// The number of moves that could be judged.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The accuracy from 0 to 100; of several games, their average.
    pub fn accuracy(&self) -> Option<f64> {
        (self.games > 0).then(|| self.accuracies / self.games as f64)
    }

    /// The centipawns that were given away with a move, on average.
    pub fn average_loss(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.loss as f64 / self.moves as f64)
    }

    /// The number of moves with this judgement.
    pub fn count(&self, judgement: Judgement) -> u64 {
        self.faults[judgement as usize]
    }
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.accuracies += other.accuracies;
        self.moves += other.moves;
        self.loss += other.loss;
        self.faults = std::array::from_fn(|index| self.faults[index] + other.faults[index]);
    }
}
