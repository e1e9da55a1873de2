//! The command, run as a user runs it.

mod archives;
mod check;
mod convert;
mod corpus;
mod dedupe;
mod find;
mod manual;
mod play;
mod positions;
mod reversi;
mod show;
mod solve;
mod support;
mod tables;
