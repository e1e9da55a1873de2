//! A game that is chosen by name at run time: all that a front end needs of the rules.
//!
//! Positions and moves go in and out as text, so a program is written once for every game.
//!
//! ```
//! use rankfile::any::GameName;
//!
//! let name: GameName = "tic-tac-toe".parse()?;
//! let mut game = name.start();
//! game.play_all("b2 a1 a2 a3 c2")?;
//! assert_eq!(game.to_string(), "O../XXX/O.. O");
//! assert_eq!(game.status().to_string(), "X won with 3 in a line.");
//!
//! let game = "atomic".parse::<GameName>()?.read_line("kn6/8/8/8/8/8/8/1R5K w")?;
//! assert!(game.legal_moves().iter().any(|legal| legal.san == "Rxb8#"));
//! # Ok::<(), rankfile::any::GameError>(())
//! ```

mod adapters;
mod board;
mod error;
mod game;
mod list;
mod movetext;
mod name;
mod piece;
mod read;
mod saved;
mod status;

pub use board::{AnyBoard, GameOrDiagram, Scene};
pub use error::{GameError, GameErrorKind};
pub use game::{AnyGame, AnyMove, SolveResult};
pub use list::{ListEntry, PositionList};
pub use name::{FairyName, GameName};
pub use piece::{AnyPiece, Look};
pub use saved::SavedGame;
pub use status::{GameEnd, Status};
