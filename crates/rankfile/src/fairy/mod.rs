//! Any piece on any board: pieces from Betza notation, and games from `variants.ini` definitions.
//!
//! | Type | Holds |
//! |---|---|
//! | [`FairyPiece`] | a letter, a name, a symbol and its moves |
//! | [`FairyBoard`] | such pieces on any rectangle, with no turn and no check |
//! | [`Definitions`] | the games of a `variants.ini` text |
//! | [`FairyGame`] | the rules of one game, compiled into tables |
//! | [`FairyPosition`] | a valid position of such a game |
//! | [`FairyHistory`] | a position with the moves that led to it: undo and repetition |
//!
//! ```
//! use rankfile::fairy::Definitions;
//!
//! let definitions = Definitions::parse("[camels:chess]\ncustomPiece1 = n:C\n")?;
//! let mut position = definitions.game("camels")?.start();
//! position.play(position.parse_san("Nc4")?)?;
//! assert_eq!(position.to_string(), "rnbqkbnr/pppppppp/8/8/2N5/8/PPPPPPPP/R1BQKBNR b KQkq - 1 1");
//! assert_eq!(
//!     position.parse_san("Nf6").unwrap_err().to_string(),
//!     "illegal move Nf6: no black camel can reach f6"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod definition;
mod error;
mod game;
mod history;
mod notation;
mod piece;
mod position;
mod region;
mod tables;

pub use board::{FairyBoard, StandingPiece};
pub use definition::Definitions;
pub use error::{
    DefinitionError, DefinitionErrorKind, FairyFenError, FairyFenErrorKind, FairyMoveError,
    FairyMoveErrorKind, PieceError, PieceErrorKind,
};
pub use game::FairyGame;
pub use history::FairyHistory;
pub use piece::{FairyPiece, Movement};
pub use position::{FairyEnding, FairyMove, FairyOutcome, FairyPosition};
