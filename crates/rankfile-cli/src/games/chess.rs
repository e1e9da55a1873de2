//! Chess and its variants on 8x8.

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{ChessBoard, History, Move, Outcome};
use rankfile::game::{Perft, PerftError};

use super::{Ending, Listed, Match, Scene, Status, divide};

pub struct ChessMatch {
    history: History<VariantPosition>,
    is_chess960: bool,
}

impl ChessMatch {
    pub fn new(start: VariantPosition, is_chess960: bool) -> Self {
        let is_chess960 = is_chess960 || !start.setup().chess960_castling_rights().is_empty();
        Self { history: History::new(start), is_chess960 }
    }

    fn position(&self) -> &VariantPosition {
        self.history.position()
    }

    fn code(&self, legal: Move) -> String {
        if self.is_chess960 { legal.uci_chess960() } else { legal.uci() }.into()
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self {
            winner: outcome.winner().map(|winner| winner.to_string()),
            reason: outcome.reason().to_string(),
            phrase: outcome.to_string(),
        }
    }
}

impl Match for ChessMatch {
    fn text(&self) -> String {
        self.position().to_string()
    }

    fn status(&self) -> Status {
        Status {
            turn: self.position().turn().to_string(),
            is_check: self.position().is_check(),
            ending: self.history.outcome().map(Ending::from),
            claimable: self.history.claimable_draws().iter().map(ToString::to_string).collect(),
        }
    }

    fn moves(&self) -> Vec<Listed> {
        let position = self.position();
        let list = |&legal: &Move| Listed {
            code: self.code(legal),
            name: position.san(legal).into(),
            is_capture: position.is_capture(legal),
            from: (!legal.is_drop()).then(|| legal.from().position()),
        };
        position.legal_moves().iter().map(list).collect()
    }

    fn scene(&self) -> Scene {
        let (position, last) = (self.position(), self.history.moves().last());
        let king = position.placement().king(position.turn()).filter(|_| position.is_check());
        Scene {
            last_move: last
                .into_iter()
                .flat_map(|last| [last.from().position(), last.to().position()])
                .collect(),
            check: king.map(|king| king.position()),
            ..Scene::of_chess(ChessBoard::from(position.placement()))
        }
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        self.position()
            .parse_san(text)
            .and_then(|chosen| self.history.play(chosen))
            .map_err(|error| error.to_string())
    }

    fn perft(&self, depth: u32, perft: Perft) -> Result<(Vec<(String, u64)>, u64), PerftError> {
        divide(self.position(), depth, perft, |legal| self.code(legal))
    }
}
