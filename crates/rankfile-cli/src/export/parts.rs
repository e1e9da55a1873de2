//! The output of an export: one stream, or numbered files of so many games each.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rankfile_draw::{Entry, Page};
use rankfile_pgn::pipeline::Chunk;
use rankfile_table::Writer;
use rankfile_table::arrow_array::RecordBatch;

use super::{Target, TextFormat};
use crate::input::is_stdin;
use crate::output::verbatim::Verbatim;
use crate::output::{Output, Outputs, with_suffix};

pub struct Parts<'a> {
    outputs: Outputs,
    target: &'a Target,
    /// The name that the parts are numbered after, and the games in each.
    split: Option<(PathBuf, u64)>,
    current: Option<Part>,
    games: u64,
}

pub enum Part {
    Text(Box<Output>),
    Verbatim(Box<Verbatim>),
    Table(Writer<Output>),
    Page(Box<Page<Output>>),
}

impl Part {
    fn new(output: Output, target: &Target) -> Result<Self> {
        Ok(match target {
            Target::Csv(table) => Self::Table(Writer::csv(table, output)?),
            Target::Parquet(table) => {
                ensure!(!output.is_terminal(), "Parquet is not text; name a file with -o");
                Self::Table(Writer::parquet(table, output)?)
            }
            Target::Page(layout, _, title) => Self::Page(Page::new(*layout, title, output)?.into()),
            Target::Text(TextFormat::Verbatim) => Self::Verbatim(Verbatim::new(output).into()),
            _ => Self::Text(output.into()),
        })
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Text(output) => output.finish(),
            Self::Verbatim(output) => output.finish(),
            Self::Table(writer) => writer.finish()?.finish(),
            Self::Page(page) => page.finish()?.finish(),
        }
    }
}

/// What a chunk holds: text, rows or the entries of a page.
pub trait Payload: Sized {
    fn size(&self) -> usize;
    fn write(chunk: &Chunk<Self>, range: Range<usize>, part: &mut Part) -> io::Result<()>;
}

impl Payload for Vec<u8> {
    fn size(&self) -> usize {
        self.len()
    }

    fn write(chunk: &Chunk<Self>, range: Range<usize>, part: &mut Part) -> io::Result<()> {
        let text = chunk.output();
        match part {
            Part::Text(output) => {
                output.write_all(&text[range]).and_then(|()| output.flush_if_watched())
            }
            // These are never split, and each game is whole in one chunk.
            Part::Verbatim(output) => {
                let mut games = [0].into_iter().chain(chunk.game_ends()).zip(chunk.game_ends());
                games.try_for_each(|(start, end)| output.write_apart(&text[start..end]))
            }
            _ => unreachable!("text is made only for a text"),
        }
    }
}

impl Payload for RecordBatch {
    fn size(&self) -> usize {
        self.num_rows()
    }

    fn write(chunk: &Chunk<Self>, range: Range<usize>, part: &mut Part) -> io::Result<()> {
        let Part::Table(writer) = part else { unreachable!("rows are made only for a table") };
        writer.write(&chunk.output().slice(range.start, range.len()))
    }
}

impl Payload for Vec<Entry> {
    fn size(&self) -> usize {
        self.len()
    }

    fn write(chunk: &Chunk<Self>, range: Range<usize>, part: &mut Part) -> io::Result<()> {
        let Part::Page(page) = part else { unreachable!("entries are made only for a page") };
        chunk.output()[range].iter().try_for_each(|entry| page.add(entry))
    }
}

impl<'a> Parts<'a> {
    pub fn new(
        outputs: Outputs,
        path: Option<&Path>,
        split: Option<NonZeroU64>,
        target: &'a Target,
    ) -> Result<Self> {
        let split = path.zip(split).map(|(path, games)| (path.to_owned(), games.get()));
        ensure!(
            split.is_none() || !path.is_some_and(is_stdin),
            "--split needs a file name after -o"
        );
        let mut parts = Self { outputs, target, split, current: None, games: 0 };
        if parts.split.is_none() {
            parts.current = Some(Part::new(parts.outputs.open(path)?, target)?);
        }
        Ok(parts)
    }

    pub fn write<P: Payload>(&mut self, chunk: &Chunk<P>) -> Result<()> {
        let mut start = 0;
        if let Some(&(_, size)) = self.split.as_ref() {
            for end in chunk.game_ends() {
                self.current()?;
                self.games += 1;
                if let Some(mut full) = self.current.take_if(|_| self.games.is_multiple_of(size)) {
                    P::write(chunk, start..end, &mut full)?;
                    full.finish()?;
                    start = end;
                }
            }
        }
        if start < chunk.output().size() {
            P::write(chunk, start..chunk.output().size(), self.current()?)?;
        }
        Ok(())
    }

    fn current(&mut self) -> Result<&mut Part> {
        let part = match self.current.take() {
            Some(part) => part,
            None => {
                let path = self.split.as_ref().map(|(path, size)| {
                    with_suffix(path, &format!("-{:04}", self.games / size + 1))
                });
                Part::new(self.outputs.open(path.as_deref())?, self.target)?
            }
        };
        Ok(self.current.insert(part))
    }

    pub fn finish(mut self, games: u64) -> Result<Outputs> {
        if let (Target::Text(TextFormat::Count), Some(Part::Text(output))) =
            (self.target, &mut self.current)
        {
            writeln!(output, "{games}")?;
        }
        self.current.map_or(Ok(()), Part::finish)?;
        Ok(self.outputs)
    }
}
