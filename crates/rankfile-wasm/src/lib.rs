//! The WebAssembly modules of the npm package, whose other half is in `js/src`.
//!
//! JavaScript owns every game, as text, so nothing here ever has to be freed. `exchange` says
//! how a call is made.

#![cfg(any(feature = "chess", feature = "games"))]

mod exchange;

#[cfg(feature = "chess")]
mod chess;

#[cfg(feature = "games")]
mod games;
