use super::{Move, Reversi};
use crate::game::{Evaluate, Game, after};
use crate::grid::BoardPosition;

impl Evaluate for Reversi {
    /// Discs count for little until the end. Corners are safe, a disc beside an empty corner
    /// gives it away, and a side with few moves must soon make a bad one.
    fn evaluate(&self) -> i32 {
        let sign =
            |cell| self.disc_at(cell).map_or(0, |owner| if owner == self.turn() { 1 } else { -1 });
        let (size, last) = (self.size(), self.size() as i32 - 1);
        let corners = [(0, 0), (0, last), (last, 0), (last, last)]
            .map(|(row, column)| BoardPosition::new(row, column));
        let around = |corner: BoardPosition| match sign(corner) {
            0 => corner.neighbors(size, size).map(|beside| -12 * sign(beside)).sum(),
            owner => 80 * owner,
        };
        let mobility =
            self.placements(self.turn()).len() as i32 - self.placements(!self.turn()).len() as i32;
        corners.into_iter().map(around).sum::<i32>() + 8 * mobility
    }

    fn urgency(&self, legal: Move) -> i32 {
        -after(self, legal).evaluate()
    }

    fn margin(&self) -> i32 {
        self.score(self.turn()).abs_diff(self.score(!self.turn())) as i32
    }
}
