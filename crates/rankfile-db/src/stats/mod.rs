//! Sums up a collection, a player or a tournament, from any games.
//!
//! ```
//! use rankfile_db::stats::{Statistics, Summarizer};
//! use rankfile_pgn::{Filter, Reader};
//!
//! let pgn = r#"[White "Ann"] [Black "Bo"] 1. e4 1-0  [White "Bo"] [Black "Ann"] 1. d4 1/2-1/2"#;
//! let summarizer = Summarizer::new(&Filter::new().player("ann")?);
//! let (mut statistics, mut reader) = (Statistics::new(), Reader::new(pgn.as_bytes()));
//! while let Some(game) = reader.next_game()? {
//!     statistics.add(summarizer.summarize(&game)?);
//! }
//! assert_eq!(statistics.to_json()["player"]["score"], 1.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crosstable;
mod statistics;
mod summary;

pub use self::statistics::Statistics;
pub use self::summary::{GameSummary, Summarizer};
