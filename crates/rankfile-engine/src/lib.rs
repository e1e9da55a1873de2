//! Talks to chess engines: analysis, annotation, puzzles and matches.
//!
//! No engine can hang the caller or fill its memory. One that does not answer, prints without
//! end, dies or plays an illegal move gives an [`Error`] with its last lines.
//!
//! ```no_run
//! use rankfile::chess::Position;
//! use rankfile_engine::{Launch, Limit, Search};
//!
//! let mut engine = Launch::find()?.start()?;
//! let analysis = engine.search(&Search::new(Position::default(), Limit::new().depth(15)).lines(2))?;
//! for line in analysis.lines() {
//!     println!("{:?} {:?}", line.score(), line.moves());
//! }
//! # Ok::<(), rankfile_engine::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | start an engine and search | [`Launch`], [`Engine`], [`Search`] |
//! | follow and stop a search | [`Thinking`] |
//! | use several engines | [`Pool`] |
//! | judge the moves of a game, and find puzzles | [`Analyst`] |
//! | play engines against each other | [`Match`], [`Pairs`], [`Sprt`] |

mod analyst;
mod engine;
mod epd_test;
mod error;
mod game;
mod info;
mod json;
mod launch;
mod limit;
mod matches;
mod option;
mod outlook;
mod pool;
mod process;
mod puzzle;
mod review;
mod search;
#[doc(hidden)]
pub mod wire;

pub use analyst::{Analyst, PendingReview};
pub use engine::{Engine, Thinking};
pub use epd_test::{EpdTest, EpdTestError};
pub use error::{Error, ErrorKind, Result};
pub use game::GameLine;
pub use info::{Analysis, Bound, Info};
pub use launch::Launch;
pub use limit::Limit;
pub use matches::{
    Match, MatchGame, Openings, Pairs, Sprt, Standings, Termination, TimeControl, TimeControlError,
};
pub use option::{EngineOption, OptionKind, Value};
pub use pool::{Pending, Pool};
pub use puzzle::{Puzzle, Theme};
pub use review::{Journal, Judgement, Phase, Review, ReviewedMove, Summary};
pub use search::Search;
pub use wire::Protocol;
