//! The file of faulty games.

use std::path::Path;

use anyhow::Result;
use rankfile_pgn::pipeline::{Chunk, Totals};

use crate::output::Outputs;
use crate::output::verbatim::Verbatim;

/// It writes nothing if no file is named.
pub struct Rejects(Option<Verbatim>);

impl Rejects {
    pub fn open(outputs: &mut Outputs, path: Option<&Path>) -> Result<Self> {
        Ok(Self(path.map(|path| outputs.open(Some(path))).transpose()?.map(Verbatim::new)))
    }

    pub fn write<O>(&mut self, chunk: &Chunk<O>) -> Result<()> {
        let Some(rejects) = &mut self.0 else { return Ok(()) };
        if !chunk.overflow().is_empty() {
            rejects.write_next(chunk.overflow())?;
        }
        let mut games = chunk.faults().map(|fault| fault.bytes()).filter(|it| !it.is_empty());
        Ok(games.try_for_each(|game| rejects.write_apart(game))?)
    }

    pub fn finish(self, totals: &Totals) -> Result<()> {
        let Some(mut rejects) = self.0 else { return Ok(()) };
        rejects.write_next(if totals.left_out + totals.salvaged > 0 { b"\n" } else { b"" })?;
        Ok(rejects.finish()?)
    }
}
