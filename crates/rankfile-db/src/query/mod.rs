//! Finds the games that pass a filter, and hands them to a pipeline.

mod games;
mod inputs;
mod listing;
mod sieve;

pub use self::games::{Games, StoredBatch};
pub use self::inputs::{Input, Inputs};
pub(crate) use self::inputs::{SPACING, as_pgn};
pub use self::listing::{Listing, SortKey};
pub(crate) use self::sieve::Sieve;
