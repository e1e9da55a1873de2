//! Finds a section's value at an index.
//!
//! The values lie in blocks of one size in bytes, which hold different numbers of them. At even
//! distances in the list, a signpost gives the block and the place in it. From the nearest one,
//! the blocks' lengths lead to the right block.

use super::code::Code;
use super::cursor::Cursor;
use super::storage::Storage;
use super::{Fault, Metric};

const IS_CONSTANT: u8 = 0x80;
const SIGNPOST_BYTES: usize = 6;
const ASTRAY: Fault = Fault::Damaged("its index leads nowhere");

/// So many lengths are fetched at a time, which matters on a disk.
const STRIDE: u64 = 128;

pub(super) enum Values {
    Constant(u16),
    Compressed(Box<Blocks>),
}

pub(super) struct Blocks {
    code: Code,
    block_bytes: usize,
    /// There is a signpost in the middle of each `2^span_bits` values.
    span_bits: u8,
    signposts: Region,
    /// The last signpost may lie beyond the values, so there can be more lengths than blocks.
    lengths: Region,
    blocks: Region,
}

/// A list in the file.
#[derive(Clone, Copy)]
struct Region {
    start: u64,
    items: u64,
}

impl Values {
    /// Reads a section's description, after its flags.
    pub(super) fn read(
        cursor: &mut Cursor<'_>,
        flags: u8,
        metric: Metric,
        positions: u64,
    ) -> Result<Self, Fault> {
        if flags & IS_CONSTANT != 0 {
            let value = cursor.u8()?;
            return Ok(Self::Constant(if metric == Metric::Wdl { value.into() } else { 0 }));
        }
        let [block_bits, span_bits, spare_lengths] = cursor.array()?;
        if !(3..=16).contains(&block_bits) || !(1..=32).contains(&span_bits) {
            return Err(Fault::Damaged("its blocks have an impossible size"));
        }
        let blocks = u64::from(u32::from_le_bytes(cursor.array()?));
        let region = |items| Region { start: 0, items };
        Ok(Self::Compressed(Box::new(Blocks {
            code: Code::read(cursor, metric)?,
            block_bytes: 1 << block_bits,
            span_bits,
            signposts: region(positions.div_ceil(1 << span_bits)),
            lengths: region(blocks + u64::from(spare_lengths)),
            blocks: region(blocks),
        })))
    }

    pub(super) fn blocks(&mut self) -> Option<&mut Blocks> {
        match self {
            Self::Constant(_) => None,
            Self::Compressed(blocks) => Some(blocks),
        }
    }

    #[inline]
    pub(super) fn get(&self, storage: &Storage, index: impl FnOnce() -> u64) -> Result<u16, Fault> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Compressed(blocks) => blocks.get(storage, index()),
        }
    }
}

impl Blocks {
    /// Gives the lists of all sections their places from `start` on, and returns their end.
    pub(super) fn lay_out(sections: &mut [&mut Self], start: u64) -> u64 {
        let mut end = start;
        let mut place = |region: &mut Region, item_bytes: usize, alignment: u64| {
            region.start = end.next_multiple_of(alignment);
            end = region.start + region.items * item_bytes as u64;
        };
        sections.iter_mut().for_each(|section| place(&mut section.signposts, SIGNPOST_BYTES, 1));
        sections.iter_mut().for_each(|section| place(&mut section.lengths, 2, 1));
        sections.iter_mut().for_each(|section| place(&mut section.blocks, section.block_bytes, 64));
        end
    }

    fn get(&self, storage: &Storage, index: u64) -> Result<u16, Fault> {
        let (block, place) = self.locate(storage, index)?;
        if block >= self.blocks.items {
            return Err(ASTRAY);
        }
        let start = self.blocks.start + block * self.block_bytes as u64;
        let value = self.code.value_at(&storage.read(start, self.block_bytes)?, place);
        value.ok_or(Fault::Damaged("a block cannot be decoded"))
    }

    /// The block of a value, and its place in that.
    #[inline]
    fn locate(&self, storage: &Storage, index: u64) -> Result<(u64, u32), Fault> {
        let signpost = index >> self.span_bits;
        let start = self.signposts.start + signpost * SIGNPOST_BYTES as u64;
        let [b0, b1, b2, b3, p0, p1] = *storage.read(start, SIGNPOST_BYTES)? else {
            return Err(ASTRAY);
        };
        let middle = (2 * signpost + 1) << (self.span_bits - 1);
        let mut block = u64::from(u32::from_le_bytes([b0, b1, b2, b3]));
        let mut place = i64::from(u16::from_le_bytes([p0, p1])) + index as i64 - middle as i64;

        let fetch = |first: u64, end: u64| {
            if first >= end || end > self.lengths.items {
                return Err(ASTRAY);
            }
            storage.read(self.lengths.start + 2 * first, 2 * (end - first) as usize)
        };
        let length = |bytes: &[u8; 2]| i64::from(u16::from_le_bytes(*bytes)) + 1;
        while place < 0 {
            for bytes in fetch(block.saturating_sub(STRIDE), block)?.as_chunks().0.iter().rev() {
                (block, place) = (block - 1, place + length(bytes));
                if place >= 0 {
                    return Ok((block, place as u32));
                }
            }
        }
        loop {
            for bytes in fetch(block, self.lengths.items.min(block + STRIDE))?.as_chunks().0 {
                if place < length(bytes) {
                    return Ok((block, place as u32));
                }
                (block, place) = (block + 1, place - length(bytes));
            }
        }
    }
}
