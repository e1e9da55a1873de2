//! The PGN crate, tested through its public API.

mod cases;
mod copies;
mod dates;
mod faults;
mod filters;
mod leniency;
mod parts;
mod streaming;
mod support;
mod tree;
mod writing;
