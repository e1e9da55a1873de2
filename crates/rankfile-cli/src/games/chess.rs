//! Chess and its variants on 8x8.

use std::fmt;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{ChessBoard, History, Move, Outcome};
use rankfile::game::{Evaluate, Game, Player, Search, Stopped, Verdict};
use rankfile::grid::BoardPosition;
use rankfile_pgn::Tree;

use super::rules::{Rules, solve_for_mate};
use super::{Answer, Board, Ending, Listed, Status};

/// A position, and how its castling is written.
#[derive(Clone)]
pub struct Chess {
    position: VariantPosition,
    is_chess960: bool,
}

impl Chess {
    pub fn new(position: VariantPosition, is_chess960: bool) -> Self {
        Self {
            position,
            is_chess960: is_chess960 || !position.setup().chess960_castling_rights().is_empty(),
        }
    }

    fn history(&self, moves: &[Move]) -> History<VariantPosition> {
        let mut history = History::new(self.position);
        for &played in moves {
            history.play(played).expect("the moves were legal when they were played");
        }
        history
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self {
            winner: outcome.winner().map(Player::from),
            reason: outcome.reason().to_string(),
            phrase: outcome.to_string(),
        }
    }
}

/// Rewrites a move such as `(6,4) (4,4)` as `e2e4`. Any other text stays as it is.
pub fn with_named_squares(text: &str, board: impl FnOnce() -> ChessBoard) -> String {
    let rewritten = || {
        let (from, rest) = BoardPosition::parse_prefix(text).ok()?;
        let (to, promotion) =
            BoardPosition::parse_prefix(rest.trim_start_matches([' ', '-'])).ok()?;
        let board = board();
        Some(format!("{}{}{}", board.cell_at(from)?, board.cell_at(to)?, promotion.trim()))
    };
    rewritten().unwrap_or_else(|| text.into())
}

impl Rules for Chess {
    const SIDES: [&str; 2] = ["white", "black"];

    fn read_move(&self, text: &str) -> Result<Move, String> {
        self.position
            .parse_san(&with_named_squares(text, || self.position.placement().into()))
            .map_err(|error| error.to_string())
    }

    fn describe(&self, legal: Move) -> Listed {
        Listed {
            code: if self.is_chess960 { legal.uci_chess960() } else { legal.uci() }.into(),
            name: self.position.san(legal).into(),
            is_capture: self.position.is_capture(legal),
            from: (!legal.is_drop()).then(|| legal.from().position()),
            to: Some(legal.to().position()),
        }
    }

    fn board(&self) -> Board {
        Board::Chess(self.position.placement().into())
    }

    fn status(&self, start: &Self, moves: &[Move]) -> Status {
        let (position, history) = (&self.position, start.history(moves));
        Status {
            checked_king: position
                .placement()
                .king(position.turn())
                .filter(|_| position.is_check())
                .map(|king| king.position()),
            claimable: history.claimable_draws().iter().map(ToString::to_string).collect(),
            ..Status::new(self, history.outcome().map(Ending::from))
        }
    }

    fn solve(
        &self,
        mate: Option<u32>,
        search: &mut Search<'_>,
    ) -> Result<(Answer, Vec<Move>), Stopped> {
        solve_for_mate(&self.position, mate, search)
    }

    fn to_pgn(start: &Self, moves: &[Move], tags: &[(&str, &str)]) -> Option<String> {
        let mut tree = Tree::from_history(&start.history(moves));
        let variant = (start.is_chess960 && start.position.variant() == Variant::Chess)
            .then_some(("Variant", "Chess960"));
        for (name, value) in tags.iter().copied().chain(variant) {
            tree.set_tag(name, value).ok()?;
        }
        Some(tree.to_string())
    }
}

impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}

impl Game for Chess {
    type Move = Move;

    fn turn(&self) -> Player {
        self.position.turn().into()
    }

    fn legal_moves(&self) -> impl AsRef<[Move]> {
        self.position.legal_moves()
    }

    fn play_unchecked(&mut self, legal: Move) {
        self.position.play_unchecked(legal);
    }

    fn verdict(&self) -> Option<Verdict> {
        self.position.verdict()
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        self.position.count_leaves(depth)
    }
}

impl Evaluate for Chess {
    fn evaluate(&self) -> i32 {
        self.position.evaluate()
    }

    fn urgency(&self, legal: Move) -> i32 {
        self.position.urgency(legal)
    }

    fn is_forcing(&self, legal: Move) -> bool {
        self.position.is_forcing(legal)
    }
}
