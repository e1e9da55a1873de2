//! Legal chess on any rectangle, as a [`fairy`](crate::fairy) definition behind the types of chess.

mod notation;
mod position;
mod rules;

pub use position::Minichess;
pub use rules::MinichessRules;
