//! The output of an export: one stream, or numbered files of so many games each.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rankfile_table::Writer;

use super::Encoding;
use super::parcel::Parcel;
use crate::input::is_stdin;
use crate::output::verbatim::Verbatim;
use crate::output::{COMPRESSED_ENDINGS, Output, Outputs};

pub struct Parts<'a> {
    outputs: Outputs,
    encoding: &'a Encoding,
    /// The name that the parts are numbered after, and the games in each.
    split: Option<(PathBuf, u64)>,
    current: Option<Part>,
    games: u64,
}

enum Part {
    Text(Box<Output>),
    Verbatim(Box<Verbatim>),
    Table(Writer<Output>),
}

impl Part {
    fn new(output: Output, encoding: &Encoding) -> Result<Self> {
        Ok(match encoding {
            Encoding::Csv(table) => Self::Table(Writer::csv(table, output)?),
            Encoding::Parquet(table) => {
                ensure!(!output.is_terminal(), "Parquet is not text; name a file with -o");
                Self::Table(Writer::parquet(table, output)?)
            }
            Encoding::Verbatim => Self::Verbatim(Verbatim::new(output).into()),
            _ => Self::Text(output.into()),
        })
    }

    fn write(&mut self, parcel: &Parcel, range: Range<usize>) -> io::Result<()> {
        match (self, &parcel.rows) {
            (Self::Text(output), _) => {
                output.write_all(&parcel.text[range]).and_then(|()| output.flush_if_watched())
            }
            (Self::Table(writer), Some(rows)) => {
                writer.write(&rows.slice(range.start, range.len()))
            }
            // These are never split, and each game is whole in one parcel.
            (Self::Verbatim(output), _) => {
                let starts = [0].into_iter().chain(parcel.games.iter().map(|game| game.end));
                starts
                    .zip(&parcel.games)
                    .try_for_each(|(start, game)| output.write_apart(&parcel.text[start..game.end]))
            }
            (Self::Table(_), None) => Ok(()),
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Text(output) => output.finish(),
            Self::Verbatim(output) => output.finish(),
            Self::Table(writer) => writer.finish()?.finish(),
        }
    }
}

impl<'a> Parts<'a> {
    pub fn new(
        outputs: Outputs,
        path: Option<&Path>,
        split: Option<NonZeroU64>,
        encoding: &'a Encoding,
    ) -> Result<Self> {
        let split = path.zip(split).map(|(path, games)| (path.to_owned(), games.get()));
        ensure!(
            split.is_none() || !path.is_some_and(is_stdin),
            "--split needs a file name after -o"
        );
        let mut parts = Self { outputs, encoding, split, current: None, games: 0 };
        if parts.split.is_none() {
            parts.current = Some(Part::new(parts.outputs.open(path)?, encoding)?);
        }
        Ok(parts)
    }

    pub fn write(&mut self, parcel: &Parcel) -> Result<()> {
        let mut start = 0;
        if let Some(&(_, size)) = self.split.as_ref() {
            for game in &parcel.games {
                self.current()?;
                self.games += 1;
                if let Some(mut full) = self.current.take_if(|_| self.games.is_multiple_of(size)) {
                    full.write(parcel, start..game.end)?;
                    full.finish()?;
                    start = game.end;
                }
            }
        }
        if start < parcel.size() {
            self.current()?.write(parcel, start..parcel.size())?;
        }
        Ok(())
    }

    fn current(&mut self) -> Result<&mut Part> {
        let part = match self.current.take() {
            Some(part) => part,
            None => {
                let path =
                    self.split.as_ref().map(|(path, size)| numbered(path, self.games / size + 1));
                Part::new(self.outputs.open(path.as_deref())?, self.encoding)?
            }
        };
        Ok(self.current.insert(part))
    }

    pub fn finish(mut self, games: u64) -> Result<()> {
        if let (Encoding::Count, Some(Part::Text(output))) = (self.encoding, &mut self.current) {
            writeln!(output, "{games}")?;
        }
        self.current.map_or(Ok(()), Part::finish)?;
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
