//! Where results and messages go.

pub mod board;
mod destination;
mod files;
pub mod progress;
pub mod report;
mod signals;
mod staged;
pub mod terminal;
pub mod verbatim;

pub use destination::{COMPRESSED_ENDINGS, Output};
pub use files::{Outputs, with_suffix};
