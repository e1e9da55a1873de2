//! A column of FENs, which seldom repeat as a whole.

use arrow_array::Array;
use arrow_array::cast::AsArray;
use bytes::Bytes;
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::statistics::Statistics;
use parquet::schema::types::ColumnDescPtr;

use super::pages::{Pages, Values, Workspace};

const PAGE_BYTES: usize = 256 << 10;
/// A page can end after so many rows.
const STRIDE: usize = 1024;

/// Appends a text after its length.
#[inline]
pub(super) fn write_plain(text: &[u8], out: &mut Vec<u8>) {
    out.extend((text.len() as u32).to_le_bytes());
    out.extend_from_slice(text);
}

/// The texts that [`write_plain`] wrote.
pub(super) fn read_plain(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (&length, rest) = bytes.split_first_chunk()?;
        let text;
        (text, bytes) = rest.split_at(u32::from_le_bytes(length) as usize);
        Some(text)
    })
}

pub(super) struct TextColumn {
    pages: Pages,
    /// The values of the next page.
    values: Vec<u8>,
}

impl TextColumn {
    pub(super) fn new() -> Self {
        Self { pages: Pages::new(Values::Fens), values: Vec::new() }
    }

    pub(super) fn write(&mut self, array: &dyn Array, workspace: &mut Workspace) -> Result<()> {
        let texts = array.as_string::<i32>();
        for start in (0..texts.len()).step_by(STRIDE) {
            let texts = texts.slice(start, STRIDE.min(texts.len() - start));
            let (offsets, bytes) = (texts.value_offsets(), texts.value_data());
            self.pages.add_rows(texts.len(), texts.nulls(), |rows| {
                for ends in offsets[rows.start..=rows.end].windows(2) {
                    write_plain(&bytes[ends[0] as usize..ends[1] as usize], &mut self.values);
                }
            });
            if self.values.len() >= PAGE_BYTES {
                self.end_page(workspace)?;
            }
        }
        Ok(())
    }

    fn end_page(&mut self, workspace: &mut Workspace) -> Result<()> {
        self.pages.end_page(workspace, |page| page.append(&mut self.values))
    }

    /// The statistics have no bounds: those of FENs would let a reader skip nothing.
    pub(super) fn close(
        mut self,
        column: ColumnDescPtr,
        workspace: &mut Workspace,
    ) -> Result<(Bytes, ColumnCloseResult)> {
        self.end_page(workspace)?;
        let nulls = Some(self.pages.null_count());
        let statistics = Statistics::byte_array(None, None, None, nulls, false);
        self.pages.close(workspace, column, None, statistics)
    }
}
