//! Files of zstd in many frames, as Lichess publishes them. Each frame can be decompressed alone.

mod frames;
mod layout;
mod part;
mod writer;

pub(super) use self::frames::Frames;
pub use self::part::{ArchivePart, split_archive};
pub use self::writer::ZstdWriter;
