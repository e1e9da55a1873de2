//! A position of a defined game: its moves, and how it ends.

mod attacks;
mod castling;
mod chess;
mod drops;
mod ending;
mod evaluate;
mod generate;
mod moves;
mod play;
pub(super) mod state;

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

pub(super) use attacks::Check;
pub(super) use castling::CastlingBar;
pub(super) use drops::DropBar;
pub use ending::{FairyEnding, FairyOutcome};
pub(super) use moves::Action;
pub use moves::FairyMove;
use state::Past;
pub(super) use state::State;

use super::definition::rules::Value;
use super::notation::{fen_write, read, san};
use super::tables::Tables;
use super::{FairyBoard, FairyGame, FairyMoveError};
use crate::chess::{Cell, Color};
use crate::game::{Game, Player, Verdict};
use crate::grid::{BoardPosition, Matrix};

/// A valid position of a [`FairyGame`]. It prints as its FEN.
///
/// ```
/// use rankfile::fairy::FairyGame;
///
/// let mut position = FairyGame::built_in("xiangqi").unwrap().start();
/// position.play(position.parse_san("Che3")?)?;
/// assert_eq!(position.legal_moves().len(), 45);
/// assert_eq!(
///     position.parse_uci("b10d9").unwrap_err().to_string(),
///     "illegal move b10d9: the horse on b10 is blocked by the elephant on c10"
/// );
/// # Ok::<(), rankfile::fairy::FairyMoveError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FairyPosition {
    game: FairyGame,
    pub(super) state: State,
}

impl FairyPosition {
    pub(super) fn new(game: FairyGame, state: State) -> Self {
        Self { game, state }
    }

    #[inline]
    pub(super) fn tables(&self) -> &Tables {
        self.game.tables()
    }

    /// The rules.
    pub fn game(&self) -> &FairyGame {
        &self.game
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.state.turn()
    }

    /// The number of the move, from 1. It goes up after Black's.
    pub fn fullmove_number(&self) -> u32 {
        self.state.facts.fullmoves
    }

    /// Where the pieces stand.
    pub fn board(&self) -> FairyBoard {
        let (tables, size) = (self.tables(), self.tables().rules.size);
        let squares = Matrix::from_fn(size.rows, size.columns, |position| {
            let man = self.state.man(size.square(position)?)?;
            let piece = match man.past() {
                Past::Piece(before) => tables.promoted_forms[before.index()].as_ref()?,
                _ => tables.piece(man.kind()),
            };
            Some((man.color(), Arc::clone(piece)))
        });
        FairyBoard { squares }
    }

    /// The grid position of one of the board's squares.
    pub(crate) fn position_of(&self, cell: Cell) -> BoardPosition {
        self.tables().rules.size.position(cell.into())
    }

    /// The letters of one side's pieces in hand, as a FEN has them.
    pub fn pocket(&self, color: Color) -> String {
        fen_write::hand(self.tables(), &self.state, color)
    }

    /// The legal moves, with one for each piece that a pawn may become.
    pub fn legal_moves(&self) -> Vec<FairyMove> {
        self.state.legal_moves(self.tables())
    }

    /// Whether a legal move captures.
    pub fn is_capture(&self, legal: FairyMove) -> bool {
        self.state.is_capture(legal)
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.checked_piece().is_some()
    }

    /// The royal piece of the side to move that is in check.
    pub fn checked_piece(&self) -> Option<Cell> {
        self.state.check(self.tables(), self.turn()).map(|check| check.royal.cell())
    }

    /// How the game has ended, if it has. Repetition needs a [`FairyHistory`](super::FairyHistory).
    pub fn outcome(&self) -> Option<FairyOutcome> {
        if self.legal_moves().is_empty() {
            return Some(self.state.final_outcome(self.tables()));
        }
        let (state, limit) = (&self.state, self.tables().rules.n_move_rule);
        let is_bare = |color| {
            state.king(color).is_some() && state.side(color).len() + state.hand(color).len() == 1
        };
        let reason = if limit > 0 && state.facts.halfmoves as usize >= 2 * limit {
            FairyEnding::MoveRule
        } else if Color::ALL.into_iter().all(is_bare) && self.game.draws_bare_kings() {
            FairyEnding::InsufficientMaterial
        } else {
            return None;
        };
        Some(FairyOutcome::new(Value::Draw, self.turn(), reason))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// With the reason, if the move is not legal. Nothing then changes.
    pub fn play(&mut self, chosen: FairyMove) -> Result<(), FairyMoveError> {
        self.play_unchecked(self.as_legal(chosen)?);
        Ok(())
    }

    /// The legal move that says what `chosen` does, which may come from a board or another position.
    pub(super) fn as_legal(&self, chosen: FairyMove) -> Result<FairyMove, FairyMoveError> {
        let is_legal = self.legal_moves().contains(&chosen);
        if is_legal { Ok(chosen) } else { self.parse_uci(&chosen.to_string()) }
    }

    /// Plays a move that is known to be legal.
    ///
    /// # Panics
    /// Any other move may panic, or leave a meaningless position.
    pub fn play_unchecked(&mut self, legal: FairyMove) {
        self.state.play(self.game.tables(), legal);
    }

    /// The legal move that a text names in SAN, in long algebraic notation or in UCI.
    ///
    /// # Errors
    /// With the reason, if it names none or several.
    pub fn parse_san(&self, text: &str) -> Result<FairyMove, FairyMoveError> {
        read::read(self, text, false)
    }

    /// The legal move that a text such as `a9a10`, `e7e8c`, `d4d5+` or `P@c3` names.
    ///
    /// # Errors
    /// With the reason, if it names none.
    pub fn parse_uci(&self, text: &str) -> Result<FairyMove, FairyMoveError> {
        read::read(self, text, true)
    }

    /// The SAN of a legal move, with `+` or `#`.
    ///
    /// # Panics
    /// It may if the move is not legal.
    pub fn san(&self, legal: FairyMove) -> String {
        san::write(self, legal)
    }
}

impl Game for FairyPosition {
    type Move = FairyMove;

    fn turn(&self) -> Player {
        self.turn().into()
    }

    fn legal_moves(&self) -> impl AsRef<[FairyMove]> {
        self.legal_moves()
    }

    fn play_unchecked(&mut self, legal: FairyMove) {
        self.play_unchecked(legal);
    }

    fn verdict(&self) -> Option<Verdict> {
        self.outcome().map(Verdict::from)
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        self.state.count_leaves(self.tables(), depth)
    }

    fn transposition_key(&self) -> Option<u128> {
        Some(self.state.transposition_key())
    }
}

impl fmt::Display for FairyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen_write::write(self.tables(), &self.state))
    }
}

impl fmt::Debug for FairyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FairyPosition({}, {self})", self.game.name())
    }
}
