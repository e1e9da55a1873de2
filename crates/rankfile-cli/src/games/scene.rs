use anyhow::{Context, Result};
use rankfile::chess::ChessBoard;
use rankfile::grid::BoardPosition;
use rankfile::mnk::Mnk;
use rankfile::reversi::Reversi;
use rankfile::stones;
use rankfile_draw::Picture;

/// What there is to draw of a position.
pub struct Scene {
    pub board: Board,
    pub last_move: Vec<BoardPosition>,
    /// The king that is in check.
    pub check: Option<BoardPosition>,
}

pub enum Board {
    Chess(ChessBoard),
    Reversi(Reversi),
    Mnk(Mnk),
}

impl Scene {
    pub fn new(board: Board) -> Self {
        Self { board, last_move: Vec::new(), check: None }
    }

    /// The rows and the columns.
    pub fn size(&self) -> (usize, usize) {
        match &self.board {
            Board::Chess(board) => (board.rows(), board.columns()),
            Board::Reversi(position) => (position.size(), position.size()),
            Board::Mnk(position) => (position.stones().rows(), position.stones().columns()),
        }
    }

    /// The square that a name or `(row,column)` stands for.
    pub fn locate(&self, name: &str) -> Result<BoardPosition> {
        let square = match &self.board {
            Board::Chess(board) if !name.contains('(') => {
                name.to_ascii_lowercase().parse().ok().and_then(|cell| board.position_of(cell))
            }
            _ => stones::parse_cell(name),
        };
        let (rows, columns) = self.size();
        square
            .filter(|square| square.in_rectangle(rows, columns))
            .with_context(|| format!("the board has no square `{name}`"))
    }

    pub fn picture(&self) -> Picture {
        let picture = match &self.board {
            Board::Chess(board) => Picture::chess(board),
            Board::Reversi(position) => Picture::reversi(position),
            Board::Mnk(position) => Picture::mnk(position),
        };
        self.check
            .into_iter()
            .fold(picture.last_move(self.last_move.iter().copied()), Picture::check)
    }
}
