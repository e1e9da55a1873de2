//! Reads what the commands work on: positions, perft suites and collections of games.

pub mod collection;
pub mod definitions;
pub mod filters;
pub mod lines;
pub mod positions;
pub mod suite;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// A file, or standard input for `-`.
pub enum Input {
    File(File),
    Stdin(io::Stdin),
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// A whole file of which only the ASCII matters. It may be compressed.
pub fn read_text(path: &Path) -> Result<String> {
    rankfile_pgn::input::read_text(Input::open(path)?)
        .with_context(|| format!("cannot read {}", name_of(path)))
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        if is_stdin(path) {
            return Ok(Self::Stdin(io::stdin()));
        }
        ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
        Ok(Self::File(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.read(buffer),
            Self::Stdin(stdin) => stdin.read(buffer),
        }
    }
}

impl Seek for Input {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match self {
            Self::File(file) => file.seek(to),
            Self::Stdin(_) => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}
