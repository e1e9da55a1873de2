//! Reversi and the m,n,k games.

use rankfile::game::{Game, Player, Search, Solution, Stopped, Verdict};
use rankfile::grid::BoardPosition;
use rankfile::mnk::Mnk;
use rankfile::reversi::{Move, Reversi};
use rankfile::stones::cell_name;

use super::rules::Rules;
use super::{Answer, Board, Ending, Listed, Status, side_name};

fn scored<M: Clone>(solution: Solution<M>) -> (Answer, Vec<M>) {
    (Answer::Score(solution.score()), solution.line().to_vec())
}

impl Rules for Reversi {
    const SIDES: [&str; 2] = ["black", "white"];

    fn read_move(&self, text: &str) -> Result<Move, String> {
        self.parse_move(text).map_err(|error| error.to_string())
    }

    /// Every disc that is placed turns others over, which counts as capturing.
    fn describe(&self, legal: Move) -> Listed {
        let to = if let Move::Place(cell) = legal { Some(cell) } else { None };
        Listed {
            code: legal.to_string(),
            name: legal.to_string(),
            is_capture: to.is_some(),
            from: None,
            to,
        }
    }

    fn board(&self) -> Board {
        Board::Reversi(self.clone())
    }

    fn status(&self, _: &Self, _: &[Move]) -> Status {
        let ending = self.verdict().map(|verdict| {
            let (winner, phrase) = match verdict {
                Verdict::Win(winner) => (
                    Some(winner),
                    format!(
                        "{} won {}-{}",
                        side_name(Self::SIDES, winner),
                        self.score(winner),
                        self.score(!winner)
                    ),
                ),
                Verdict::Draw => (None, format!("drawn {0}-{0}", self.score(Player::First))),
            };
            Ending { winner, reason: "no-moves".into(), phrase }
        });
        let tally = format!(
            "Black has {} discs and White {}.",
            self.discs(Player::First),
            self.discs(Player::Second)
        );
        Status { remark: ending.is_none().then_some(tally), ..Status::new(self, ending) }
    }

    fn solve(
        &self,
        _: Option<u32>,
        search: &mut Search<'_>,
    ) -> Result<(Answer, Vec<Move>), Stopped> {
        self.solve(search).map(scored)
    }

    fn forced_pass(&self) -> Option<Move> {
        (self.legal_moves().as_ref() == [Move::Pass]).then_some(Move::Pass)
    }
}

impl Rules for Mnk {
    const SIDES: [&str; 2] = ["x", "o"];

    fn read_move(&self, text: &str) -> Result<BoardPosition, String> {
        self.parse_move(text).map_err(|error| error.to_string())
    }

    fn describe(&self, cell: BoardPosition) -> Listed {
        Listed {
            code: cell.to_string(),
            name: cell_name(cell),
            is_capture: false,
            from: None,
            to: Some(cell),
        }
    }

    fn board(&self) -> Board {
        Board::Mnk(self.clone())
    }

    fn status(&self, _: &Self, _: &[BoardPosition]) -> Status {
        let ending = self.verdict().map(|verdict| match verdict {
            Verdict::Win(winner) => {
                let phrase = format!(
                    "{} won with {} in a line",
                    side_name(Self::SIDES, winner),
                    self.line_length()
                );
                Ending { winner: Some(winner), reason: "line".into(), phrase }
            }
            Verdict::Draw => Ending {
                winner: None,
                reason: "full-board".into(),
                phrase: "drawn: the board is full".into(),
            },
        });
        Status::new(self, ending)
    }

    fn solve(
        &self,
        _: Option<u32>,
        search: &mut Search<'_>,
    ) -> Result<(Answer, Vec<BoardPosition>), Stopped> {
        search.solve(self).map(scored)
    }
}
