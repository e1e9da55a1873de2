//! Chess: legal play on 8x8, its variants, boards of any size, and their notations.
//!
//! | Type | Holds | For |
//! |---|---|---|
//! | [`Position`] | a valid position of chess or Chess960 | games, engines, databases |
//! | [`History`] | a position and the moves that led to it | undo, repetition, draw claims |
//! | [`HashedPosition`] | a position and its Zobrist hash | transposition tables |
//! | [`PackedPosition`] | a position in at most 32 bytes | files and databases |
//! | [`Setup`] | anything that a FEN can say, unchecked | editing a position |
//! | [`LenientBoard`] | any pieces on 8x8, with a turn and rights; it plays any move | board editors |
//! | [`ChessBoard`] | any pieces on any rectangle, with no turn and no check | diagrams, lessons |
//! | [`Minichess`] | a valid position on any rectangle | games on small boards |
//! | [`variant`] | the seven Lichess variants | generic code, through [`ChessPosition`] |

mod axis;
mod bitboard;
pub(crate) mod board;
mod cell;
mod chess_square;
mod color;
mod generic;
mod hashed;
mod history;
mod illegal;
mod invalid;
mod lenient;
mod minichess;
mod name_error;
pub(crate) mod notation;
mod outcome;
mod packed;
mod piece;
pub(crate) mod position;
mod processor;
mod score;
mod square;
pub mod variant;
mod winnable;

pub use axis::{File, Rank};
pub use bitboard::{Bitboard, Squares};
pub use board::{
    BoardError, BoardErrorKind, ChessBoard, ChessMove, ChessPiece, Diagram, DiagramError,
    DiagramErrorKind, Reach,
};
pub use cell::Cell;
pub use chess_square::ChessSquare;
pub use color::Color;
pub use generic::{ChessPosition, Rules};
pub use hashed::HashedPosition;
pub use history::History;
pub use illegal::{IllegalReason, MoveError, MoveErrorKind};
pub use invalid::{PositionError, PositionErrorKind};
pub use lenient::{LenientBoard, LenientMove};
pub use minichess::{Minichess, MinichessRules};
pub use name_error::{NameError, NameKind};
pub use notation::{Epd, Fen, FenError, FenErrorKind, Language, Operation, San, Uci};
pub use outcome::{DrawClaim, Ending, Outcome};
pub use packed::{PackError, PackErrorKind, PackedPosition};
pub use piece::{Piece, Role};
pub use position::{
    CastlingSide, Move, MoveList, Moves, Placement, Position, RepetitionKey, Setup,
};
#[doc(hidden)]
pub use processor::Processor;
pub use score::Score;
pub use square::Square;
pub use winnable::Winnability;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/library.md")]
struct ManualExamples;
