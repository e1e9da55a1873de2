//! Judges a position by its windows: the runs of k cells that one side could still fill.

use super::Mnk;
use super::position::LINES;
use crate::game::{Evaluate, Game, Player};
use crate::grid::{BoardDirection, BoardPosition};
use crate::stones::MAX_SIDE;

impl Mnk {
    /// What a window is worth that lacks so many stones.
    fn worth(lacking: usize) -> i32 {
        [50_000, 1000, 120, 12].get(lacking).copied().unwrap_or(1)
    }

    /// Calls `visit` with the stones of the side to move and of the other in each window
    /// along `direction` that holds `cell`.
    fn visit_windows(
        &self,
        cell: BoardPosition,
        direction: BoardDirection,
        mut visit: impl FnMut(usize, usize),
    ) {
        let reach = self.line_length() - 1;
        let mut line: [Option<Player>; 2 * MAX_SIDE] = [None; 2 * MAX_SIDE];
        let (mut start, mut end) = (MAX_SIDE, MAX_SIDE + 1);
        line[start] = self.stones()[cell];
        for stone in self.ray(cell, -direction).take(reach) {
            start -= 1;
            line[start] = stone;
        }
        for stone in self.ray(cell, direction).take(reach) {
            line[end] = stone;
            end += 1;
        }
        for window in line[start..end].windows(self.line_length()) {
            let count = |player| window.iter().filter(|&&stone| stone == Some(player)).count();
            visit(count(self.turn()), count(!self.turn()));
        }
    }
}

impl Evaluate for Mnk {
    /// Every move of a board up to 4x4, and the likely ones of a larger.
    const BREADTH: usize = 16;

    fn evaluate(&self) -> i32 {
        let (mut score, length) = (0_i32, self.line_length());
        for (cell, _) in self.stones().iter().filter(|(_, stone)| stone.is_some()) {
            for direction in LINES {
                // A window is met once for each of its stones. Ours count more, as we move next.
                self.visit_windows(cell, direction, |ours, theirs| match (ours, theirs) {
                    (_, 0) => score += 3 * Self::worth(length - ours),
                    (0, _) => score -= 2 * Self::worth(length - theirs),
                    _ => {}
                });
            }
        }
        score.clamp(-1_000_000, 1_000_000)
    }

    fn urgency(&self, cell: BoardPosition) -> i32 {
        let (rows, columns) = (self.stones().rows() as i32, self.stones().columns() as i32);
        let off_centre =
            (2 * cell.row() + 1 - rows).abs() + (2 * cell.column() + 1 - columns).abs();
        let (mut urgency, lacking) = (0, self.line_length() - 1);
        for direction in LINES.into_iter().filter(|_| self.stones().contains(cell)) {
            self.visit_windows(cell, direction, |ours, theirs| {
                urgency +=
                    if theirs == 0 { 5 * Self::worth(lacking.saturating_sub(ours)) } else { 0 };
                urgency +=
                    if ours == 0 { Self::worth(lacking.saturating_sub(theirs)) * 3 } else { 0 };
            });
        }
        urgency.saturating_mul(4) - off_centre
    }
}
