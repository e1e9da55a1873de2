use std::fs::File;
use std::io::{BufRead, BufReader};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::error::At;
use crate::format::VERSION;
use crate::format::catalog::{Catalog, Entry, Part, groups};
use crate::group::Group;
use crate::index::Index;
use crate::segment::Segment;
use crate::{Error, ErrorKind};

/// One database or several, as they were when they were opened. A clone shares their files.
///
/// Opening reads little. Each page of a file is checked when it is first used, so any question
/// may be the one that finds damage.
#[derive(Clone, Debug)]
pub struct Database {
    pub(crate) members: Arc<[Member]>,
    pub(crate) groups: Arc<[Group]>,
    pub(crate) threads: usize,
    catalog_bytes: u64,
    generation: u64,
}

/// A segment in its place.
#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) segment: Arc<Segment>,
    pub(crate) index: Arc<Index>,
    /// The index's row for its first.
    pub(crate) first_row: u32,
    pub(crate) folder: PathBuf,
    pub(crate) earlier_games: u64,
}

impl Member {
    /// Whether all that was read so far was sound.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.segment.check().and_then(|()| self.index.file.check())
    }
}

/// The size of a database.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The games.
    pub games: u64,
    /// The version of its format.
    pub version: u32,
    /// The bytes of all of its files.
    pub bytes: u64,
    /// How many of those are the index of positions.
    pub index_bytes: u64,
    /// The segments.
    pub segments: u64,
    /// The games that were removed, but take room until it is compacted.
    pub removed: u64,
}

impl Info {
    /// What `rankfile db info --json` prints.
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        let Self { games, version, bytes, index_bytes, segments, removed } = self;
        json!({
            "games": games, "version": version, "bytes": bytes, "index_bytes": index_bytes,
            "segments": segments, "removed": removed,
        })
    }
}

pub(crate) fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Reads what a catalogue lists. A writer may delete that meanwhile, but only after it has
/// replaced the catalogue.
fn with_catalog<T>(
    folder: &Path,
    read: impl Fn(&Catalog) -> T,
    has_failed: impl Fn(&T) -> bool,
) -> Result<(Catalog, T), Error> {
    let mut catalog = Catalog::read(folder)?;
    loop {
        let found = read(&catalog);
        match has_failed(&found).then(|| Catalog::read(folder)).transpose()? {
            Some(later) if later != catalog => catalog = later,
            _ => return Ok((catalog, found)),
        }
    }
}

/// The groups that have any of these segments.
fn open_groups(folder: &Path, catalog: &Catalog, some: &Range<usize>) -> Result<Vec<Group>, Error> {
    let (mut opened, mut first) = (Vec::new(), 0);
    for group in groups(&catalog.segments) {
        let [start, end] =
            [some.start, some.end].map(|it| it.saturating_sub(first).min(group.len()));
        if start < end {
            opened.push(Group::open(folder, group, start..end)?);
        }
        first += group.len();
    }
    Ok(opened)
}

impl Database {
    /// Opens a database.
    ///
    /// # Errors
    ///
    /// If the path is no database, or one that is damaged or of a later version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_all([path])
    }

    /// Opens several as one, with their games numbered through all of them.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open) has.
    pub fn open_all(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        Self::open_some(paths, 0..usize::MAX)
    }

    /// Opens only some segments, counted from 0, so that machines can share a question. Their games
    /// are numbered from 1.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open) has.
    #[doc(hidden)]
    pub fn open_segments(path: impl AsRef<Path>, segments: Range<usize>) -> Result<Self, Error> {
        Self::open_some([path], segments)
    }

    fn open_some(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        some: Range<usize>,
    ) -> Result<Self, Error> {
        let (mut members, mut all_groups) = (Vec::new(), Vec::new());
        let (mut games, mut catalog_bytes, mut generation) = (0, 0, 0);
        for path in paths {
            let folder = path.as_ref();
            let open = |catalog: &Catalog| open_groups(folder, catalog, &some);
            let (catalog, groups) = with_catalog(folder, open, Result::is_err)?;
            catalog_bytes += catalog.to_bytes().len() as u64;
            generation += catalog.next_number;
            for mut group in groups? {
                group.first_member = members.len();
                for place in group.asked.clone() {
                    members.push(Member {
                        segment: group.segments[place].clone(),
                        index: group.index.clone(),
                        first_row: group.first_rows[place],
                        folder: folder.into(),
                        earlier_games: games,
                    });
                    games += u64::from(group.segments[place].len());
                }
                all_groups.push(group);
            }
        }
        let (members, groups) = (members.into(), all_groups.into());
        Ok(Self { members, groups, threads: all_cores(), catalog_bytes, generation })
    }

    /// How many threads its searches use; all cores by default. No answer depends on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// The folders that its games are in.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.members.chunk_by(|one, next| one.folder == next.folder).map(|all| &*all[0].folder)
    }

    /// A number that each change makes higher. Segments fit together if theirs is the same.
    #[doc(hidden)]
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The segments that share each index, counted from 0. The explorer is fastest where it has all
    /// of an index's.
    #[doc(hidden)]
    pub fn segments_by_index(&self) -> impl Iterator<Item = Range<usize>> {
        self.groups.iter().map(Group::members)
    }

    /// The number of games.
    pub fn len(&self) -> u64 {
        self.members.last().map_or(0, |last| last.earlier_games + u64::from(last.segment.len()))
    }

    /// Whether it has no games.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its size.
    pub fn info(&self) -> Info {
        let sum = |of: fn(&Entry) -> u64| self.members.iter().map(|it| of(&it.segment.entry)).sum();
        Info {
            games: self.len(),
            version: VERSION,
            bytes: self.catalog_bytes
                + sum(|it| it.games_bytes + it.index_bytes + it.removed_bytes + it.tags_bytes),
            index_bytes: sum(|it| it.index_bytes),
            segments: self.members.len() as u64,
            removed: sum(|it| it.removed.into()),
        }
    }

    /// Reads every byte of a database, and returns an error for each file that is not as it was
    /// written.
    ///
    /// # Errors
    ///
    /// If the path is no database, or one of a later version.
    pub fn verify(path: impl AsRef<Path>) -> Result<Vec<Error>, Error> {
        let folder = path.as_ref();
        let verify = |catalog: &Catalog| -> Vec<_> {
            let mut found = Vec::new();
            for group in groups(&catalog.segments) {
                let parts = group.iter().flat_map(|it| it.parts().map(move |part| (it, part)));
                found.extend(
                    parts.filter_map(|(it, part)| verify_part(folder, group, it, part).err()),
                );
            }
            found
        };
        match with_catalog(folder, verify, |found| !found.is_empty()) {
            Ok((_, found)) => Ok(found),
            Err(error) if error.kind() == ErrorKind::Damaged => Ok(vec![error]),
            Err(error) => Err(error),
        }
    }

    /// Whether all that was read so far was sound.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.groups.iter().try_for_each(Group::check)
    }
}

pub(crate) fn verify_part(
    folder: &Path,
    group: &[Entry],
    entry: &Entry,
    part: Part,
) -> Result<(), Error> {
    match part {
        Part::Games => Segment::map_games(folder, entry)?.0.verify_all(),
        Part::Index => Index::open(folder, group)?.file.verify_all(),
        Part::Removed => Segment::read_removed(folder, entry).map(drop),
        Part::Tags => {
            let path = entry.path(folder, part);
            if measure(&path)? == (entry.tags_bytes, entry.tags_checksum) {
                return Ok(());
            }
            Err(Error::damaged(&path, "its checksum is wrong; compacting writes it anew"))
        }
    }
}

/// A file's size and CRC-32.
pub(crate) fn measure(path: &Path) -> Result<(u64, u32), Error> {
    let file = File::open(path).map_err(|cause| Error::of_listed(path, cause))?;
    let (mut input, mut hasher) =
        (BufReader::with_capacity(1 << 16, file), crc32fast::Hasher::new());
    let mut size = 0;
    while let bytes @ [_, ..] = input.fill_buf().at(path)? {
        let length = bytes.len();
        hasher.update(bytes);
        input.consume(length);
        size += length as u64;
    }
    Ok((size, hasher.finalize()))
}
