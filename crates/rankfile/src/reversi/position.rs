use alloc::vec::Vec;

use super::bits::{Discs, MoveGenerator, each};
use super::{Move, endgame, perft};
use crate::cpu::Portable;
use crate::game::{Game, Player, Search, Solution, Stopped, Verdict, count_by_listing};
use crate::grid::{BoardPosition, CARDINAL_DIRECTIONS, Matrix};
use crate::stones::{MAX_SIDE, PlaceError, PlaceErrorKind, Stones, StonesError, StonesErrorKind};

/// A position of Reversi. The default is the start on 8x8.
///
/// It is read from and printed as an OBF line: the cells row by row, then the side to move.
///
/// ```
/// use rankfile::game::{Game, Player};
/// use rankfile::reversi::Reversi;
///
/// let mut game = Reversi::default();
/// game.play_transcript("E6f4e3f6g5d6e7f5c5")?;
/// assert!(game.verdict().is_some());
/// assert_eq!((game.discs(Player::First), game.score(Player::First)), (13, 64));
/// # Ok::<(), rankfile::stones::PlaceError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reversi {
    pub(super) board: Board,
    turn: Player,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Board {
    Bits(Discs),
    Grid(Stones),
}

impl Reversi {
    /// The start on a board whose side is even, from 4 to 26.
    ///
    /// # Errors
    /// If the size is any other.
    pub fn new(size: usize) -> Result<Self, StonesError> {
        check_size(size, size)?;
        let centre = [size as i32 / 2 - 1, size as i32 / 2];
        let disc = |cell: BoardPosition| {
            let owner = if cell.row() == cell.column() { Player::Second } else { Player::First };
            (centre.contains(&cell.row()) && centre.contains(&cell.column())).then_some(owner)
        };
        Self::from_stones(Matrix::from_fn(size, size, disc), Player::First)
    }

    /// The position with these discs and `turn` to move.
    ///
    /// # Errors
    /// Unless the board is square, with an even side from 4 to 26.
    pub fn from_stones(stones: Stones, turn: Player) -> Result<Self, StonesError> {
        check_size(stones.rows(), stones.columns())?;
        if stones.rows() != 8 {
            return Ok(Self { board: Board::Grid(stones), turn });
        }
        let bits = |player| {
            stones
                .values()
                .rev()
                .fold(0, |bits, &stone| bits << 1 | u64::from(stone == Some(player)))
        };
        Ok(Self { board: Board::Bits(Discs { ours: bits(turn), theirs: bits(!turn) }), turn })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        match &self.board {
            Board::Bits(_) => 8,
            Board::Grid(stones) => stones.rows(),
        }
    }

    /// Whose disc lies on a cell.
    pub fn disc_at(&self, cell: BoardPosition) -> Option<Player> {
        match &self.board {
            Board::Bits(discs) if discs.ours & bit(cell) != 0 => Some(self.turn),
            Board::Bits(discs) => (discs.theirs & bit(cell) != 0).then_some(!self.turn),
            Board::Grid(stones) => *stones.get(cell)?,
        }
    }

    /// The board.
    pub fn stones(&self) -> Stones {
        Matrix::from_fn(self.size(), self.size(), |cell| self.disc_at(cell))
    }

    /// How many discs a side has.
    pub fn discs(&self, player: Player) -> usize {
        match &self.board {
            Board::Bits(discs) => {
                if player == self.turn { discs.ours } else { discs.theirs }.count_ones() as usize
            }
            Board::Grid(stones) => stones.values().filter(|&&stone| stone == Some(player)).count(),
        }
    }

    /// How many cells are empty.
    pub fn empty_cells(&self) -> usize {
        self.size().pow(2) - self.discs(Player::First) - self.discs(Player::Second)
    }

    /// A side's score if the game ended here: the empty cells go to the winner, or are shared.
    pub fn score(&self, player: Player) -> usize {
        let halves = self.discs(player).cmp(&self.discs(!player)) as i8 + 1;
        self.discs(player) + self.empty_cells() * halves as usize / 2
    }

    /// Plays a move. An illegal one changes nothing.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn play(&mut self, chosen: Move) -> Result<(), PlaceError> {
        self.why_illegal(chosen).map_or(Ok(()), |kind| Err(PlaceError::new(kind, chosen)))?;
        self.play_unchecked(chosen);
        Ok(())
    }

    /// The result of best play to the end, as the difference of the scores. On 8x8 this is
    /// far faster than [`Search::solve`]; twenty empty cells take about a second.
    ///
    /// # Errors
    /// If the search meets its limit first.
    pub fn solve(&self, search: &mut Search<'_>) -> Result<Solution<Move>, Stopped> {
        match self.board {
            Board::Bits(discs) => endgame::solve(search, discs),
            Board::Grid(_) => search.solve(self),
        }
    }

    pub(super) fn why_illegal(&self, chosen: Move) -> Option<PlaceErrorKind> {
        let moves = self.legal_moves();
        Some(match (chosen, moves.as_ref()) {
            (_, moves) if moves.contains(&chosen) => return None,
            (_, []) => PlaceErrorKind::GameOver,
            (_, [Move::Pass]) => PlaceErrorKind::MustPass,
            (Move::Pass, _) => PlaceErrorKind::MustMove,
            (Move::Place(cell), _) if !cell.in_square(self.size()) => PlaceErrorKind::OffBoard,
            (Move::Place(cell), _) if self.disc_at(cell).is_some() => PlaceErrorKind::Occupied,
            (Move::Place(_), _) => PlaceErrorKind::FlipsNothing,
        })
    }

    /// The cells where `player` could place a disc, row by row.
    pub(super) fn placements(&self, player: Player) -> Vec<Move> {
        match &self.board {
            Board::Bits(discs) => {
                each(Portable.moves(if player == self.turn { *discs } else { discs.passed() }))
                    .map(Move::of_bit)
                    .collect()
            }
            Board::Grid(stones) => {
                let is_open = |&cell: &BoardPosition| {
                    stones[cell].is_none() && flips(stones, cell, player).next().is_some()
                };
                stones.positions().filter(is_open).map(Move::Place).collect()
            }
        }
    }
}

fn check_size(rows: usize, columns: usize) -> Result<(), StonesErrorKind> {
    let is_allowed = rows == columns && rows.is_multiple_of(2) && (4..=MAX_SIDE).contains(&rows);
    if is_allowed { Ok(()) } else { Err(StonesErrorKind::BadSize(rows, columns)) }
}

/// The bit of a cell, or none for one that is off the board.
fn bit(cell: BoardPosition) -> u64 {
    if cell.in_square(8) { 1 << (8 * cell.row() + cell.column()) } else { 0 }
}

/// The discs that one of `player` on `cell` would turn over.
fn flips(
    stones: &Stones,
    cell: BoardPosition,
    player: Player,
) -> impl Iterator<Item = BoardPosition> {
    CARDINAL_DIRECTIONS.into_iter().flat_map(move |direction| {
        let ray = cell.ray(direction, stones.rows(), stones.columns());
        let end = ray.clone().enumerate().find(|&(_, next)| stones[next] != Some(!player));
        ray.take(
            end.filter(|&(_, end)| stones[end] == Some(player)).map_or(0, |(length, _)| length),
        )
    })
}

impl Default for Reversi {
    fn default() -> Self {
        Self {
            board: Board::Bits(Discs {
                ours: 0x0000_0008_1000_0000,
                theirs: 0x0000_0010_0800_0000,
            }),
            turn: Player::First,
        }
    }
}

impl Game for Reversi {
    type Move = Move;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> impl AsRef<[Move]> {
        let mut moves = self.placements(self.turn);
        if moves.is_empty() && !self.placements(!self.turn).is_empty() {
            moves.push(Move::Pass);
        }
        moves
    }

    fn play_unchecked(&mut self, legal: Move) {
        match (&mut self.board, legal) {
            (Board::Bits(discs), Move::Place(cell)) => {
                *discs = Portable.play(*discs, bit(cell) & discs.empty())
            }
            (Board::Bits(discs), Move::Pass) => *discs = discs.passed(),
            (Board::Grid(stones), Move::Place(cell)) if stones.contains(cell) => {
                for changed in flips(stones, cell, self.turn).chain([cell]).collect::<Vec<_>>() {
                    stones[changed] = Some(self.turn);
                }
            }
            (Board::Grid(_), _) => {}
        }
        self.turn = !self.turn;
    }

    fn verdict(&self) -> Option<Verdict> {
        self.legal_moves().as_ref().is_empty().then(|| {
            match self.discs(self.turn).cmp(&self.discs(!self.turn)) {
                core::cmp::Ordering::Greater => Verdict::Win(self.turn),
                core::cmp::Ordering::Less => Verdict::Win(!self.turn),
                core::cmp::Ordering::Equal => Verdict::Draw,
            }
        })
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        match self.board {
            // No game has more plies than two for each cell.
            Board::Bits(_) if depth > 128 => 0,
            Board::Bits(discs) => perft::count(discs, depth),
            Board::Grid(_) => count_by_listing(self, depth),
        }
    }

    fn transposition_key(&self) -> Option<u128> {
        Some(crate::game::wide_key(self))
    }
}
