//! The commands that run engines.
