//! The FILE arguments: collections of games, perhaps compressed, folders of them, and databases.

use std::fs::File;
use std::io::{self, Seek};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use rankfile::any::GameName;
use rankfile::chess::Language;
use rankfile_db::{Database, Digest, is_database};
use rankfile_pgn::input::files_under;
use rankfile_pgn::pipeline::{Chunk, Event, Origin, Pipeline, Totals};
use rankfile_pgn::{Diagnostic, Filter, Game, ReadOptions};

use super::filters::FilterArgs;
use super::{Input, definitions, is_stdin, name_of};
use crate::output::progress::{Progress, Watched};
use crate::output::{Outputs, report};

#[derive(clap::Args)]
pub struct CollectionArgs {
    /// PGN files, plain or as .zst, .gz, .bz2 or .zip, or folders of them; databases; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The rules of games that have no Variant tag, such as chess960 or atomic; for `check` also
    /// reversi
    #[arg(long, value_name = "NAME", default_value = "chess", value_parser = definitions::game_name)]
    pub game: GameName,

    /// The language of the piece letters, or several with commas: English, German, French,
    /// Spanish, Italian, Portuguese, Dutch, Swedish, Polish, Czech, Hungarian or Russian
    #[arg(long, default_value = "english", hide_default_value = true, value_delimiter = ',')]
    language: Vec<Language>,

    /// The encoding of games that are not UTF-8, such as windows-1251 or gbk [default: windows-1252]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Keep a faulty game as far as it is sound, with the rest in a comment; it is still reported
    #[arg(long)]
    salvage: bool,

    /// A folder is listed once, so that no output of this run can become an input.
    #[arg(skip)]
    paths: OnceLock<Vec<PathBuf>>,
}

impl CollectionArgs {
    pub fn options(&self) -> Result<ReadOptions> {
        let is_held = self.game.variant().is_some() || self.game.fairy().is_some();
        ensure!(is_held, "PGN holds no games of {}", self.game);
        let options = definitions::read_options(self.game).languages(self.language.iter().copied());
        let options = options.salvage(self.salvage);
        let Some(label) = &self.encoding else { return Ok(options) };
        options.encoding(label).with_context(|| {
            format!("--encoding: {label:?} is no known encoding; write for example windows-1251, iso-8859-2 or gbk")
        })
    }

    /// The files, with those under each folder in its place.
    pub fn paths(&self) -> Result<&[PathBuf]> {
        if let Some(paths) = self.paths.get() {
            return Ok(paths);
        }
        let endings: &[&str] =
            if matches!(self.game, GameName::Reversi { .. }) { &[".wtb", ".txt"] } else { &[] };
        let expand = |path: &PathBuf| {
            if is_database(path) { Ok(vec![path.clone()]) } else { files_under(path, endings) }
        };
        let found: Result<Vec<_>, _> = self.files.iter().map(expand).collect();
        let found = found?.concat();
        Ok(self.paths.get_or_init(|| found))
    }

    /// Outputs that refuse to replace any of these files.
    pub fn outputs(&self) -> Result<Outputs> {
        self.outputs_sparing([])
    }

    /// Outputs that also refuse to replace any file of these databases.
    pub fn outputs_sparing<const N: usize>(&self, databases: [&PathBuf; N]) -> Result<Outputs> {
        let paths = || self.paths().into_iter().flatten().chain(databases);
        let stored =
            paths().filter(|path| is_database(path)).filter_map(|path| path.read_dir().ok());
        let stored = stored.flatten().flatten().map(|entry| entry.path());
        Ok(Outputs::new(self.paths()?.iter().cloned().chain(stored)))
    }

    /// A missing file fails here, before any work.
    pub fn to_read_once(&self) -> Result<Inputs<'_>> {
        let (options, mut sources) = (self.options()?, Vec::new());
        for path in self.paths()? {
            let metadata = (!is_stdin(path)).then(|| path.metadata()).transpose();
            let metadata = metadata.with_context(|| format!("cannot read {}", path.display()))?;
            let size = metadata.filter(|it| it.is_file()).map(|it| it.len());
            let database = is_database(path).then(|| Database::open(path)).transpose()?;
            sources.push(Source { path, size, copy: None, database });
        }
        let database = match &sources[..] {
            [only] => only.database.clone(),
            all if all.iter().all(|it| it.database.is_some()) => {
                Some(Database::open_all(self.paths()?)?)
            }
            _ => None,
        };
        Ok(Inputs { options, sources, database })
    }

    /// Standard input and pipes are copied to temporary files.
    pub fn to_read_twice(&self) -> Result<Inputs<'_>> {
        let mut inputs = self.to_read_once()?;
        for source in
            inputs.sources.iter_mut().filter(|it| it.size.is_none() && it.database.is_none())
        {
            let failure = || format!("cannot copy {} to a temporary file", name_of(source.path));
            let (mut copy, progress) =
                (tempfile::tempfile().with_context(failure)?, Progress::over_bytes(None));
            let size = io::copy(&mut progress.watch(Input::open(source.path)?), &mut copy);
            (source.size, source.copy) = (Some(size.with_context(failure)?), Some(copy));
        }
        Ok(inputs)
    }

    /// Maps the games that pass the filters on all threads, gives what is made of them to `consume`
    /// in their order, and reports the faults.
    pub fn for_each_game<T: Send>(
        &self,
        filters: &FilterArgs,
        threads: usize,
        map: impl Fn(&Game<'_>, &Origin) -> Result<T, Diagnostic> + Sync,
        consume: impl FnMut(T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<Totals> {
        let pipeline = filters.pipeline(self.options()?)?;
        self.to_read_once()?.for_each_game(&pipeline, threads, map, consume)
    }
}

/// Reports what is wrong in an event, and returns its chunk if it has one.
pub fn report_faults<O>(event: Event<Chunk<O>>) -> Option<Chunk<O>> {
    match event {
        Event::Made(chunk) => {
            chunk.faults().for_each(report::game_fault);
            Some(chunk)
        }
        Event::Damaged(damage) => {
            report::error(format_args!("{}: {damage}", damage.file));
            None
        }
    }
}

pub struct Inputs<'a> {
    options: ReadOptions,
    sources: Vec<Source<'a>>,
    database: Option<Database>,
}

pub type Part<'p> = rankfile_db::Input<Watched<'p, Input>>;

struct Source<'a> {
    path: &'a PathBuf,
    size: Option<u64>,
    copy: Option<File>,
    database: Option<Database>,
}

impl Source<'_> {
    fn open(&self) -> io::Result<Input> {
        match self.copy.as_ref() {
            Some(mut copy) => copy.rewind().and_then(|()| copy.try_clone()).map(Input::File),
            None if is_stdin(self.path) => Ok(Input::Stdin(io::stdin())),
            None => File::open(self.path).map(Input::File),
        }
    }
}

impl Inputs<'_> {
    /// A bar for one reading of all files.
    pub fn progress(&self) -> Progress {
        Progress::over_bytes(self.sources.iter().map(|source| source.size).sum())
    }

    /// All of them as one database, if each is one.
    pub fn database(&self, threads: usize) -> Option<Database> {
        self.database.clone().map(|database| database.threads(threads))
    }

    /// What a database knows each by. They must be such that they can be read twice.
    pub fn digests(&self) -> Result<Vec<Digest>> {
        let digest = |source: &Source<'_>| match &source.database {
            Some(database) => Ok(Digest::of_database(database)),
            None => (source.open().and_then(Digest::of_file))
                .with_context(|| format!("cannot read {}", name_of(source.path))),
        };
        self.sources.iter().map(digest).collect()
    }

    /// Opens each when its turn has come. Reading a file moves the bar.
    pub fn each<'p>(&self, progress: &'p Progress) -> impl ExactSizeIterator<Item = Part<'p>> {
        self.sources.iter().map(|source| match &source.database {
            Some(database) => Part::Database(Ok(database.clone())),
            None => Part::Pgn(name_of(source.path), source.open().map(|it| progress.watch(it))),
        })
    }

    /// The files as a source of games, whose reading moves the bar.
    pub fn files<'p>(
        &self,
        progress: &'p Progress,
        threads: usize,
    ) -> rankfile_db::Inputs<impl Iterator<Item = Part<'p>>> {
        rankfile_db::Inputs::new(self.each(progress), self.options, &Filter::new(), threads)
    }

    /// The same, where a database gives only the games that pass `filter`.
    pub fn passing<'p>(
        &self,
        filter: &Filter,
        progress: &'p Progress,
        threads: usize,
    ) -> rankfile_db::Inputs<impl Iterator<Item = Part<'p>>> {
        rankfile_db::Inputs::new(self.each(progress), self.options, filter, threads)
    }

    /// As [`CollectionArgs::for_each_game`].
    pub fn for_each_game<T: Send>(
        &self,
        pipeline: &Pipeline,
        threads: usize,
        map: impl Fn(&Game<'_>, &Origin) -> Result<T, Diagnostic> + Sync,
        mut consume: impl FnMut(T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<Totals> {
        let progress = self.progress();
        pipeline.map(self.passing(pipeline.filter(), &progress, threads), map, |event| {
            for made in report_faults(event).into_iter().flat_map(Chunk::into_output) {
                if consume(made)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}
