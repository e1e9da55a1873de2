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

mod engine;
mod error;
mod info;
mod launch;
mod limit;
mod option;
mod outlook;
mod pool;
mod process;
mod search;
#[doc(hidden)]
pub mod wire;

pub use engine::{Engine, Thinking};
pub use error::{Error, ErrorKind, Result};
pub use info::{Analysis, Bound, Info};
pub use launch::Launch;
pub use limit::Limit;
pub use option::{EngineOption, OptionKind, Value};
pub use pool::{Pending, Pool};
pub use search::Search;
pub use wire::Protocol;
