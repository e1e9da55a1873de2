//! The FILE arguments: collections of games, perhaps compressed.

use std::fmt;
use std::fs::File;
use std::io::{self, Seek};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rankfile::any::GameName;
use rankfile::chess::Language;
use rankfile::chess::variant::Variant;
use rankfile_pgn::input::{Collection, Origin, ReadError};
use rankfile_pgn::{Batch, ReadOptions};

use super::{Input, is_stdin, name_of};
use crate::output::progress::Progress;
use crate::output::terminal::printable;

#[derive(clap::Args)]
pub struct CollectionArgs {
    /// PGN files, plain or as .zst, .gz, .bz2 or .zip; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The rules of games that have no Variant tag, such as chess960 or atomic; for `check` also
    /// reversi
    #[arg(long, value_name = "NAME", default_value = "chess")]
    pub game: GameName,

    /// The language of the piece letters: English, German, French, Spanish, Italian, Dutch or Swedish
    #[arg(long, default_value = "english", hide_default_value = true)]
    language: Language,
}

pub enum Event<T> {
    /// What the work made of a batch.
    Made(T),
    /// An archive broke off after the batches so far.
    Damaged(Damage),
}

pub struct Damage {
    pub file: String,
    pub games: u64,
    pub cause: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&format!(
            "{}: after game {}, {}",
            self.file, self.games, self.cause
        )))
    }
}

impl CollectionArgs {
    pub fn options(&self) -> Result<ReadOptions> {
        let variant = match self.game {
            GameName::Chess(variant) => variant,
            GameName::Chess960 => Variant::Chess,
            other => bail!("PGN holds no games of {other}"),
        };
        let options = ReadOptions::new().language(self.language).variant(variant);
        Ok(options.chess960(self.game == GameName::Chess960))
    }

    /// A missing file fails here, before any work.
    pub fn to_read_once(&self) -> Result<Files<'_>> {
        let (options, mut sources) = (self.options()?, Vec::new());
        for path in &self.files {
            let metadata = (!is_stdin(path)).then(|| path.metadata()).transpose();
            let metadata = metadata.with_context(|| format!("cannot read {}", path.display()))?;
            ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
            let size = metadata.filter(|it| it.is_file()).map(|it| it.len());
            sources.push(Source { path, size, copy: None });
        }
        Ok(Files { options, sources })
    }

    /// Standard input and pipes are copied to temporary files.
    pub fn to_read_twice(&self) -> Result<Files<'_>> {
        let mut files = self.to_read_once()?;
        for source in files.sources.iter_mut().filter(|source| source.size.is_none()) {
            let failure = || format!("cannot copy {} to a temporary file", name_of(source.path));
            let (mut copy, progress) =
                (tempfile::tempfile().with_context(failure)?, Progress::over_bytes(None));
            let size = io::copy(&mut progress.watch(Input::open(source.path)?), &mut copy);
            (source.size, source.copy) = (Some(size.with_context(failure)?), Some(copy));
        }
        Ok(files)
    }
}

pub struct Files<'a> {
    options: ReadOptions,
    sources: Vec<Source<'a>>,
}

struct Source<'a> {
    path: &'a Path,
    size: Option<u64>,
    copy: Option<File>,
}

impl Source<'_> {
    fn open(&self) -> Result<Input> {
        let Some(mut copy) = self.copy.as_ref() else { return Input::open(self.path) };
        copy.rewind()?;
        Ok(Input::File(copy.try_clone()?))
    }
}

impl Files<'_> {
    /// Works through every file with [`Collection::read`], and shows the progress, until
    /// `consume` breaks.
    pub fn for_each_batch<T: Send>(
        &self,
        threads: usize,
        work: impl Fn(&Origin, &Batch, &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(Event<T>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let progress = Progress::over_bytes(self.sources.iter().map(|source| source.size).sum());
        let mut collection = Collection::new(self.options, threads);
        for source in &self.sources {
            let (file, input) = (name_of(source.path), progress.watch(source.open()?));
            // Reading stops at an error, which holds how the whole work ends.
            let deliver = |made| match consume(Event::Made(made)) {
                Ok(ControlFlow::Continue(())) => Ok(()),
                end => Err(end.map(drop)),
            };
            match collection.read(&file, input, &work, deliver) {
                Ok(()) => {}
                Err(ReadError::Caller(end)) => return end,
                Err(ReadError::Unreadable(error)) => {
                    return Err(error).context(format!("cannot read {file}"));
                }
                Err(ReadError::Damaged { games, cause, .. }) => {
                    let damage = Damage { file, games, cause: cause.to_string() };
                    if consume(Event::Damaged(damage))?.is_break() {
                        break;
                    }
                }
                Err(_) => bail!("cannot read {file}"),
            }
        }
        Ok(())
    }
}
