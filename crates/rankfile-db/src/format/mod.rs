//! The stored forms. Any change to them needs a new [`VERSION`].

pub(crate) mod catalog;
pub(crate) mod facts;
pub(crate) mod fewest;
pub(crate) mod file;
pub(crate) mod keys;
pub(crate) mod moves;
pub(crate) mod notes;
pub(crate) mod numbers;
pub(crate) mod rice;
pub(crate) mod section;

/// The version of the format that is written. Earlier ones stay readable.
pub const VERSION: u32 = 1;
