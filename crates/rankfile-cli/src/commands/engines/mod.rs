//! The commands that run engines.

#![allow(dead_code, unused_imports)]

mod args;

use anyhow::Result;
pub use args::{EngineArgs, failure};

use crate::Soundness;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _threads: usize) -> Result<Soundness> {
        match self {}
    }
}
