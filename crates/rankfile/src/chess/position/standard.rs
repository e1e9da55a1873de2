use super::api::{position_api, position_constructors};
use super::generator::Mover;
use super::sink::Sink;
use super::{
    Generate, Move, Ruleset, Setup, State, Validate, chess960, explain, material, perft, validate,
};
use crate::chess::notation::{exact_san, resolve};
use crate::chess::variant::Variant;
use crate::chess::{ChessBoard, Color, Language, MoveError, PositionError};

/// A valid position of chess or Chess960. The default is the start of a game.
///
/// Valid means one king each, no pawn on the first or last rank, the waiting side not in
/// check, and castling rights and an en passant square that fit the pieces. Whether a game
/// could reach the position is not asked.
///
/// ```
/// use rankfile::chess::Position;
///
/// let mut position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
/// let mate = position.legal_moves().into_iter().find(|&candidate| {
///     let mut next = position;
///     next.play_unchecked(candidate);
///     next.is_checkmate()
/// });
/// assert_eq!(position.san(mate.unwrap()), "Ra8#");
///
/// position.play(position.parse_uci("e1c1")?)?;
/// assert_eq!(position.fen(), "6k1/5ppp/8/8/8/8/8/2KR4 b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position(pub(crate) State);

position_constructors!(Position);
position_api!(Position);

impl Position {
    /// The Chess960 start position of this number, from 0 to 959. Number 518 is that of chess.
    ///
    /// ```
    /// let position = rankfile::chess::Position::chess960(0).unwrap();
    /// assert_eq!(position.fen(), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1");
    /// ```
    pub fn chess960(number: u32) -> Option<Self> {
        chess960::start(number).map(Self)
    }

    /// The position with the pieces of an 8x8 board and `turn` to move. Each king and rook
    /// that stand where they start in chess may castle.
    ///
    /// # Errors
    /// If the board is not 8x8, or the position is not valid.
    pub fn from_board(board: &ChessBoard, turn: Color) -> Result<Self, PositionError> {
        Self::validate(&Setup::from_board(board, turn)?)
    }
}

impl Default for Position {
    #[inline]
    fn default() -> Self {
        Self(State::START)
    }
}

impl Generate for Position {
    #[inline]
    fn shared(&self) -> &State {
        &self.0
    }

    #[inline(always)]
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink) {
        mover.legal_moves(sink);
    }
}

impl Ruleset for Position {
    #[inline]
    fn which_variant(&self) -> Variant {
        Variant::Chess
    }

    #[inline(always)]
    fn apply(&mut self, played: Move) {
        self.0.play(played);
    }

    #[inline]
    fn chess_state_mut(&mut self) -> Option<&mut State> {
        Some(&mut self.0)
    }

    fn lacks_material(&self, color: Color) -> bool {
        material::cannot_mate(&self.0.placement, color)
    }

    fn read_move(&self, text: &str, language: Language) -> Result<Move, MoveError> {
        if language == Language::English
            && let Some(played) = { *self }.play_if_exact(text.as_bytes())
        {
            return Ok(played);
        }
        resolve::read(&explain::PositionContext(self), text, language)
    }

    #[inline]
    fn play_if_exact(&mut self, text: &[u8]) -> Option<Move> {
        exact_san::play(self, text)
    }

    fn has_moves(&self) -> bool {
        super::mobility::has_moves(self)
    }

    fn perft_nodes(&self, depth: u32) -> u64 {
        perft::of_chess(self, depth)
    }
}

impl Validate for Position {
    #[inline]
    fn validate(setup: &Setup) -> Result<Self, PositionError> {
        validate::no_extras(setup)?;
        validate::as_chess(setup).map(Self)
    }
}
