//! Finds the games of a group of segments that reach a position, at any depth.
//!
//! A game is filed under the structure of each of its positions, which is their pawns and material
//! and changes only every few plies. Where many games share a structure it is *crowded*, and they
//! are filed under each exact position instead. Where many share even that, the position is
//! *common*, and has its totals and the games of each move stored. So a look-up replays a few dozen
//! games at most. What is crowded or common affects only the speed, and is judged from a sample.

pub(crate) mod common;
pub(crate) mod summary;

use std::path::Path;

use rankfile::chess::{Color, Placement};

use self::common::Common;
use crate::Error;
use crate::format::catalog::{Entry, Part, rows_of};
use crate::format::file::{MappedFile, Section};
use crate::format::keys::{self, Keys};
use crate::format::rice;

/// The bits of a key that a posting holds, after those that choose its bucket.
pub(crate) const PRINT_BITS: u32 = 6;

#[derive(Debug)]
pub(crate) struct Index {
    pub(crate) file: MappedFile,
    /// Rows are counted through all of the group's segments.
    pub(crate) rows: u32,
    /// Bits, as [`keys::crowded_bit`] has them.
    crowded: Section,
    /// Sorted keys.
    common: Section,
    summaries: Section,
    summary_offsets: Section,
    lists: Section,
    /// A power of two of buckets. A posting in one is some bits of its key times the number of
    /// rows, plus its row. They are in Rice's code, whose low bits the first byte of all tells.
    bucket_offsets: Section,
    postings: Section,
    low_bits: u32,
    fewest: Section,
    /// The rows that are only diagrams, and so are filed under nothing.
    diagrams: Section,
}

/// What an index has for a placement and a turn.
pub(crate) struct Filed<'a> {
    /// It may be another position with the same key.
    pub(crate) common: Option<Common<'a>>,
    /// Under this are all other games that reach it.
    pub(crate) key: u32,
}

impl Index {
    pub(crate) fn open(folder: &Path, group: &[Entry]) -> Result<Self, Error> {
        let (entry, rows) = (&group[0], rows_of(group) as u32);
        let (file, sections) = MappedFile::open(
            entry.path(folder, Part::Index),
            entry.index_bytes,
            entry.index_seed(),
        )?;
        let [
            crowded,
            common,
            summaries,
            summary_offsets,
            lists,
            bucket_offsets,
            postings,
            fewest,
            diagrams,
        ] = sections;
        let buckets = bucket_offsets.count.saturating_sub(1);
        let low_bits = file.bytes(postings, 0..1).first().map_or(0, |&bits| bits.into());
        let is_sane = buckets.is_power_of_two()
            && buckets.ilog2() + PRINT_BITS <= u32::BITS
            && low_bits <= rice::MOST_LOW_BITS
            && diagrams.count <= rows as usize;
        file.require(is_sane.then_some(()));
        file.check()?;
        Ok(Self {
            file,
            rows,
            crowded,
            common,
            summaries,
            summary_offsets,
            lists,
            bucket_offsets,
            postings,
            low_bits,
            fewest,
            diagrams,
        })
    }

    pub(crate) fn look_up(&self, placement: &Placement, turn: Color) -> Filed<'_> {
        let keys = Keys::of(placement, turn);
        let structure = keys.structure();
        let (byte, bit) = keys::crowded_bit(structure, self.crowded.size);
        let byte = self.file.bytes(self.crowded, byte as u64..byte as u64 + 1).first();
        if byte.is_none_or(|byte| byte & bit == 0) {
            return Filed { common: None, key: structure };
        }
        let key = keys.exact();
        let common = self.file.find_key(self.common, key).and_then(|index| {
            let bytes =
                self.file.bytes(self.summaries, self.file.span(self.summary_offsets, index));
            self.file.require(Common::decode(self, bytes))
        });
        Filed { common, key }
    }

    /// The rows that are filed under a key, and a few others, in order and each once.
    pub(crate) fn postings(&self, key: u32) -> impl Iterator<Item = u32> {
        let kept_bits = (self.bucket_offsets.count - 1).ilog2() + PRINT_BITS;
        let (kept, rows) = (u64::from(key) >> (u32::BITS - kept_bits), u64::from(self.rows));
        let bucket = self.file.span(self.bucket_offsets, (kept >> PRINT_BITS) as usize);
        let first = kept % (1 << PRINT_BITS) * rows;
        rice::take_all(self.file.bytes(self.postings, bucket), self.low_bits)
            .take_while(move |&posting| posting < first + rows)
            .filter_map(move |posting| Some(posting.checked_sub(first)? as u32))
    }

    #[inline]
    fn row(&self, stored: u64) -> Option<u32> {
        self.file.require((stored < self.rows.into()).then_some(stored as u32))
    }

    /// The code of a row's [`Fewest`](crate::format::fewest::Fewest).
    #[inline]
    pub(crate) fn fewest(&self, row: u32) -> u32 {
        self.file.number(self.fewest, row as usize) as u32
    }

    pub(crate) fn diagrams(&self) -> impl Iterator<Item = u32> {
        (0..self.diagrams.count).filter_map(|it| self.row(self.file.number(self.diagrams, it)))
    }
}
