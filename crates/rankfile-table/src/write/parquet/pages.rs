//! The pages of one column in one row group, held until the group ends.

use std::io::{self, Write};
use std::ops::Range;

use arrow_buffer::{NullBuffer, NullBufferBuilder};
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::sequences::{Sequence, SequenceEncoder};
use super::{repeats, runs};

/// What all columns use in turn to make a page.
pub(super) struct Workspace {
    compressor: Compressor<'static>,
    encoder: SequenceEncoder,
    sequences: Vec<Sequence>,
    page: Vec<u8>,
}

impl Workspace {
    pub(super) fn new() -> Result<Self> {
        let level = ZstdLevel::default().compression_level();
        let mut compressor = Compressor::new(level)?;
        // Packed numbers have few repeats, and a small table stays in the first cache.
        compressor.set_parameter(CParameter::HashLog(10))?;
        let encoder = SequenceEncoder::new(level)?;
        Ok(Self { compressor, encoder, sequences: Vec::new(), page: Vec::new() })
    }

    fn compress(&mut self) -> io::Result<Vec<u8>> {
        self.compressor.compress(&self.page)
    }

    /// Compresses a page that has up to `count` FENs from `start` on.
    fn compress_fens(&mut self, start: usize, count: usize) -> io::Result<Vec<u8>> {
        let sequences = repeats::find(&self.page, start, count, &mut self.sequences);
        self.encoder.encode(&self.page, sequences)
    }

    /// Appends the compressed page to `out`. Returns its size with its header, uncompressed.
    fn write(&self, compressed: Page, out: &mut TrackedWrite<Vec<u8>>) -> Result<usize> {
        let page = CompressedPage::new(compressed, self.page.len());
        Ok(SerializedPageWriter::new(out).write_page(page)?.uncompressed_size)
    }
}

/// What the pages of a column hold.
#[derive(Clone, Copy)]
pub(super) enum Values {
    /// Each after its length.
    Fens,
    /// In a dictionary.
    Places,
}

impl Values {
    fn encoding(self) -> Encoding {
        match self {
            Self::Fens => Encoding::PLAIN,
            Self::Places => Encoding::RLE_DICTIONARY,
        }
    }
}

pub(super) struct Pages {
    values: Values,
    written: TrackedWrite<Vec<u8>>,
    uncompressed_bytes: usize,
    rows: usize,
    null_count: usize,
    /// Which rows of the next page have a value.
    pending: NullBufferBuilder,
}

impl Pages {
    pub(super) fn new(values: Values) -> Self {
        Self {
            values,
            written: TrackedWrite::new(Vec::new()),
            uncompressed_bytes: 0,
            rows: 0,
            null_count: 0,
            pending: NullBufferBuilder::new(0),
        }
    }

    /// Adds an array's rows to the next page, and gives `take` each run of those that have values.
    #[inline]
    pub(super) fn add_rows(
        &mut self,
        rows: usize,
        nulls: Option<&NullBuffer>,
        mut take: impl FnMut(Range<usize>),
    ) {
        let Some(nulls) = nulls else {
            self.pending.append_n_non_nulls(rows);
            return take(0..rows);
        };
        self.pending.append_buffer(nulls);
        self.null_count += nulls.null_count();
        nulls.valid_slices().for_each(|(start, end)| take(start..end));
    }

    pub(super) fn pending_rows(&self) -> usize {
        self.pending.len()
    }

    pub(super) fn null_count(&self) -> u64 {
        self.null_count as u64
    }

    /// Ends the page, if it has rows. `encode` appends its values.
    pub(super) fn end_page(
        &mut self,
        workspace: &mut Workspace,
        encode: impl FnOnce(&mut Vec<u8>),
    ) -> Result<()> {
        let rows = self.pending.len();
        if rows == 0 {
            return Ok(());
        }
        workspace.page.clear();
        runs::write_definitions(rows, self.pending.finish().as_ref(), &mut workspace.page);
        let start = workspace.page.len();
        encode(&mut workspace.page);
        let compressed = match self.values {
            Values::Fens => workspace.compress_fens(start, rows)?,
            Values::Places => workspace.compress()?,
        };
        let page = Page::DataPage {
            buf: compressed.into(),
            num_values: rows as u32,
            encoding: self.values.encoding(),
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.rows += rows;
        self.uncompressed_bytes += workspace.write(page, &mut self.written)?;
        Ok(())
    }

    /// The column's bytes and their description. A `dictionary` is its values and their number.
    pub(super) fn close(
        mut self,
        workspace: &mut Workspace,
        column: ColumnDescPtr,
        dictionary: Option<(&[u8], u32)>,
        statistics: Statistics,
    ) -> Result<(Bytes, ColumnCloseResult)> {
        let (mut bytes, mut data_start) = (self.written.into_inner()?, 0);
        if let Some((values, num_values)) = dictionary {
            let mut whole = TrackedWrite::new(Vec::new());
            values.clone_into(&mut workspace.page);
            let (buf, encoding) = (workspace.compress()?.into(), Encoding::PLAIN);
            let page = Page::DictionaryPage { buf, num_values, encoding, is_sorted: false };
            self.uncompressed_bytes += workspace.write(page, &mut whole)?;
            data_start = whole.bytes_written();
            whole.write_all(&bytes)?;
            bytes = whole.into_inner()?;
        }
        let metadata = ColumnChunkMetaData::builder(column)
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, self.values.encoding()])
            .set_num_values(self.rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(self.uncompressed_bytes as i64)
            .set_dictionary_page_offset(dictionary.map(|_| 0))
            .set_data_page_offset(data_start as i64)
            .set_statistics(statistics)
            .build()?;
        let summary = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: self.rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok((bytes.into(), summary))
    }
}
