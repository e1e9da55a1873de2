//! Where results and messages go.

pub mod board;
mod destination;
pub mod progress;
pub mod report;
mod staged;
pub mod terminal;
pub mod verbatim;

pub use destination::{COMPRESSED_ENDINGS, Output, Outputs};
