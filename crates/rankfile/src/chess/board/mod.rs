//! [`ChessBoard`]: any pieces on any rectangle, walked with directions.

mod arrangement;
pub(crate) mod diagram_read;
mod diagram_write;
mod error;
mod movement;
mod moves;
mod standing;

pub use arrangement::ChessBoard;
pub use diagram_write::Diagram;
pub use error::{BoardError, BoardErrorKind, DiagramError, DiagramErrorKind};
pub use moves::ChessMove;
pub use standing::{ChessPiece, Reach};
