//! Probes Syzygy endgame tablebases of up to seven pieces, in safe Rust.
//!
//! ```no_run
//! use rankfile::chess::Position;
//! use rankfile_syzygy::{Tablebases, Wdl};
//!
//! let tablebases = Tablebases::open(["tables/3-4-5", "tables/6"])?;
//! let position: Position = "8/8/8/8/B7/N7/K2k4/8 b - - 0 1".parse()?;
//! assert_eq!(tablebases.probe(&position)?.wdl(), Wdl::Loss);
//! println!("{}", position.san(tablebases.moves(&position)?[0].played()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A WDL table says who wins. A DTZ table gives the distance to zeroing: the plies until best play
//! mates, captures or moves a pawn, which sets the clock of the fifty-move rule to zero.
//!
//! The tables and their format are Ronald de Man's. The format was learned from Fathom (MIT), by
//! him, basil00 and Jon Dart, as the crate `fathom-syzygy` carries it.

#![forbid(unsafe_code)]

mod error;
mod material;
mod report;
mod search;
mod table;
mod tablebases;
mod verdict;
mod wdl;

pub use error::{TablebaseError, TablebaseErrorKind};
pub use report::Report;
pub use tablebases::Tablebases;
pub use verdict::{Probe, ProbedMove};
pub use wdl::Wdl;
