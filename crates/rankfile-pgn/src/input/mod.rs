//! Opens PGN that may be compressed. The format is known by the content, not by the name.
//!
//! [`unpack`] gives the text of one file, and a [`Collection`] works through many on all cores.
//! [`Files`] feeds them to a [pipeline](crate::pipeline). [`ZstdWriter`] makes archives that
//! threads can share, and [`split_archive`] shares one among machines.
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
mod files;
mod folder;
mod streams;
mod unpack;
mod zip;
mod zstd;

pub use self::collection::{Collection, ReadError, ReadErrorKind};
pub use self::files::Files;
pub use self::folder::files_under;
pub use self::streams::Text;
pub use self::unpack::{is_compressed, read_text, unpack};
pub use self::zstd::{ArchivePart, ZstdWriter, split_archive};
#[doc(inline)]
pub use crate::pipeline::Origin;
