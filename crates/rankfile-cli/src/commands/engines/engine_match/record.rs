//! Where the games of a match go.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rankfile_engine::MatchGame;

use super::Args;
use crate::export::Format;
use crate::input::is_stdin;
use crate::output::{COMPRESSED_ENDINGS, Output, Outputs};

pub enum Record {
    None,
    Stdout(Output),
    /// Games take hours, so each is in the file as soon as it has ended. What was there stays
    /// until the first one has.
    Growing(PathBuf, Option<File>),
    /// Half of a compressed file is of no use, so it appears at the end. A device is written
    /// in the same way.
    Whole(Outputs, Output),
}

impl Record {
    pub fn open(args: &Args) -> Result<Self> {
        let path = args.output.as_deref().filter(|path| !is_stdin(path));
        if args.json && path.is_none() {
            ensure!(args.output.is_none(), "the games and --json would both go to standard output");
            return Ok(Self::None);
        }
        Format::ensure_pgn(path)?;
        // This refuses an input, and a place that cannot be written.
        let mut outputs = Outputs::new(args.openings.iter().chain(&args.book));
        let out = outputs.open(path)?;
        let Some(path) = path else { return Ok(Self::Stdout(out)) };
        let is_compressed = path
            .extension()
            .is_some_and(|it| COMPRESSED_ENDINGS.iter().any(|ending| it == *ending));
        let is_device = path.exists() && !path.is_file();
        Ok(if is_compressed || is_device {
            Self::Whole(outputs, out)
        } else {
            Self::Growing(path.into(), None)
        })
    }

    pub fn add(&mut self, game: &mut MatchGame) -> Result<()> {
        game.set_tag("Date", &chrono::Local::now().format("%Y.%m.%d").to_string());
        let pgn = game.to_string();
        match self {
            Self::None => {}
            Self::Stdout(out) | Self::Whole(_, out) => {
                out.write_all(pgn.as_bytes()).and_then(|()| out.flush())?
            }
            Self::Growing(path, file) => {
                let failure = || format!("cannot write {}", path.display());
                let opened =
                    file.take().map_or_else(|| File::create(&*path), Ok).with_context(failure)?;
                file.insert(opened).write_all(pgn.as_bytes()).with_context(failure)?;
            }
        }
        Ok(())
    }

    /// Returns whether the games went to standard output.
    pub fn finish(self) -> Result<bool> {
        match self {
            Self::Stdout(out) => return Ok(out.finish().map(|()| true)?),
            Self::Whole(outputs, out) => {
                out.finish()?;
                outputs.commit()?;
            }
            Self::None | Self::Growing(..) => {}
        }
        Ok(false)
    }
}
