//! Turns a stream of bytes into batches of games, on one thread or on many.

mod parallel;
mod part;
mod reader;
mod reread;
mod sniff;
mod source;
mod transcode;

pub use self::sniff::is_pgn;
pub use part::part_of_file;
pub use reader::Reader;
#[cfg(feature = "compression")]
pub(crate) use transcode::utf16_encoding;
