//! A board where anything may stand anywhere and any move may be played.
//!
//! Whenever a [`LenientBoard`] is a valid position, the move generator answers for it. The code
//! here is for what that refuses: invalid positions, pseudo-legal moves, and Suicide's castling.

mod board;
mod castling;
mod fen;
mod legal;
mod moves;
mod play;
mod pseudo_legal;
mod variants;

pub use board::LenientBoard;
pub use moves::LenientMove;

use super::{Color, Square};

/// The square one rank further, as a pawn of `color` goes.
#[inline]
fn ahead(color: Color, square: Square) -> Option<Square> {
    Square::from_index(square.index().wrapping_add_signed(color.pick(8, -8)))
}
