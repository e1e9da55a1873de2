//! A whole game in memory, to read and to edit.

mod build;
mod game_tree;
mod node;

pub use game_tree::{NodeId, TagNameError, Tree};
pub use node::Node;
