//! Chess on any rectangle.

use rankfile::chess::{ChessMove, Minichess, Role};
use rankfile::game::{Search, Stopped};

use super::chess::{Chess, with_named_squares};
use super::rules::{Rules, solve_for_mate};
use super::{Answer, Board, Ending, Listed, Status};

impl Rules for Minichess {
    const SIDES: [&str; 2] = Chess::SIDES;

    fn read_move(&self, text: &str) -> Result<ChessMove, String> {
        self.parse_san(&with_named_squares(text, || self.board().clone()))
            .map_err(|error| error.to_string())
    }

    fn describe(&self, legal: ChessMove) -> Listed {
        Listed {
            code: legal.to_string(),
            name: self.san(legal),
            is_capture: self.is_capture(legal),
            from: Some(legal.from()),
            to: Some(legal.to()),
        }
    }

    fn board(&self) -> Board {
        Board::Chess(self.board().clone())
    }

    fn status(&self, _: &Self, _: &[ChessMove]) -> Status {
        let king =
            self.board().pieces(self.turn()).find(|standing| standing.piece().role() == Role::King);
        let checked_king = king.filter(|_| self.is_check()).map(|king| king.position());
        Status { checked_king, ..Status::new(self, self.outcome().map(Ending::from)) }
    }

    fn solve(
        &self,
        mate: Option<u32>,
        search: &mut Search<'_>,
    ) -> Result<(Answer, Vec<ChessMove>), Stopped> {
        solve_for_mate(self, mate, search)
    }
}
