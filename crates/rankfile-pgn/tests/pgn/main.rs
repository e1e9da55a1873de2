//! The PGN crate, tested through its public API.

mod cases;
mod faults;
mod leniency;
mod streaming;
mod support;
mod tree;
mod writing;
