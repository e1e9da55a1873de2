//! Chess on any rectangle.

use rankfile::chess::{ChessMove, Minichess, Role};
use rankfile::game::{Perft, PerftError};

use super::{Ending, Listed, Match, Scene, Status, divide};

pub struct MinichessMatch {
    position: Minichess,
    last: Option<ChessMove>,
}

impl MinichessMatch {
    pub fn new(position: Minichess) -> Self {
        Self { position, last: None }
    }
}

impl Match for MinichessMatch {
    fn text(&self) -> String {
        self.position.to_string()
    }

    fn status(&self) -> Status {
        Status {
            turn: self.position.turn().to_string(),
            is_check: self.position.is_check(),
            ending: self.position.outcome().map(Ending::from),
            claimable: Vec::new(),
        }
    }

    fn moves(&self) -> Vec<Listed> {
        let position = &self.position;
        let list = |legal: ChessMove| Listed {
            code: legal.to_string(),
            name: position.san(legal),
            is_capture: position.is_capture(legal),
            from: Some(legal.from()),
        };
        position.legal_moves().into_iter().map(list).collect()
    }

    fn scene(&self) -> Scene {
        let (position, board) = (&self.position, self.position.board());
        let king =
            board.pieces(position.turn()).find(|standing| standing.piece().role() == Role::King);
        Scene {
            last_move: self.last.into_iter().flat_map(|last| [last.from(), last.to()]).collect(),
            check: king.filter(|_| position.is_check()).map(|king| king.position()),
            ..Scene::of_chess(board.clone())
        }
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        let chosen = self.position.parse_san(text).map_err(|error| error.to_string())?;
        self.position.play_unchecked(chosen);
        self.last = Some(chosen);
        Ok(())
    }

    fn perft(&self, depth: u32, perft: Perft) -> Result<(Vec<(String, u64)>, u64), PerftError> {
        divide(&self.position, depth, perft, |legal| legal.to_string())
    }
}
