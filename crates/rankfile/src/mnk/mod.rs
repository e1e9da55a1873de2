//! m,n,k games: the players take turns to place a stone, and k in a line wins.

mod evaluate;
mod position;

pub use position::Mnk;
