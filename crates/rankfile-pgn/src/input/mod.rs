//! Opens PGN that may be compressed. The format is known by the content, not by the name.
//!
//! [`unpack`] gives the text of one file, and a [`Collection`] works through many on all cores.
//!
//! ```no_run
//! use rankfile_pgn::{Reader, input};
//!
//! let mut games = 0;
//! input::unpack(std::fs::File::open("games.pgn.zst")?, |_member, text| {
//!     let mut reader = Reader::new(text);
//!     while reader.next_game()?.is_some() {
//!         games += 1;
//!     }
//!     std::io::Result::Ok(())
//! })?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod collection;
mod unpack;

pub use collection::{Collection, Origin, ReadError};
pub use unpack::{Text, is_compressed, unpack};
