//! What there is to look at: a board, with or without a game on it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{AnyGame, AnyMove, AnyPiece, GameError, GameErrorKind, Look, movetext};
use crate::chess::{Cell, ChessBoard, Color};
use crate::fairy::FairyBoard;
use crate::game::Player;
use crate::grid::BoardPosition;
use crate::mnk::Mnk;
use crate::reversi::Reversi;
use crate::stones::{self, StoneDiagram, Stones};

/// The board of any game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyBoard {
    /// Chess pieces.
    Chess(ChessBoard),
    /// The pieces of a game from a definition.
    Fairy(FairyBoard),
    /// The discs of Reversi.
    Reversi(Reversi),
    /// The stones of an m,n,k game.
    Mnk(Mnk),
}

impl AnyBoard {
    /// The rows and the columns.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Chess(board) => (board.rows(), board.columns()),
            Self::Fairy(board) => (board.rows(), board.columns()),
            Self::Reversi(position) => (position.size(), position.size()),
            Self::Mnk(position) => (position.stones().rows(), position.stones().columns()),
        }
    }

    /// The board as text with its labels, which [`PositionList`](super::PositionList) reads back.
    /// Pieces and discs are letters, or Unicode `symbols`.
    pub fn diagram(&self, symbols: bool, flipped: bool) -> String {
        match self {
            Self::Chess(board) => {
                board.diagram().labels(true).symbols(symbols).flipped(flipped).to_string()
            }
            Self::Fairy(board) => board.diagram(symbols, flipped),
            Self::Reversi(position) => {
                StoneDiagram::new(&position.stones()).symbols(symbols).flipped(flipped).to_string()
            }
            Self::Mnk(position) => {
                StoneDiagram::new(position.stones()).flipped(flipped).to_string()
            }
        }
    }

    /// What stands on it, row by row from the top.
    pub fn pieces(&self) -> Vec<(BoardPosition, AnyPiece)> {
        let of_stones = |stones: &Stones, look| {
            let each = stones.iter();
            each.filter_map(|(at, &stone)| Some((at, AnyPiece::stone(stone?, look)))).collect()
        };
        match self {
            Self::Chess(board) => {
                board.matrix().iter().filter_map(|(at, &piece)| Some((at, piece?.into()))).collect()
            }
            Self::Fairy(board) => crate::grid::rectangular_positions(board.rows(), board.columns())
                .filter_map(|at| board.piece_at(at))
                .map(|it| (it.position(), AnyPiece::fairy(it.color(), it.piece())))
                .collect(),
            Self::Reversi(position) => of_stones(&position.stones(), Look::Disc),
            Self::Mnk(position) => of_stones(position.stones(), Look::Mark),
        }
    }

    /// The name of one of its squares, such as `e4`.
    pub fn name_of(&self, square: BoardPosition) -> Option<String> {
        let (rows, columns) = self.size();
        let square = Some(square).filter(|square| square.in_rectangle(rows, columns))?;
        if let Self::Reversi(_) | Self::Mnk(_) = self {
            return Some(stones::cell_name(square));
        }
        let cell = Cell::new(square.column() as usize, rows - 1 - square.row() as usize)?;
        Some(cell.to_string())
    }

    /// The square that a name or `(row,column)` stands for, if the board has it.
    pub fn position_of(&self, name: &str) -> Option<BoardPosition> {
        let square = match self {
            Self::Chess(board) if !name.contains('(') => {
                board.position_of(name.to_ascii_lowercase().parse().ok()?)
            }
            Self::Fairy(board) if !name.contains('(') => {
                board.position_of(name.to_ascii_lowercase().parse().ok()?)
            }
            _ => stones::parse_cell(name),
        };
        let (rows, columns) = self.size();
        square.filter(|square| square.in_rectangle(rows, columns))
    }
}

/// What there is to draw of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// The board.
    pub board: AnyBoard,
    /// The squares of the last move.
    pub last_move: Vec<BoardPosition>,
    /// The king that is in check.
    pub check: Option<BoardPosition>,
    /// Who is to move. A diagram has no one.
    pub turn: Option<Player>,
    /// Each kind of piece that is held in hand, with how many, if the game has pockets.
    pub pockets: Option<Vec<(AnyPiece, usize)>>,
}

impl From<AnyBoard> for Scene {
    fn from(board: AnyBoard) -> Self {
        Self { board, last_move: Vec::new(), check: None, turn: None, pockets: None }
    }
}

/// What the text of a position may stand for.
#[derive(Clone, Debug)]
pub enum GameOrDiagram {
    /// A position under a game's rules.
    Game(AnyGame),
    /// Chess pieces with no side to move.
    Diagram(ChessBoard),
}

impl GameOrDiagram {
    /// What there is to draw.
    pub fn scene(&self) -> Scene {
        match self {
            Self::Game(game) => game.scene(),
            Self::Diagram(board) => AnyBoard::Chess(board.clone()).into(),
        }
    }

    /// The game.
    ///
    /// # Errors
    /// [`MissingTurn`](GameErrorKind::MissingTurn), for a diagram.
    pub fn into_game(self) -> Result<AnyGame, GameError> {
        match self {
            Self::Game(game) => Ok(game),
            Self::Diagram(_) => Err(GameError::new(GameErrorKind::MissingTurn, 0..0)),
        }
    }

    /// The legal moves, or in a diagram those that the pieces of both sides can make.
    pub fn moves(&self) -> Vec<AnyMove> {
        match self {
            Self::Game(game) => game.legal_moves(),
            Self::Diagram(board) => (Color::ALL.into_iter())
                .flat_map(|color| [board.capturing_moves(color), board.non_capturing_moves(color)])
                .flatten()
                .map(|possible| {
                    AnyMove::on_board(possible, board.piece_at(possible.to()).is_some())
                })
                .collect(),
        }
    }

    /// As [`AnyGame::play_all`]. On a diagram the moves are like `d1d2`, by either side.
    ///
    /// # Errors
    /// At the first word that names no possible move. Those before it stay played.
    pub fn play_all(&mut self, moves: &str) -> Result<(), GameError> {
        match self {
            Self::Game(game) => game.play_all(moves),
            Self::Diagram(board) => movetext::for_each_move(moves, false, |word| {
                let chosen = board
                    .parse_move(&movetext::with_named_squares(word, |at| board.cell_at(at)))?;
                Ok(board.move_piece(chosen).map(drop)?)
            }),
        }
    }
}
