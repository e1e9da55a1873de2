//! The seven variants that Lichess offers, by its rules.
//!
//! Each has a type with the methods of [`Position`](super::Position). [`VariantPosition`]
//! holds any of them, for a variant that is chosen at run time.
//!
//! ```
//! use rankfile::chess::variant::Crazyhouse;
//!
//! let mut position = Crazyhouse::default();
//! for san in ["e4", "d5", "exd5", "Qxd5", "@e4"] {
//!     position.play(position.parse_san(san)?)?;
//! }
//! assert_eq!(position.fen(), "rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR[p] b KQkq - 1 3");
//! # Ok::<(), rankfile::chess::MoveError>(())
//! ```

mod antichess;
mod any;
mod atomic;
mod crazyhouse;
mod horde;
mod king_of_the_hill;
mod name;
mod racing_kings;
mod three_check;

pub use antichess::Antichess;
pub use any::VariantPosition;
pub use atomic::Atomic;
pub use crazyhouse::Crazyhouse;
pub use horde::Horde;
pub(crate) use king_of_the_hill::HILL;
pub use king_of_the_hill::KingOfTheHill;
pub use name::Variant;
pub use racing_kings::RacingKings;
pub use three_check::ThreeCheck;

/// What each variant's file builds on.
mod parts {
    pub(super) use super::Variant;
    pub(super) use crate::chess::position::api::{position_api, position_constructors};
    pub(super) use crate::chess::position::generator::{MoveMasks, Mover};
    pub(super) use crate::chess::position::moves::Kind;
    pub(super) use crate::chess::position::sink::{Filter, Sink};
    pub(super) use crate::chess::position::{
        Extras, Generate, LegalMoves, Revalidate, Ruleset, State, Validate, attacks, explain,
        validate,
    };
    pub(super) use crate::chess::{
        Bitboard, Color, Ending, IllegalReason, Move, Outcome, Piece, Placement, PositionError,
        PositionErrorKind, Rank, Role, Setup, Square,
    };
}
