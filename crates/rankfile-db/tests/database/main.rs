//! The database is held to a plain scan of the same games.

mod answers;
mod damage;
mod listing;
mod round_trip;
mod statistics;
mod support;
mod writers;
