//! The games that the page browses.

use std::error::Error;
use std::io::{self, Read, Seek};

use rankfile_db::{Database, Digest, Input, Stage, Writer};
use rankfile_pgn::pipeline::{Fault, FaultKind, Pipeline};
use rankfile_pgn::{Code, Filter, ReadOptions, Reader};
use serde_json::{Value, json};
use tempfile::TempDir;

/// So many games are kept of those that a database cannot take.
const MOST_APART: usize = 1000;

type AnyError = Box<dyn Error + Send + Sync>;

/// Databases and PGN files as one collection. The files are indexed in a temporary database.
#[derive(Debug)]
pub struct Library {
    pub(crate) database: Database,
    pub(crate) options: ReadOptions,
    pub(crate) threads: usize,
    /// The first games that are faulty, or of rules that a database does not have.
    pub(crate) apart: Vec<Apart>,
    pub(crate) apart_count: u64,
    /// Only where files that are open cannot be deleted.
    _folder: Option<TempDir>,
}

#[derive(Debug)]
pub(crate) struct Apart {
    pub(crate) pgn: Vec<u8>,
    pub(crate) description: Value,
}

impl Library {
    /// Opens the databases among `inputs` and reads the files, whose games come last. Each faulty
    /// game is shown to `report`, and can be opened in the page as far as it is sound.
    ///
    /// # Errors
    ///
    /// If an input cannot be read, or the temporary database cannot be written.
    pub fn read<R: Read + Seek + Send>(
        inputs: impl IntoIterator<Item = Input<R>, IntoIter: ExactSizeIterator>,
        options: ReadOptions,
        threads: usize,
        mut report: impl FnMut(&Fault) + Send,
    ) -> io::Result<Self> {
        let (folder, mut paths) = (TempDir::with_prefix("rankfile-")?, Vec::new());
        let path = folder.path().join("games.rfdb");
        let inputs = inputs.into_iter();
        // Nothing is imported later, so the inputs need only be told apart.
        let digests = (0..inputs.len()).map(|place| Digest::of_file(&place.to_le_bytes()[..]));
        let digests = digests.collect::<io::Result<Vec<_>>>()?;
        let files = inputs.filter_map(|input| match input {
            Input::Database(Ok(database)) => {
                paths.extend(database.paths().map(ToOwned::to_owned));
                None
            }
            other => Some(other),
        });
        let (mut apart, mut apart_count) = (Vec::new(), 0);
        let import = || -> Result<_, AnyError> {
            let mut writer = Writer::create(&path)?.threads(threads);
            let pipeline = Pipeline::new(Filter::new()).keep_rejects(true);
            let stage = Stage::new(&path).options(options).pipeline(pipeline).threads(threads);
            let (staged, _) = stage.read(&digests, files, |chunk| {
                for fault in chunk.faults() {
                    let game = Apart::new(fault, options);
                    if !game.description["fault"].is_null() {
                        report(fault);
                    }
                    apart_count += 1;
                    apart.extend((apart.len() < MOST_APART).then_some(game));
                }
                Ok::<_, AnyError>(())
            })?;
            Ok(writer.commit(vec![staged], false)?)
        };
        import().map_err(io::Error::other)?;
        paths.push(path);
        let database = Database::open_all(paths).map_err(io::Error::other)?.threads(threads);
        // The files are mapped, so they can go at once, and nothing is left if the server is killed.
        let _folder = cfg!(not(unix)).then_some(folder);
        Ok(Self { database, options, threads, apart, apart_count, _folder })
    }

    pub(crate) fn to_json(&self) -> Value {
        let apart: Vec<_> = self.apart.iter().map(|game| &game.description).collect();
        json!({"games": self.database.len(), "apart": apart, "apart_count": self.apart_count})
    }
}

impl Apart {
    fn new(fault: &Fault, options: ReadOptions) -> Self {
        let (found, [white, black]) = (fault.diagnostic(), fault.players());
        let mut place = Some((found.line(), found.column(), fault.message().to_owned()));
        // A database refuses a game by a definition for its rules, and may be alone in that.
        let mut reader = Reader::with_options(fault.bytes(), options);
        if found.code() == Code::UnknownVariant
            && let Ok(Some(game)) = reader.next_game()
            && let Err(same) = game.start()
        {
            let earlier_lines = found.line().saturating_sub(same.line());
            let error = game.transcript().err();
            place = error.map(|it| (earlier_lines + it.line(), it.column(), it.message().into()));
        }
        let place = place.map(
            |(line, column, message)| json!({"line": line, "column": column, "message": message}),
        );
        let description = json!({
            "file": fault.file(), "game": found.game(), "white": white, "black": black, "fault": place,
            "is_doubt": fault.kind() == FaultKind::Doubt,
        });
        Self { pgn: fault.bytes().to_vec(), description }
    }
}
