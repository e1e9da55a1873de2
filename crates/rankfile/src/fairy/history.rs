use alloc::vec::Vec;

use super::definition::rules::Value;
use super::{FairyEnding, FairyMove, FairyMoveError, FairyOutcome, FairyPosition};
use crate::chess::Color;

/// A game so far: its start and its moves. It adds undo, and the rules about repetition.
///
/// ```
/// use rankfile::fairy::{FairyEnding, FairyGame, FairyHistory};
///
/// let mut game = FairyHistory::new(FairyGame::built_in("amazon").unwrap().start());
/// for san in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.play(game.position().parse_san(san)?)?;
/// }
/// assert_eq!(game.outcome().unwrap().reason(), FairyEnding::Repetition);
/// # Ok::<(), rankfile::fairy::FairyMoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FairyHistory {
    position: FairyPosition,
    /// The position before each of `moves`.
    earlier: Vec<FairyPosition>,
    moves: Vec<FairyMove>,
}

impl FairyHistory {
    /// A game that starts at `start`.
    pub fn new(start: FairyPosition) -> Self {
        Self { position: start, earlier: Vec::new(), moves: Vec::new() }
    }

    /// The position that the game started from.
    pub fn start(&self) -> &FairyPosition {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// The position now.
    pub fn position(&self) -> &FairyPosition {
        &self.position
    }

    /// The moves played, first to last.
    pub fn moves(&self) -> &[FairyMove] {
        &self.moves
    }

    /// Plays a move. An ending that [leaves moves](FairyEnding::leaves_moves) does not stop play.
    ///
    /// # Errors
    /// With the reason, if the move is not legal. Nothing then changes.
    pub fn play(&mut self, chosen: FairyMove) -> Result<(), FairyMoveError> {
        self.push(self.position.as_legal(chosen)?);
        Ok(())
    }

    /// The game of moves that are known to be legal.
    pub(crate) fn of_legal_moves(start: &FairyPosition, moves: &[FairyMove]) -> Self {
        let mut history = Self::new(start.clone());
        moves.iter().for_each(|&legal| history.push(legal));
        history
    }

    fn push(&mut self, legal: FairyMove) {
        self.earlier.push(self.position.clone());
        self.moves.push(legal);
        self.position.play_unchecked(legal);
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<FairyMove> {
        self.position = self.earlier.pop()?;
        self.moves.pop()
    }

    /// How the game has ended, if it has: the position's own outcome, or by repetition.
    pub fn outcome(&self) -> Option<FairyOutcome> {
        self.position.outcome().or_else(|| self.repetition())
    }

    fn repetition(&self) -> Option<FairyOutcome> {
        let (now, rules) = (&self.position, &self.position.tables().rules);
        let mut same = (0..self.earlier.len())
            .rev()
            .filter(|&ply| self.earlier[ply].state.repeats(&now.state));
        let first = same.nth(rules.n_fold_rule.checked_sub(1)?.max(1) - 1)?;

        let is_always_checked = |color: Color| {
            let positions = self.earlier[first..].iter().chain([now]);
            rules.perpetual_check_illegal
                && positions
                    .filter(|position| position.turn() == color)
                    .all(FairyPosition::is_check)
        };
        let us = now.turn();
        Some(match (is_always_checked(us), is_always_checked(!us)) {
            (true, true) => FairyOutcome::new(Value::Draw, us, FairyEnding::Repetition),
            (true, false) => FairyOutcome::new(Value::Win, us, FairyEnding::PerpetualCheck),
            (false, true) => FairyOutcome::new(Value::Loss, us, FairyEnding::PerpetualCheck),
            (false, false) => {
                let whose = if rules.n_fold_value_absolute { Color::White } else { us };
                FairyOutcome::new(rules.n_fold_value, whose, FairyEnding::Repetition)
            }
        })
    }
}
