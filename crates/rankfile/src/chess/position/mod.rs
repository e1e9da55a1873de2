//! Legal chess on 8x8 bitboards. [`Position`] is here, with the private code that it
//! shares with the variants.

pub(crate) mod api;
pub(crate) mod attacks;
mod baseline;
pub(crate) mod castling;
mod chess960;
pub(crate) mod compact_attacks;
pub(crate) mod evaluate;
mod exchange;
pub(crate) mod explain;
pub(crate) mod generator;
pub(crate) mod kernel;
mod material;
pub(crate) mod mobility;
mod move_list;
pub(crate) mod moves;
mod numbering;
pub(crate) mod perft;
mod placement;
pub(crate) mod polyglot;
mod ruleset;
mod setup;
pub(crate) mod sink;
mod standard;
mod state;
mod symmetry;
pub(crate) mod validate;

pub use castling::CastlingSide;
pub use move_list::{MoveList, Moves};
pub use moves::Move;
pub use placement::Placement;
pub(crate) use ruleset::{Generate, LegalMoves, Revalidate, Validate, play_checked};
pub use ruleset::{RepetitionKey, Ruleset};
pub(crate) use setup::Extras;
pub use setup::Setup;
pub use standard::Position;
pub(crate) use state::State;
