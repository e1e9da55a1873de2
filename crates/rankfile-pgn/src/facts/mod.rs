//! What tags say about a game, however they are spelled: dates, ratings and names.

pub(crate) mod date;
pub(crate) mod name;
pub(crate) mod player;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use self::date::Date;

/// A hash that is the same in every run, so that the results are.
pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
