//! The command, run as a user runs it.

mod archives;
mod check;
mod convert;
mod corpus;
mod database;
mod dedupe;
mod describe;
mod engines;
mod fairy;
mod find;
mod lists;
mod manual;
mod openings;
mod play;
mod positions;
mod released;
mod reversi;
mod show;
mod solve;
mod support;
mod tables;
