//! Reversi, also known as Othello: on 8x8 bitboards, and on other even sizes through the grid.
//!
//! Black is [`Player::First`](crate::game::Player::First) and is written `X`. The cell `a1` is at
//! the top left.

mod bits;
pub mod check;
mod endgame;
mod evaluate;
mod moves;
mod notation;
mod perft;
mod position;
pub mod wthor;

pub use moves::Move;
#[cfg(all(test, x86_simd))]
pub(crate) use perft::vector::is_played_alike;
pub use position::Reversi;
