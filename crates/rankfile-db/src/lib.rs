//! A database of chess games, with an opening explorer and statistics.
//!
//! A database is a folder. A [`Writer`] changes it, all or nothing, while any number of
//! [`Database`]s go on reading it as it was when they were opened.
//!
//! ```
//! use rankfile::chess::variant::VariantPosition;
//! use rankfile_db::{Database, Writer};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (pgn, path) = (folder.path().join("club.pgn"), folder.path().join("club.rfdb"));
//! std::fs::write(&pgn, "1. e4 c5 1-0  1. e4 e5 0-1  1. d4 1/2-1/2")?;
//! Writer::create(&path)?.import([&pgn])?;
//!
//! let report = Database::open(&path)?.explore(&VariantPosition::default())?;
//! let (played, tally) = report.moves()[0];
//! assert_eq!((played.to_string(), tally.games(), tally.white()), ("e2e4".into(), 2, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | import with filters | [`Stage`] and [`Writer::commit`] |
//! | explore with filters, or many positions | [`Database::explorer`] |
//! | explore plain PGN | [`Scan`] |
//! | search or replay the games | [`Database::games`], a source for a pipeline |
//! | read databases and PGN files as one collection | [`Inputs`] |
//! | sum up a collection, a player or a tournament | [`stats`] |

// Each module imports only from those above it here.
mod error;

mod cache;

mod parallel;

mod format;

mod tally;

mod index;

mod segment;

mod group;

mod database;

mod query;

mod explore;

pub mod stats;

mod write;

pub use database::{Database, Info};
pub use error::{Error, ErrorKind};
pub use explore::{Explorer, ListedGame, Report, Scan, Sightings, Survey, reports_as_arrow};
pub use format::VERSION;
pub use format::catalog::is_database;
pub use query::{Games, Input, Inputs, Listing, SortKey, StoredBatch};
pub use segment::StoredGame;
/// The version that the JSON of [`stats`] is made with.
pub use serde_json;
pub use tally::Tally;
pub use write::{Digest, Imported, Stage, Staged, Writer};
