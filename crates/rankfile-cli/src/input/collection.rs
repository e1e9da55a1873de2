//! The FILE arguments: collections of games, perhaps compressed.

use std::fmt;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};
use rankfile::chess::Language;
use rankfile::chess::variant::Variant;
use rankfile_pgn::input::{Text, unpack};
use rankfile_pgn::{Batch, ReadOptions, Reader};

use super::{Input, is_stdin, name_of};
use crate::games::GameName;
use crate::output::progress::Progress;
use crate::output::terminal::printable;

#[derive(clap::Args)]
pub struct CollectionArgs {
    /// PGN files, plain or as .zst, .gz, .bz2 or .zip; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The rules of games that have no Variant tag; `check` also takes reversi
    #[arg(long, value_name = "NAME", default_value = "chess")]
    pub game: GameName,

    /// The language of the piece letters: English, German, French, Spanish, Italian, Dutch or Swedish
    #[arg(long, default_value = "english", hide_default_value = true)]
    language: Language,
}

/// The file, or the member of an archive, that a batch is from.
pub struct Origin {
    pub name: String,
    /// The games of all earlier files.
    pub earlier_games: u64,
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

/// Keeps a failure to read apart from one of the caller's.
enum Stop {
    Input(io::Error),
    Caller(anyhow::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Input(error)
    }
}

impl CollectionArgs {
    /// Works through every file with [`Reader::for_each_batch`], and shows the progress.
    pub fn for_each_batch<T: Send>(
        &self,
        threads: usize,
        work: impl Fn(&Origin, &Batch, &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(Event<T>) -> Result<()> + Send,
    ) -> Result<()> {
        let variant = match self.game {
            GameName::Chess(variant) => variant,
            GameName::Chess960 => Variant::Chess,
            other => bail!("PGN holds no games of {other}"),
        };
        let options = ReadOptions::new().language(self.language).variant(variant);
        let progress = Progress::over_bytes(self.total_size()?);
        let games = AtomicU64::new(0);
        for path in &self.files {
            let name = name_of(path);
            let games_before = games.load(Ordering::Relaxed);
            let read = |member: Option<&str>, text: Text<'_>| {
                let name = member.map_or_else(|| name.clone(), |member| format!("{name}:{member}"));
                let origin = Origin { name, earlier_games: games.load(Ordering::Relaxed) };
                Reader::with_options(text, options).for_each_batch(
                    threads,
                    |batch, send| {
                        games.fetch_add(batch.games().len() as u64, Ordering::Relaxed);
                        work(&origin, batch, send);
                    },
                    |made| consume(Event::Made(made)).map_err(Stop::Caller),
                )
            };
            match unpack(progress.watch(Input::open(path)?), read) {
                Ok(()) => {}
                Err(Stop::Caller(error)) => return Err(error),
                Err(Stop::Input(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    let games = games.load(Ordering::Relaxed) - games_before;
                    consume(Event::Damaged(Damage {
                        file: name,
                        games,
                        cause: error.to_string(),
                    }))?;
                }
                Err(Stop::Input(error)) => {
                    return Err(error).with_context(|| format!("cannot read {name}"));
                }
            }
        }
        Ok(())
    }

    /// The bytes of all files, if that is known. A missing file fails here, before any work.
    fn total_size(&self) -> Result<Option<u64>> {
        let mut total = Some(0);
        for path in &self.files {
            let metadata = (!is_stdin(path)).then(|| path.metadata()).transpose();
            let metadata = metadata.with_context(|| format!("cannot read {}", path.display()))?;
            ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
            total = total
                .zip(metadata.filter(|metadata| metadata.is_file()))
                .map(|(total, metadata)| total + metadata.len());
        }
        Ok(total)
    }
}
