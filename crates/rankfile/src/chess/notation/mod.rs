//! FEN, EPD, SAN and UCI.

mod epd;
mod epd_notes;
pub(crate) mod exact_san;
mod fen_error;
mod fen_fast;
pub(crate) mod fen_placement;
pub(crate) mod fen_read;
pub(crate) mod fen_write;
mod language;
pub(crate) mod pattern;
pub(crate) mod resolve;
pub(crate) mod san_write;
mod written;

pub use epd::{Epd, Operation};
pub use fen_error::{FenError, FenErrorKind};
pub use language::Language;
pub use written::{Fen, San, Uci};
