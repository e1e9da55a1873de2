//! Connect Four: a new game needs only the `Game` trait, and gets perft and search with it.
//!
//!     cargo run --release --bin connect_four

use rankfile::game::{Evaluate, Game, Player, Search, Verdict, perft};
use rankfile::grid::{BoardDirection, BoardPosition, CARDINAL_DIRECTIONS, Matrix};
use rankfile::stones::{StoneDiagram, Stones};

const ROWS: usize = 6;
const COLUMNS: usize = 7;

/// A position: the stones, whose turn it is, and who has four in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConnectFour {
    board: Stones,
    turn: Player,
    winner: Option<Player>,
}

impl ConnectFour {
    pub(crate) fn new() -> Self {
        Self { board: Matrix::new(ROWS, COLUMNS, None), turn: Player::First, winner: None }
    }

    /// How many cells in a row from `cell` hold `content`.
    fn run(
        &self,
        cell: BoardPosition,
        direction: BoardDirection,
        content: Option<Player>,
    ) -> usize {
        cell.ray(direction, ROWS, COLUMNS).take_while(|&next| self.board[next] == content).count()
    }
}

impl Game for ConnectFour {
    /// The column that a stone is dropped into.
    type Move = i32;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> impl AsRef<[i32]> {
        let is_open = |&column: &i32| {
            self.winner.is_none() && self.board[BoardPosition::new(0, column)].is_none()
        };
        (0..COLUMNS as i32).filter(is_open).collect::<Vec<_>>()
    }

    fn play_unchecked(&mut self, column: i32) {
        let fall = self.run(BoardPosition::new(0, column), BoardDirection::SOUTH, None);
        let (cell, stone) = (BoardPosition::new(fall as i32, column), Some(self.turn));
        self.board[cell] = stone;
        let connects = |direction: BoardDirection| {
            self.run(cell, direction, stone) + self.run(cell, -direction, stone) >= 3
        };
        self.winner = stone.filter(|_| CARDINAL_DIRECTIONS.into_iter().any(connects));
        self.turn = !self.turn;
    }

    fn verdict(&self) -> Option<Verdict> {
        let is_full = self.board.values().all(Option::is_some);
        self.winner.map(Verdict::Win).or(is_full.then_some(Verdict::Draw))
    }
}

impl Evaluate for ConnectFour {
    /// The middle columns are in the most lines, so they are tried first.
    fn urgency(&self, column: i32) -> i32 {
        -(column - 3).abs()
    }
}

fn main() {
    let mut game = ConnectFour::new();
    println!("{} ways to play the first seven stones", perft(&game, 7));
    while let Some(column) = Search::new().good_move(&game, 8) {
        game.play_unchecked(column);
    }
    println!("{}{:?}", StoneDiagram::new(&game.board), game.verdict());
}
