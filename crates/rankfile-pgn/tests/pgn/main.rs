//! The PGN crate, tested through its public API.

#[cfg(feature = "compression")]
mod archives;
mod cases;
mod copies;
mod dates;
mod encodings;
mod export_format;
mod faults;
mod filters;
mod layers;
mod leniency;
mod parts;
mod released;
mod searches;
mod streaming;
mod support;
mod transcripts;
mod tree;
mod typed_games;
mod writing;
