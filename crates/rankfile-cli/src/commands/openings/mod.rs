//! The commands for opening names, books and tablebases.

use anyhow::Result;

use crate::Soundness;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _threads: usize) -> Result<Soundness> {
        match self {}
    }
}
