//! Legal chess on any rectangle, over [`ChessBoard`](super::ChessBoard).

mod notation;
mod position;
mod rules;

pub use position::Minichess;
pub use rules::MinichessRules;
