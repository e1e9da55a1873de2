//! The client against engines that are shell scripts, and, where they are installed, real ones.

#![cfg(unix)]

mod client;
mod games;
mod installed;
mod matches;
mod misbehaviour;
mod support;
