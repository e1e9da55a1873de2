//! The one file that says what a database holds. Replacing it is what commits a change.
//!
//! It is a line of JSON, and a line with that line's CRC-32.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rankfile::chess::{Color, Placement};
use serde_json::{Value, json};

use super::VERSION;
use crate::error::At;
use crate::format::keys::Keys;
use crate::{Error, ErrorKind};

pub(crate) const NAME: &str = "rankfile.catalog";
pub(crate) const NEXT_NAME: &str = "rankfile.catalog.new";
pub(crate) const MOST_ROWS: u32 = 1 << 20;
/// The most rows of the segments that share an index.
pub(crate) const MOST_INDEXED_ROWS: u32 = 1 << 24;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Catalog {
    /// No file has had this number, or a higher one, in its name.
    pub(crate) next_number: u64,
    pub(crate) segments: Vec<Entry>,
}

/// What the catalogue says of a segment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) number: u64,
    /// The number that its latest removal has given its tags and its list of removed rows, or 0.
    pub(crate) revision: u64,
    pub(crate) seed: u32,
    /// The games that it was written with, and how many of them are removed.
    pub(crate) rows: u32,
    pub(crate) removed: u32,
    pub(crate) games_bytes: u64,
    /// 0 if the index of the segment before it serves it too.
    pub(crate) index_bytes: u64,
    pub(crate) removed_bytes: u64,
    pub(crate) tags_bytes: u64,
    pub(crate) tags_checksum: u32,
}

/// The files of a segment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Games,
    Index,
    Removed,
    Tags,
}

impl Part {
    pub(crate) const ALL: [Self; 4] = [Self::Games, Self::Index, Self::Removed, Self::Tags];

    pub(crate) fn ending(self) -> &'static str {
        ["games", "index", "removed", "parquet"][self as usize]
    }
}

impl Entry {
    /// The names sort as the segments do, so that SQL reads the games in their order.
    pub(crate) fn path(&self, folder: &Path, part: Part) -> PathBuf {
        let Self { number, revision, .. } = self;
        folder.join(match part {
            Part::Removed | Part::Tags if *revision > 0 => {
                format!("{number:08}-{revision}.{}", part.ending())
            }
            _ => format!("{number:08}.{}", part.ending()),
        })
    }

    /// An index with other keys would give wrong answers, so with this it fails its checksums.
    pub(crate) fn index_seed(&self) -> u32 {
        self.seed ^ Keys::of(&Placement::START, Color::White).exact()
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        Part::ALL.into_iter().filter(|part| match part {
            Part::Index => self.index_bytes > 0,
            Part::Removed => self.removed > 0,
            Part::Games | Part::Tags => true,
        })
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({
            "number": self.number, "revision": self.revision, "seed": self.seed,
            "rows": self.rows, "removed": self.removed,
            "games_bytes": self.games_bytes, "index_bytes": self.index_bytes,
            "removed_bytes": self.removed_bytes,
            "tags_bytes": self.tags_bytes, "tags_checksum": self.tags_checksum,
        })
    }

    pub(crate) fn from_json(entry: &Value) -> Option<Self> {
        let large = |name| entry[name].as_u64().filter(|&number| number < 1 << 48);
        let small = |name| u32::try_from(large(name)?).ok();
        let rows = small("rows").filter(|&rows| rows <= MOST_ROWS)?;
        Some(Self {
            number: large("number")?,
            revision: large("revision")?,
            seed: small("seed")?,
            rows,
            removed: small("removed").filter(|&removed| removed <= rows)?,
            games_bytes: large("games_bytes")?,
            index_bytes: large("index_bytes")?,
            removed_bytes: large("removed_bytes")?,
            tags_bytes: large("tags_bytes")?,
            tags_checksum: small("tags_checksum")?,
        })
    }
}

/// The groups of segments that share an index, which is named after the first.
pub(crate) fn groups(segments: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    segments.chunk_by(|_, next| next.index_bytes == 0)
}

/// The games that some segments were written with.
pub(crate) fn rows_of(segments: &[Entry]) -> u64 {
    segments.iter().map(|entry| u64::from(entry.rows)).sum()
}

/// Whether a path is meant as a database: a folder that holds a catalogue, or whose name ends in
/// `.rfdb`.
pub fn is_database(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    path.join(NAME).exists() || (path.extension().is_some_and(|it| it == "rfdb") && path.is_dir())
}

impl Catalog {
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(NAME);
        if !is_database(folder) {
            fs::metadata(folder).at(folder)?;
            let cause = format_args!("this is no database, which is a folder that holds {NAME}");
            return Err(Error::new(ErrorKind::NotADatabase, folder, cause));
        }
        let text = fs::read(&path).map_err(|cause| Error::of_listed(&path, cause))?;
        let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let json: Value = serde_json::from_slice(line).unwrap_or_default();
        if let Some(version) = json["version"].as_u64().filter(|&it| it > VERSION.into()) {
            let cause = format_args!(
                "the database has version {version} of the format, and this rankfile reads \
                 up to version {VERSION}; a later rankfile is needed"
            );
            return Err(Error::new(ErrorKind::LaterVersion, &path, cause));
        }
        if text != sealed(line) && !cfg!(fuzzing) {
            return Err(Error::damaged(&path, "its checksum is wrong"));
        }
        Self::from_json(&json).ok_or_else(|| Error::damaged(&path, "what it holds makes no sense"))
    }

    fn from_json(json: &Value) -> Option<Self> {
        let segments = json["segments"].as_array()?.iter().map(Entry::from_json);
        let next_number = json["next_number"].as_u64().filter(|&number| number < 1 << 48)?;
        let segments: Vec<_> = segments.collect::<Option<_>>()?;
        let is_indexed = |group: &[Entry]| {
            group[0].index_bytes > 0 && rows_of(group) <= MOST_INDEXED_ROWS.into()
        };
        let is_sane = groups(&segments).all(is_indexed);
        is_sane.then_some(Self { next_number, segments })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let segments: Vec<_> = self.segments.iter().map(Entry::to_json).collect();
        let json = json!({
            "format": "rankfile-db", "version": VERSION,
            "next_number": self.next_number, "segments": segments,
        });
        sealed(json.to_string().as_bytes())
    }

    /// Makes this the folder's catalogue, once all that it lists is sure to be on the disk.
    pub(crate) fn commit(&self, folder: &Path) -> Result<(), Error> {
        let next = folder.join(NEXT_NAME);
        let mut file = File::create(&next).at(&next)?;
        file.write_all(&self.to_bytes()).and_then(|()| file.sync_all()).at(&next)?;
        sync_folder(folder).at(folder)?;
        fs::rename(&next, folder.join(NAME)).and_then(|()| sync_folder(folder)).at(folder)
    }

    pub(crate) fn take_number(&mut self) -> u64 {
        self.next_number = self.next_number.max(1) + 1;
        self.next_number - 1
    }
}

fn sealed(line: &[u8]) -> Vec<u8> {
    [line, format!("\n{:08x}\n", crc32fast::hash(line)).as_bytes()].concat()
}

/// Only Unix needs this, or allows it.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
