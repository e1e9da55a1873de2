//! The commands that run engines.

use anyhow::Result;

use crate::Soundness;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _threads: usize) -> Result<Soundness> {
        match self {}
    }
}
