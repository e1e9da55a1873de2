//! Reads, checks, searches and writes collections of chess games in PGN.
//!
//! A game is read as its writer meant it, or it is refused with its place and cause. One bad
//! game never costs another.
//!
//! A [`Reader`] only finds where each [`Game`] starts and ends. Its tags, its
//! [main line](Game::main_line) and its [tree](Game::tree) are parsed when asked for.
//!
//! ```
//! let pgn = r#"
//! [White "Fool"]
//!
//! 1. f3 e5 2. g4 Qh4# 0-1
//!
//! [White "Dreamer"]
//!
//! 1. d4 d5 2. Bc4 *
//! "#;
//! let mut reader = rankfile_pgn::Reader::new(pgn.as_bytes());
//!
//! let game = reader.next_game()?.unwrap();
//! assert_eq!(game.tag("White").unwrap(), "Fool");
//! assert!(game.main_line()?.end().is_checkmate());
//!
//! let fault = reader.next_game()?.unwrap().main_line().unwrap_err();
//! assert_eq!((fault.line(), fault.column()), (8, 13));
//! assert_eq!(fault.message(), "illegal move Bc4: the bishop on f1 is blocked by the pawn on e2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | use every core | [`Reader::for_each_batch`] |
//! | look at each move without storing any | [`Game::replay`] with a [`Visitor`] |
//! | find every fault | [`Game::check`] |
//! | choose games by tags, moves or positions | [`Filter`] |
//! | filter games of any store on all cores | [`pipeline`], over a [`Record`] |
//! | find copies | [`Deduplicator`] |
//! | edit a game | [`Tree`] |
//! | read xiangqi and other games by a definition | [`Game::fairy_line`] |
//! | write PGN | [`Exporter`] |
//! | read `.zst`, `.gz`, `.bz2` and `.zip` | [`input`], with the default feature `compression` |

// Each module imports only from those above it here.
mod syntax;

pub mod commands;

mod diagnostic;

mod facts;

mod options;

mod frame;

mod game;

mod replay;

mod fairy;

mod check;

mod tree;

mod transcript;

mod write;

mod read;

mod dedupe;

mod filter;

pub mod pipeline;

#[cfg(feature = "compression")]
pub mod input;

pub use dedupe::{CopyRule, Deduplicator, Duplicates, Fingerprint};
pub use diagnostic::{Code, Diagnostic, Severity};
pub use facts::Date;
pub use fairy::{FairyLine, FairyRecord};
pub use filter::{Filter, FilterError, FilterErrorKind, Match, Needs};
pub use game::{Batch, Game, Tag};
pub use options::ReadOptions;
pub use read::{Reader, is_pgn, part_of_file};
pub use replay::{Classifier, Comment, MainLine, Record, Step, Visitor};
pub use syntax::{GameResult, Glyph};
pub use transcript::{Note, Part, Ply, Transcript};
pub use tree::{Node, NodeId, TagNameError, TagNameErrorKind, Tree};
pub use write::{ExportError, ExportErrorKind, Exporter};
