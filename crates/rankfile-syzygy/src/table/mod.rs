//! One file of a tablebase.
//!
//! A file has a section for each side to move that it covers. With pawns it has those four times,
//! for the leading pawn on the files a to d. A section is a compressed list of values, and
//! `index` gives each position its place in that list.

mod checksum;
mod code;
mod cursor;
mod header;
mod index;
mod squares;
mod storage;
mod values;

use std::io;
use std::path::{Path, PathBuf};

use rankfile::chess::{Color, Position, Role};

use crate::error::Result;
use crate::material::Material;
use crate::{TablebaseError, Wdl};
use header::{Header, Section};
use index::View;
pub(crate) use storage::Budget;
use storage::Storage;

/// What a table's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    Wdl,
    Dtz,
}

impl Metric {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "rtbw",
            Self::Dtz => "rtbz",
        }
    }
}

/// A signed distance to zeroing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Distance {
    pub(crate) plies: i32,
    /// Whether the true distance may be one ply longer.
    pub(crate) is_rounded: bool,
}

impl Distance {
    pub(crate) fn exactly(plies: i32) -> Self {
        Self { plies, is_rounded: false }
    }

    /// Whether the true distance is at most `plies`, unless the rounding hides it.
    pub(crate) fn is_within(self, plies: u32) -> Option<bool> {
        let own = self.plies.unsigned_abs();
        (own != plies || !self.is_rounded).then_some(own <= plies)
    }
}

/// What can go wrong within a table, before its name is added.
#[derive(Debug)]
enum Fault {
    Damaged(&'static str),
    Unreadable(io::Error),
}

impl Fault {
    const CUT_OFF: Self = Self::Damaged("it is cut off");

    #[cold]
    fn of(self, path: &Path) -> TablebaseError {
        match self {
            Self::Damaged(cause) => TablebaseError::damaged(path, cause),
            Self::Unreadable(error) => TablebaseError::unreadable(path, error),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CUT_OFF,
            _ => Self::Unreadable(error),
        }
    }
}

pub(crate) struct Table {
    path: PathBuf,
    storage: Storage,
    header: Header,
}

impl Table {
    /// Opens the table of `material` or of its mirror image.
    pub(crate) fn open(
        path: &Path,
        material: Material,
        metric: Metric,
        checksums: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let open = || {
            let storage = Storage::open(path)?;
            let header = Header::read(&storage, material, metric)?;
            if checksums && storage.whole().is_some_and(|bytes| !checksum::holds(bytes)) {
                return Err(Fault::Damaged("its checksum is wrong"));
            }
            Ok(Self { path: path.into(), storage: storage.within(budget, path)?, header })
        };
        open().map_err(|fault: Fault| fault.of(path))
    }

    pub(crate) fn damaged(&self, cause: &str) -> TablebaseError {
        TablebaseError::damaged(&self.path, cause)
    }

    /// The position as the table sees it, the sections for its leading pawn, and its side to move.
    #[inline]
    fn find<'a>(
        &self,
        position: &'a Position,
        material: Material,
    ) -> (View<'a>, &[Section], usize) {
        let header = &self.header;
        let is_black = position.turn() == Color::Black;
        // Where both sides have the same pieces, only White to move is stored.
        let is_swapped = if header.is_symmetric() { is_black } else { material != header.material };
        let view = View::new(position.placement(), is_swapped);
        let leader = header.sections[0].layout.leader();
        let file = if leader.role() == Role::Pawn { view.leading_file(leader) } else { 0 };
        let sections = &header.sections[file * header.sides..][..header.sides];
        (view, sections, usize::from(is_black != is_swapped))
    }

    #[inline]
    fn value(&self, section: &Section, view: View<'_>) -> Result<u16> {
        let value = section.values.get(&self.storage, || section.layout.index(view));
        value.map_err(|fault| fault.of(&self.path))
    }

    /// What a WDL table stores for a position of its material.
    pub(crate) fn wdl(&self, position: &Position, material: Material) -> Result<Wdl> {
        let (view, sections, side) = self.find(position, material);
        let value = self.value(&sections[side], view)?;
        Wdl::ALL
            .get(usize::from(value))
            .copied()
            .ok_or_else(|| self.damaged("a value is no result"))
    }

    /// What a DTZ table stores for a position whose result is `wdl`, which is not a draw. It is
    /// `None` if the table is for the other side to move.
    pub(crate) fn dtz(
        &self,
        position: &Position,
        material: Material,
        wdl: Wdl,
    ) -> Result<Option<Distance>> {
        let (view, sections, side) = self.find(position, material);
        let section = &sections[0];
        if section.scale.side() != side && !self.header.is_symmetric() {
            return Ok(None);
        }
        let distance = section.scale.distance(self.value(section, view)?, wdl);
        distance.map(Some).ok_or_else(|| self.damaged("a value is no distance"))
    }
}
