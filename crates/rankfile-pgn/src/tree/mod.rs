//! A whole game in memory, to read and to edit.

mod build;
mod error;
mod game_tree;
mod node;
mod replay;

pub use error::{TagNameError, TagNameErrorKind};
pub use game_tree::{NodeId, Tree};
pub use node::Node;
