//! The first half of an import, which any number of processes can do side by side.

use std::hash::Hasher;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rankfile_pgn::ReadOptions;
use rankfile_pgn::pipeline::{Chunk, Event, Fault, FileError, Pipeline, Totals};
use roaring::RoaringTreemap;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use twox_hash::XxHash64;

use super::builder::Builder;
use super::folder;
use super::packed::Packed;
use crate::database::all_cores;
use crate::format::catalog::{Catalog, Entry, MOST_ROWS, rows_of};
use crate::query::SPACING;
use crate::{Database, Error, ErrorKind, Input, Inputs};

/// A hash of what an input holds, by which a database knows it again under any name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(u64);

impl Digest {
    /// That of a file's bytes.
    ///
    /// # Errors
    ///
    /// If they cannot be read.
    pub fn of_file(mut file: impl Read) -> io::Result<Self> {
        let (mut hasher, mut buffer) = (XxHash64::default(), vec![0; 1 << 16]);
        loop {
            match file.read(&mut buffer) {
                Ok(0) => return Ok(Self(hasher.finish())),
                Ok(length) => hasher.write(&buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// That of a database as it now is.
    pub fn of_database(database: &Database) -> Self {
        let entries: Value = database.members.iter().map(|it| it.segment.entry.to_json()).collect();
        Self(XxHash64::oneshot(1, entries.to_string().as_bytes()))
    }
}

/// Writes games into new segments in a database's folder, where no reader sees them until a
/// [`Writer`](crate::Writer) commits them.
///
/// That writer must be open the whole time, though it may be in another process.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stage {
    folder: PathBuf,
    options: ReadOptions,
    pipeline: Pipeline,
    threads: usize,
    segment_games: u32,
}

/// Segments that wait for [`Writer::commit`](crate::Writer::commit).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Staged {
    /// Their folder, in that of all that is staged.
    pub(super) name: String,
    /// The catalogue's next number when they were made.
    pub(super) base: u64,
    pub(super) entries: Vec<Entry>,
    /// The games that were left out as imported before.
    pub(super) known: u64,
}

impl Stage {
    /// A stage in the database at `path`, for all games, on all cores.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let (options, pipeline) = Default::default();
        Self {
            folder: path.as_ref().into(),
            options,
            pipeline,
            threads: all_cores(),
            segment_games: MOST_ROWS,
        }
    }

    /// How PGN is read.
    pub fn options(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// Which games are taken.
    pub fn pipeline(self, pipeline: Pipeline) -> Self {
        Self { pipeline, ..self }
    }

    /// How many threads it uses.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// The most games in a segment, up to the default of 2^20. Smaller ones take less memory to
    /// make.
    #[doc(hidden)]
    pub fn segment_games(self, games: u32) -> Self {
        Self { segment_games: games, ..self }
    }

    /// Reads the inputs. A game that the database has from an input with the same digest is left
    /// out. `watch` is given the faults of each batch, and may end the work with an error.
    ///
    /// # Errors
    ///
    /// If the database is damaged or cannot be written, if an input cannot be read to its end, or
    /// if `watch` fails.
    pub fn read<R: Read + Seek + Send, E: From<Error> + From<FileError> + Send>(
        &self,
        digests: &[Digest],
        inputs: impl IntoIterator<Item = Input<R>>,
        mut watch: impl FnMut(&Chunk<()>) -> Result<(), E> + Send,
    ) -> Result<(Staged, Totals), E> {
        let base = Catalog::read(&self.folder)?.next_number;
        let known = Known::new(&Database::open(&self.folder)?, digests)?;
        let staging = folder::new_staging(&self.folder)?;
        let mut builder = Builder::new(&staging, self.threads).most_rows(self.segment_games);
        let inputs = inputs.into_iter().take(digests.len());
        let mut inputs = Inputs::new(inputs, self.options, self.pipeline.filter(), self.threads);
        inputs.is_spaced = true;
        let totals = self.pipeline.run(
            inputs,
            Vec::new,
            |game, origin, sink| {
                let number = origin.number_of(game);
                let Some(provenance) = known.if_new(number) else { return Ok(0) };
                let (packed, warnings) = Packed::of_pgn(game, provenance).map_err(Fault::from)?;
                sink.push(packed);
                Ok(warnings)
            },
            |event| match event {
                Event::Made(chunk) => {
                    let (games, chunk) = chunk.split_output();
                    watch(&chunk)?;
                    games.iter().try_for_each(|game| builder.push(game))?;
                    Ok::<_, E>(ControlFlow::Continue(()))
                }
                Event::Damaged(damage) => {
                    let cause = format_args!("{damage}; so nothing was imported");
                    Err(Error::new(ErrorKind::Damaged, damage.file.as_ref(), cause).into())
                }
            },
        )?;
        let entries = builder.finish()?;
        let known = totals.games - rows_of(&entries);
        let name = staging.file_name().unwrap_or_default().to_string_lossy().into();
        Ok((Staged { name, base, entries, known }, totals))
    }
}

/// For each input its digest, and the numbers of its games that are there already; or `None` if it
/// is an earlier input again.
struct Known(Vec<Option<(u64, RoaringTreemap)>>);

impl Known {
    fn new(database: &Database, digests: &[Digest]) -> Result<Self, Error> {
        let mut numbers: FxHashMap<_, _> =
            digests.iter().map(|it| (it.0, RoaringTreemap::new())).collect();
        for segment in database.members.iter().map(|member| &member.segment) {
            if segment.runs().iter().any(|run| numbers.contains_key(&run.source)) {
                for (_, (source, number)) in segment.provenance() {
                    numbers.get_mut(&source).map(|numbers| numbers.insert(number));
                }
            }
        }
        database.check()?;
        Ok(Self(digests.iter().map(|digest| numbers.remove_entry(&digest.0)).collect()))
    }

    /// The provenance of the game of this spaced number, unless it is known.
    fn if_new(&self, spaced: u64) -> Option<(u64, u64)> {
        let ((source, known), number) =
            (self.0[(spaced / SPACING) as usize].as_ref()?, spaced % SPACING);
        (!known.contains(number)).then_some((*source, number))
    }
}

impl Staged {
    /// A text from which another process of the same release gets it back.
    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        let entries: Value = self.entries.iter().map(Entry::to_json).collect();
        json!([self.name, self.base, self.known, entries]).to_string()
    }

    /// What [`to_text`](Self::to_text) was called on.
    #[doc(hidden)]
    pub fn from_text(text: &str) -> Option<Self> {
        let json: Value = serde_json::from_str(text).ok()?;
        let name = json[0].as_str().filter(|name| name.bytes().all(|it| it.is_ascii_hexdigit()))?;
        let entries = json[3].as_array()?.iter().map(Entry::from_json).collect::<Option<_>>()?;
        Some(Self { name: name.into(), base: json[1].as_u64()?, known: json[2].as_u64()?, entries })
    }
}
