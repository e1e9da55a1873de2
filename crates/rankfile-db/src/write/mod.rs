//! Changes a database. New files are written and synced out of sight, and one rename of the
//! catalogue then makes them count.

mod builder;
mod copies;
mod folder;
mod index;
mod packed;
mod parquet;
mod stage;
mod tags;
mod writer;

pub use self::stage::{Digest, Stage, Staged};
pub use self::writer::{Imported, Writer};
