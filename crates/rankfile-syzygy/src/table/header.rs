//! Reads and checks all that comes before a table's values.
//!
//! In order, a file has its signature, the layout of each section, the code of each section, the
//! maps of a DTZ table, the signposts of each section, their blocks' lengths, their blocks, and a
//! checksum.

use rankfile::chess::{Color, Piece, Role};

use super::cursor::Cursor;
use super::index::Layout;
use super::storage::Storage;
use super::values::{Blocks, Values};
use super::{Distance, Fault, Metric, checksum};
use crate::Wdl;
use crate::material::Material;

/// Eight codes of 4,095 symbols and sixteen maps of as many values take a quarter of this.
const LONGEST: u64 = 1 << 20;

const HAS_BOTH_SIDES: u8 = 1;
const HAS_PAWNS: u8 = 2;

pub(super) struct Header {
    /// The pieces, in the colours that the sections have them in.
    pub(super) material: Material,
    /// The number of sections for each file of the leading pawn.
    pub(super) sides: usize,
    pub(super) sections: Vec<Section>,
}

pub(super) struct Section {
    pub(super) layout: Layout,
    pub(super) values: Values,
    pub(super) scale: Scale,
}

impl Header {
    pub(super) fn read(storage: &Storage, named: Material, metric: Metric) -> Result<Self, Fault> {
        let bytes = storage.read(0, storage.len().min(LONGEST) as usize)?;
        let cursor = &mut Cursor::new(&bytes);
        let signature = match metric {
            Metric::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Metric::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        };
        if cursor.array()? != signature {
            return Err(Fault::Damaged("it does not start as such a table does"));
        }
        let flags = cursor.u8()?;
        let sides = if metric == Metric::Wdl && named != named.mirrored() { 2 } else { 1 };
        if (flags & HAS_PAWNS != 0) != (named.sides_with_pawns() > 0)
            || sides == 2 && flags & HAS_BOTH_SIDES == 0
        {
            return Err(OTHER_PIECES);
        }

        let (material, layouts) = read_layouts(cursor, named, sides)?;
        let mut sections = Vec::new();
        for layout in layouts {
            let flags = cursor.u8()?;
            let values = Values::read(cursor, flags, metric, layout.positions())?;
            sections.push(Section { layout, values, scale: Scale { flags, maps: None } });
        }
        if metric == Metric::Dtz {
            sections.iter_mut().try_for_each(|section| section.scale.read_maps(cursor))?;
            cursor.align();
        }
        let blocks = sections.iter_mut().filter_map(|section| section.values.blocks());
        let end = Blocks::lay_out(&mut blocks.collect::<Vec<_>>(), cursor.place());
        let length = end.next_multiple_of(64) + checksum::BYTES as u64;
        if storage.len() < length {
            return Err(Fault::CUT_OFF);
        } else if storage.len() % 64 != length % 64 {
            return Err(Fault::Damaged("its length is wrong"));
        }
        Ok(Self { material, sides, sections })
    }

    #[inline]
    pub(super) fn is_symmetric(&self) -> bool {
        self.material == self.material.mirrored()
    }
}

const OTHER_PIECES: Fault = Fault::Damaged("it has other pieces than its name says");

/// Each byte here holds four bits for White to move, and above them four for Black.
fn read_layouts(
    cursor: &mut Cursor<'_>,
    named: Material,
    sides: usize,
) -> Result<(Material, Vec<Layout>), Fault> {
    let files = if named.sides_with_pawns() > 0 { 4 } else { 1 };
    let (mut first, mut layouts) = (None, Vec::new());
    for file in 0..files {
        let ranks = cursor.take(named.sides_with_pawns().max(1))?;
        let codes = cursor.take(named.pieces())?;
        for side in 0..sides {
            let half = |byte: &u8| byte >> (4 * side) & 15;
            let pieces: Option<Vec<_>> = codes.iter().map(half).map(piece).collect();
            let pieces = pieces.ok_or(OTHER_PIECES)?;
            let material = Material::from_pieces(pieces.iter().copied());
            if material != *first.get_or_insert(material)
                || material != named && material != named.mirrored()
            {
                return Err(OTHER_PIECES);
            }
            let ranks: Vec<_> = ranks.iter().map(half).map(usize::from).collect();
            let layout = Layout::new(&pieces, &ranks, file).filter(|layout| {
                let leader = layouts.first().unwrap_or(layout).leader();
                files == 1 || leader == layout.leader()
            });
            layouts.push(layout.ok_or(Fault::Damaged("its pieces are out of order"))?);
        }
    }
    cursor.align();
    Ok((first.unwrap_or(named), layouts))
}

fn piece(code: u8) -> Option<Piece> {
    let role = *Role::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece::new(if code & 8 == 0 { Color::White } else { Color::Black }, role))
}

/// How the values of a DTZ section stand for distances.
pub(super) struct Scale {
    flags: u8,
    /// The distance of each value in a win, a loss, a cursed win and a blessed loss.
    maps: Option<[Vec<u16>; 4]>,
}

impl Scale {
    const IS_FOR_BLACK: u8 = 1;
    const HAS_MAPS: u8 = 2;
    const WINS_IN_PLIES: u8 = 4;
    const LOSSES_IN_PLIES: u8 = 8;
    const HAS_WIDE_MAPS: u8 = 16;

    fn read_maps(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Fault> {
        if self.flags & Self::HAS_MAPS == 0 {
            return Ok(());
        }
        let is_wide = self.flags & Self::HAS_WIDE_MAPS != 0;
        if is_wide {
            cursor.align();
        }
        let mut number = || if is_wide { cursor.u16() } else { cursor.u8().map(u16::from) };
        for map in self.maps.get_or_insert_default() {
            *map = (0..number()?).map(|_| number()).collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    /// The side to move that the section is for.
    pub(super) fn side(&self) -> usize {
        usize::from(self.flags & Self::IS_FOR_BLACK)
    }

    pub(super) fn distance(&self, value: u16, wdl: Wdl) -> Option<Distance> {
        let (map, in_plies) = match wdl {
            Wdl::Win => (0, Self::WINS_IN_PLIES),
            Wdl::Loss => (1, Self::LOSSES_IN_PLIES),
            Wdl::CursedWin => (2, 0),
            Wdl::BlessedLoss | Wdl::Draw => (3, 0),
        };
        let steps = match &self.maps {
            Some(maps) => *maps[map].get(usize::from(value))?,
            None => value,
        };
        let is_rounded = self.flags & in_plies == 0;
        let further = i32::from(steps) * if is_rounded { 2 } else { 1 };
        Some(Distance { plies: wdl.dtz_by_zeroing() + wdl.sign() * further, is_rounded })
    }
}
