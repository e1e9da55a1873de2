//! Chess openings: their names, repertoire trees and Polyglot books.
//!
//! ```
//! use rankfile_opening::Names;
//!
//! let mut reader = rankfile_pgn::Reader::new("1. Nf3 c5 2. e4 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 *".as_bytes());
//! let opening = Names::built_in().of_game(&reader.next_game()?.unwrap())?.unwrap();
//! assert_eq!(opening.to_string(), "B90 Sicilian Defense: Najdorf Variation");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | name a position or a game | [`Names`] |
//! | look moves up in a Polyglot book | [`Book`] |
//! | write a Polyglot book | [`BookMaker`] |
//! | join games into a tree of variations | [`Merger`] |
//!
//! The built-in names are [Lichess's list](https://github.com/lichess-org/chess-openings), which is
//! in the public domain (CC0-1.0), as the crate `esca` carries it.

mod book;
mod merge;
mod names;

pub use book::{Book, BookBatch, BookError, BookErrorKind, BookMaker, BookMove, BookSize};
pub use merge::{MergeError, MergeErrorKind, Merger};
pub use names::{Names, NamesError, NamesErrorKind, Opening};
