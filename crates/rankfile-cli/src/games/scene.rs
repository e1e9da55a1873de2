use anyhow::{Context, Result, anyhow};
use rankfile::chess::ChessBoard;
use rankfile::grid::BoardPosition;

/// What there is to draw of a position.
pub struct Scene {
    pub board: ChessBoard,
    pub last_move: Vec<BoardPosition>,
    /// The king that is in check.
    pub check: Option<BoardPosition>,
}

impl Scene {
    pub fn of_chess(board: ChessBoard) -> Self {
        Self { board, last_move: Vec::new(), check: None }
    }

    /// The square that a name or `(row,column)` stands for.
    pub fn locate(&self, name: &str) -> Result<BoardPosition> {
        let position = if name.trim_start().starts_with('(') {
            Some(name.parse()?).filter(|&position| self.board.matrix().contains(position))
        } else {
            self.board
                .position_of(name.to_ascii_lowercase().parse().map_err(|error| anyhow!("{error}"))?)
        };
        position.with_context(|| format!("the board has no square {name}"))
    }
}
