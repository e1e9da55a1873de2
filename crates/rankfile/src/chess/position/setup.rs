use core::fmt;
use core::str::FromStr;

use super::{CastlingSide, Placement, State, validate};
use crate::chess::notation::{fen_read, fen_write};
use crate::chess::{
    Bitboard, ChessBoard, Color, Fen, FenError, Piece, PositionError, PositionErrorKind, Square,
};

/// Everything that a FEN can say, unchecked. Edit it freely, then make a position of it.
/// The default is an empty board with White to move.
///
/// ```
/// use rankfile::chess::{Color, Position, Square};
///
/// let mut setup = Position::default().setup();
/// setup.placement_mut().remove(Square::A1);
/// assert!(Position::from_setup(&setup).is_err());
///
/// setup.drop_stale_rights();
/// setup.set_turn(Color::Black);
/// let odds = Position::from_setup(&setup)?;
/// assert_eq!(odds.fen(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR b Kkq - 0 1");
/// # Ok::<(), rankfile::chess::PositionError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Setup {
    pub(crate) state: State,
    pub(crate) extras: Extras,
}

/// What only the variants have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extras {
    /// The number of pieces in hand, by colour and role.
    pub(crate) pockets: Option<[[u8; 6]; 2]>,
    /// The pieces that were pawns.
    pub(crate) promoted: Bitboard,
    /// The checks that each colour must still give.
    pub(crate) remaining_checks: Option<[u8; 2]>,
}

impl Extras {
    pub(crate) const NONE: Self =
        Self { pockets: None, promoted: Bitboard::EMPTY, remaining_checks: None };
}

impl Setup {
    /// What a FEN, X-FEN or Shredder-FEN says. `str::parse` does the same.
    ///
    /// # Errors
    /// If a field cannot be read.
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        fen_read::position(text, |setup| Ok(*setup))
    }

    /// The pieces of an 8x8 board with `turn` to move. Each king and rook that stand where
    /// they start in chess have the right to castle.
    ///
    /// # Errors
    /// If the board is not 8x8.
    pub fn from_board(board: &ChessBoard, turn: Color) -> Result<Self, PositionError> {
        let placement = board.to_placement().ok_or(PositionErrorKind::NotEightByEight)?;
        let mut state = State { placement, turn, castling: Placement::START_ROOKS, ..State::EMPTY };
        state.castling = state.orthodox_castling() & validate::backed_castling(&state);
        Ok(Self { state, extras: Extras::NONE })
    }

    /// The FEN with X-FEN castling rights: `KQkq`, or a file for an inner rook.
    pub fn fen(&self) -> Fen {
        fen_write::x_fen(self)
    }

    /// The FEN with each castling right as its rook's file: `HAha`.
    pub fn shredder_fen(&self) -> Fen {
        fen_write::shredder_fen(self)
    }

    /// The FEN without its two move counters, as an EPD line starts.
    pub fn epd(&self) -> Fen {
        fen_write::epd(self)
    }

    /// Where the pieces stand.
    pub fn placement(&self) -> &Placement {
        &self.state.placement
    }

    /// Where the pieces stand, to change.
    pub fn placement_mut(&mut self) -> &mut Placement {
        &mut self.state.placement
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.state.turn
    }

    /// Sets the side to move.
    pub fn set_turn(&mut self, turn: Color) {
        self.state.turn = turn;
    }

    /// The squares of the rooks that have the right to castle.
    pub fn castling_rights(&self) -> Bitboard {
        self.state.castling
    }

    /// Gives the right to castle to the rooks on these squares of the first and last ranks.
    pub fn set_castling_rights(&mut self, rooks: Bitboard) {
        self.state.castling = rooks & Bitboard::BACK_RANKS;
    }

    /// The castling rights of a king or rook that starts where only Chess960 puts it.
    pub fn chess960_castling_rights(&self) -> Bitboard {
        self.state.castling ^ self.state.orthodox_castling()
    }

    /// The square of the rook that `color` has the right to castle with.
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        self.state.castling_rook(color, side)
    }

    /// The square that a pawn has just stepped over.
    pub fn en_passant(&self) -> Option<Square> {
        self.state.en_passant
    }

    /// Sets the square that a pawn has just stepped over.
    pub fn set_en_passant(&mut self, square: Option<Square>) {
        self.state.en_passant = square;
    }

    /// The halfmoves since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.state.halfmoves
    }

    /// Sets the halfmoves since the last capture or pawn move.
    pub fn set_halfmove_clock(&mut self, halfmoves: u32) {
        self.state.halfmoves = halfmoves;
    }

    /// The number of the move. A position takes 0 as 1.
    pub fn fullmove_number(&self) -> u32 {
        self.state.fullmoves
    }

    /// Sets the number of the move.
    pub fn set_fullmove_number(&mut self, number: u32) {
        self.state.fullmoves = number;
    }

    /// Crazyhouse: how many such pieces their side has in hand.
    pub fn pocket(&self, piece: Piece) -> u8 {
        self.extras
            .pockets
            .map_or(0, |pockets| pockets[piece.color().index()][piece.role().index()])
    }

    /// Crazyhouse: sets how many such pieces their side has in hand.
    pub fn set_pocket(&mut self, piece: Piece, count: u8) {
        self.extras.pockets.get_or_insert_default()[piece.color().index()][piece.role().index()] =
            count;
    }

    /// Crazyhouse: the pieces that were pawns, marked `~` in a FEN.
    pub fn promoted(&self) -> Bitboard {
        self.extras.promoted
    }

    /// Crazyhouse: sets the pieces that were pawns.
    pub fn set_promoted(&mut self, squares: Bitboard) {
        self.extras.promoted = squares;
    }

    /// Three-check: the checks that `color` must still give to win.
    pub fn remaining_checks(&self, color: Color) -> Option<u8> {
        self.extras.remaining_checks.map(|remaining| remaining[color.index()])
    }

    /// Three-check: sets the checks that `color` must still give to win, at most 3.
    pub fn set_remaining_checks(&mut self, color: Color, checks: u8) {
        self.extras.remaining_checks.get_or_insert([3; 2])[color.index()] = checks.min(3);
    }

    /// Drops each castling right that has no rook or king, and an en passant square that
    /// has no pawn, as careless programs leave them. Returns whether there was any.
    pub fn drop_stale_rights(&mut self) -> bool {
        let before = self.state;
        self.state.castling = validate::backed_castling(&before);
        if let Err(PositionErrorKind::StaleEnPassant(_)) = validate::en_passant(&before) {
            self.state.en_passant = None;
        }
        self.state != before
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self { state: State::EMPTY, extras: Extras::NONE }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setup({self})")
    }
}

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Self::from_fen(text)
    }
}
