//! The client against engines that are shell scripts, and, where they are installed, real ones.

#![cfg(unix)]

mod client;
mod installed;
mod misbehaviour;
mod support;
