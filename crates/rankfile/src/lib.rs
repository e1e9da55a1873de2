//! The rules of chess and other grid games.
//!
//! - [`grid`]: positions, directions and matrices on any rectangle.
//! - [`chess`]: legal chess, its variants, boards of any size, and their notations.
//! - [`fairy`]: any piece on any board, and games from `variants.ini` definitions.
//! - [`reversi`] and [`mnk`]: Reversi, tic-tac-toe and gomoku, on boards of [`stones`].
//! - [`game`]: what all games share, with [`perft`](game::perft) and [`Search`](game::Search) over any of them.
//! - [`any`]: a game that is chosen by name at run time.
//!
//! ```
//! use rankfile::chess::Position;
//!
//! let mut position = Position::default();
//! for san in ["e4", "e5", "Nf3", "Nc6", "Bb5", "d6", "O-O"] {
//!     position.play(position.parse_san(san)?)?;
//! }
//! assert_eq!(position.legal_moves().len(), 27);
//!
//! let error = position.parse_san("Nd4").unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "illegal move Nd4: the knight on c6 is pinned by the bishop on b5"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! - `serde` stores positions, squares and pieces as their text.
//! - `std` is on by default. Without it the crate is `no_std`, needs `alloc`, and has the same
//!   API. [`Perft`](game::Perft) then counts on one thread, and vector instructions are used only
//!   if the build enables them, as `-C target-cpu=native` does.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod any;
pub mod chess;
pub mod fairy;
pub mod game;
pub mod grid;
pub mod mnk;
pub mod reversi;
pub mod stones;

mod cpu;
#[cfg(feature = "serde")]
mod serde_text;
mod text;
#[cfg(test)]
mod unit_tests;

#[cfg(test)]
use unit_tests::main;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct ReadmeExamples;
