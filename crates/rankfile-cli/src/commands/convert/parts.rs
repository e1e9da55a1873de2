//! The output of `convert`: one stream, or numbered files of so many games each.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::input::is_stdin;
use crate::output::{COMPRESSED_ENDINGS, Output, Outputs};

pub struct Parts {
    outputs: Outputs,
    /// The name that the parts are numbered after, and the games in each.
    split: Option<(PathBuf, u64)>,
    current: Option<Output>,
    games: u64,
}

impl Parts {
    pub fn new(
        mut outputs: Outputs,
        path: Option<&Path>,
        split: Option<NonZeroU64>,
    ) -> Result<Self> {
        let split = path.zip(split).map(|(path, games)| (path.to_owned(), games.get()));
        ensure!(
            split.is_none() || !path.is_some_and(is_stdin),
            "--split needs a file name after -o"
        );
        let current = split.is_none().then(|| outputs.open(path)).transpose()?;
        Ok(Self { outputs, split, current, games: 0 })
    }

    /// Writes `text`, in which a game ends at each of `game_ends`.
    pub fn write(&mut self, text: &[u8], game_ends: &[usize]) -> Result<()> {
        let mut start = 0;
        if let Some(&(_, size)) = self.split.as_ref() {
            for &end in game_ends {
                self.current()?.write_all(&text[start..end])?;
                (start, self.games) = (end, self.games + 1);
                if let Some(full) = self.current.take_if(|_| self.games.is_multiple_of(size)) {
                    full.finish()?;
                }
            }
        }
        if start < text.len() {
            let current = self.current()?;
            current.write_all(&text[start..])?;
            current.flush_if_watched()?;
        }
        Ok(())
    }

    fn current(&mut self) -> Result<&mut Output> {
        let output = match self.current.take() {
            Some(output) => output,
            None => {
                let path =
                    self.split.as_ref().map(|(path, size)| numbered(path, self.games / size + 1));
                self.outputs.open(path.as_deref())?
            }
        };
        Ok(self.current.insert(output))
    }

    pub fn finish(self) -> Result<()> {
        self.current.map_or(Ok(()), Output::finish)?;
        self.outputs.commit()
    }
}

/// `games.pgn.gz` becomes `games-0001.pgn.gz`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    let Some(ending) = path.extension() else {
        let mut name = path.as_os_str().to_owned();
        name.push(format!("-{number:04}"));
        return name.into();
    };
    let stem = path.with_extension("");
    let mut name = if COMPRESSED_ENDINGS.iter().any(|compressed| ending == *compressed) {
        numbered(&stem, number).into_os_string()
    } else {
        let mut name = stem.into_os_string();
        name.push(format!("-{number:04}"));
        name
    };
    name.push(".");
    name.push(ending);
    name.into()
}
