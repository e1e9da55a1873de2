//! A position as python-chess has it, where anything may stand anywhere and any move may be pushed.
//!
//! Whenever a [`State`] is a valid position, the rules crate answers for it. The code here is for
//! what that crate refuses: invalid positions, pseudo-legal moves, and Suicide's castling.

mod castling;
mod fen;
mod geometry;
mod legal;
mod play;
mod ply;
mod pseudo_legal;
mod state;
mod variants;

pub(super) use geometry::{between, ray};
pub(super) use ply::{Listed, Ply};
pub(super) use state::State;
pub(super) use variants::Rules;
