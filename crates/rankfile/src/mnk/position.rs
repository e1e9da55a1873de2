use alloc::vec::Vec;
use core::fmt;

use crate::game::{Game, Player, Verdict};
use crate::grid::{BoardDirection, BoardPosition, Matrix};
use crate::stones::{
    self, MAX_SIDE, PlaceError, PlaceErrorKind, Stones, StonesError, StonesErrorKind as Kind,
};
use crate::text::{is_blank, only_char};

/// One direction of each of the four lines through a cell.
pub(super) const LINES: [BoardDirection; 4] = [
    BoardDirection::EAST,
    BoardDirection::SOUTH,
    BoardDirection::SOUTH_EAST,
    BoardDirection::SOUTH_WEST,
];

/// A position of an m,n,k game on up to 26x26. A line of k or more stones wins, and a full
/// board without one is a draw. `X` moves first.
///
/// It prints as its rows and the side to move: `X.O/.X./... O`.
///
/// ```
/// use rankfile::game::{Game, Player, Verdict};
/// use rankfile::{grid::BoardPosition, mnk::Mnk};
///
/// let mut game = Mnk::parse("XX./OO./...", 3)?;
/// game.play(BoardPosition::new(0, 2))?;
/// assert_eq!(game.verdict(), Some(Verdict::Win(Player::First)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Mnk {
    stones: Stones,
    line_length: usize,
    turn: Player,
    empty_cells: usize,
    is_won: bool,
}

impl Mnk {
    /// An empty board of `rows` by `columns`, on which `line_length` in a line wins.
    ///
    /// # Errors
    /// If a side is not from 1 to 26, or the line does not fit.
    pub fn new(rows: usize, columns: usize, line_length: usize) -> Result<Self, StonesError> {
        if rows.max(columns) > MAX_SIDE {
            return Err(Kind::BadSize(rows, columns).into());
        }
        Self::from_stones(Matrix::new(rows, columns, None), line_length, None)
    }

    /// Three in a line on 3x3.
    pub fn tic_tac_toe() -> Self {
        Self::empty(3, 3)
    }

    /// Free-style gomoku: five or more in a line on 15x15.
    pub fn gomoku() -> Self {
        Self::empty(15, 5)
    }

    fn empty(side: usize, line_length: usize) -> Self {
        Self {
            stones: Matrix::square(side, None),
            line_length,
            turn: Player::First,
            empty_cells: side * side,
            is_won: false,
        }
    }

    /// The position with these stones. Without a `turn`, the number of stones tells whose it
    /// is; with one, either side may have begun.
    ///
    /// # Errors
    /// If the sizes are not allowed, or no game comes to these stones.
    pub fn from_stones(
        stones: Stones,
        line_length: usize,
        turn: Option<Player>,
    ) -> Result<Self, StonesError> {
        let (rows, columns) = (stones.rows(), stones.columns());
        if rows.min(columns) == 0 || rows.max(columns) > MAX_SIDE {
            return Err(Kind::BadSize(rows, columns).into());
        }
        if !(1..=rows.max(columns)).contains(&line_length) {
            return Err(Kind::BadLineLength(line_length).into());
        }
        let count = |stone| stones.values().filter(|&&other| other == stone).count();
        let turn = turn.unwrap_or(if count(Some(Player::First)) > count(Some(Player::Second)) {
            Player::Second
        } else {
            Player::First
        });
        if !matches!(count(Some(!turn)).checked_sub(count(Some(turn))), Some(0 | 1)) {
            return Err(Kind::UnevenStones.into());
        }
        let game = Self { empty_cells: count(None), stones, line_length, turn, is_won: false };
        let has_line = |player| {
            game.stones
                .iter()
                .any(|(cell, &stone)| stone == Some(player) && game.completes_line(cell, player))
        };
        if has_line(turn) {
            return Err(Kind::PastTheEnd(turn).into());
        }
        Ok(Self { is_won: has_line(!turn), ..game })
    }

    /// Reads rows that are parted by `/` or by line breaks. On one line, the side to move may follow.
    ///
    /// # Errors
    /// If a row cannot be read, or no game comes to these stones.
    pub fn parse(text: &str, line_length: usize) -> Result<Self, StonesError> {
        let trimmed = text.trim_matches(is_blank);
        let with_turn = trimmed.split_once(' ').filter(|_| !trimmed.contains(['\n', '\r']));
        let with_turn = with_turn.and_then(|(rows, turn)| {
            Some((rows, stones::read_cell(only_char(turn.trim_start())?)?))
        });
        let (rows, turn) = with_turn.unwrap_or((trimmed, None));
        Self::from_stones(stones::read_rows(rows, text)?, line_length, turn)
    }

    /// The board.
    pub fn stones(&self) -> &Stones {
        &self.stones
    }

    /// How many stones in a line win.
    pub fn line_length(&self) -> usize {
        self.line_length
    }

    /// The legal move that a text such as `b2` or `(1,1)` names.
    ///
    /// # Errors
    /// If the text names no empty cell, or the game is over.
    pub fn parse_move(&self, text: &str) -> Result<BoardPosition, PlaceError> {
        let cell = stones::parse_cell(text).ok_or(PlaceErrorKind::Unreadable);
        cell.and_then(|cell| self.why_illegal(cell).map_or(Ok(cell), Err))
            .map_err(|kind| PlaceError::new(kind, text))
    }

    /// Places a stone. An illegal move changes nothing.
    ///
    /// # Errors
    /// If the cell is taken or off the board, or the game is over.
    pub fn play(&mut self, cell: BoardPosition) -> Result<(), PlaceError> {
        self.why_illegal(cell).map_or(Ok(()), |kind| Err(PlaceError::new(kind, cell)))?;
        self.play_unchecked(cell);
        Ok(())
    }

    fn why_illegal(&self, cell: BoardPosition) -> Option<PlaceErrorKind> {
        match self.stones.get(cell) {
            _ if self.verdict().is_some() => Some(PlaceErrorKind::GameOver),
            None => Some(PlaceErrorKind::OffBoard),
            Some(stone) => stone.map(|_| PlaceErrorKind::Occupied),
        }
    }

    /// The stones from `cell` in a direction, without that cell's.
    pub(super) fn ray(
        &self,
        cell: BoardPosition,
        direction: BoardDirection,
    ) -> impl Iterator<Item = Option<Player>> {
        cell.ray(direction, self.stones.rows(), self.stones.columns()).map(|next| self.stones[next])
    }

    fn completes_line(&self, cell: BoardPosition, player: Player) -> bool {
        let run = |direction| {
            self.ray(cell, direction).take_while(|&stone| stone == Some(player)).count()
        };
        LINES.into_iter().any(|direction| run(direction) + 1 + run(-direction) >= self.line_length)
    }
}

impl Game for Mnk {
    type Move = BoardPosition;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> impl AsRef<[BoardPosition]> {
        let mut moves = Vec::with_capacity(self.empty_cells);
        if !self.is_won {
            moves.extend(
                self.stones.iter().filter(|(_, stone)| stone.is_none()).map(|(cell, _)| cell),
            );
        }
        moves
    }

    fn play_unchecked(&mut self, cell: BoardPosition) {
        if let Some(stone @ None) = self.stones.get_mut(cell) {
            *stone = Some(self.turn);
            self.empty_cells -= 1;
            self.is_won = self.completes_line(cell, self.turn);
            self.turn = !self.turn;
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        if self.is_won {
            Some(Verdict::Win(!self.turn))
        } else {
            (self.empty_cells == 0).then_some(Verdict::Draw)
        }
    }

    fn transposition_key(&self) -> Option<u128> {
        Some(crate::game::wide_key(self))
    }
}

impl fmt::Display for Mnk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, &stone) in self.stones.iter() {
            write!(
                f,
                "{}{}",
                if cell.column() == 0 && cell.row() > 0 { "/" } else { "" },
                stones::letter(stone)
            )?;
        }
        write!(f, " {}", stones::letter(Some(self.turn)))
    }
}

impl fmt::Debug for Mnk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mnk({self}, {})", self.line_length)
    }
}
