//! Parquet. The library writes the file's structure and the columns about games.
//!
//! The columns about moves have nearly a hundred times as many cells, and the library's general
//! encoders took longer over them than reading, replaying and compressing together. So their pages
//! are made here.

mod dictionary;
mod pages;
mod repeats;
mod runs;
mod sequences;
mod texts;

use std::io::{self, Write};

use arrow_array::RecordBatch;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{
    ArrowColumnWriter, ArrowRowGroupWriterFactory, ArrowWriterOptions, compute_leaves,
};
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;

use self::dictionary::DictionaryColumn;
use self::pages::Workspace;
use self::texts::TextColumn;
use crate::Table;
use crate::cells::Filler;
use crate::columns::{Column, Needs};

/// A row group ends when its values have so many bytes before they are encoded, or at so many rows.
const ROW_GROUP_BYTES: usize = 64 << 20;
const ROW_GROUP_ROWS: usize = 1 << 20;
/// A row group can end after so many rows of a batch. Each column takes that many in a go, while
/// its dictionary stays in the cache.
const STRIDE: usize = 32 << 10;

pub(super) struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    factory: ArrowRowGroupWriterFactory,
    columns: Vec<Column>,
    workspace: Workspace,
    /// The row group so far, if it has rows.
    chunks: Vec<Chunk>,
    rows: usize,
    bytes: usize,
}

/// One column of one row group.
enum Chunk {
    Dictionary(Box<DictionaryColumn>),
    Text(Box<TextColumn>),
    /// A map has two writers: of its keys and of its values.
    General(Vec<ArrowColumnWriter>),
}

impl Chunk {
    fn new(column: &Column, writers: impl Iterator<Item = ArrowColumnWriter>) -> Self {
        let writers = writers.take(1 + usize::from(matches!(column.filler, Filler::Map(_))));
        let general = Self::General(writers.collect());
        match column.filler {
            _ if !column.is_of_moves => general,
            Filler::Text(_) if matches!(column.needs, Needs::Comments | Needs::Glyphs) => general,
            Filler::Text(_) if column.is_varied => Self::Text(TextColumn::new().into()),
            Filler::Text(_) | Filler::Int32(_) | Filler::Int64(_) | Filler::Float(_) => {
                Self::Dictionary(DictionaryColumn::new().into())
            }
            _ => general,
        }
    }
}

impl<W: Write + Send> ParquetWriter<W> {
    pub(super) fn new(table: &Table, out: W) -> io::Result<Self> {
        let schema = table.schema();
        let mut metadata: Vec<_> = (schema.metadata().iter())
            .map(|(key, value)| KeyValue::new(key.clone(), value.clone()))
            .collect();
        metadata.sort_by(|left, right| left.key.cmp(&right.key));
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            // An index of pages would be held until the end, and so grow with the file.
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            // This gives the parts of a map the names that Parquet's own standard has.
            .set_coerce_types(true)
            .set_key_value_metadata(Some(metadata));
        for column in table.columns.iter().filter(|column| column.is_varied) {
            properties = properties.set_column_dictionary_enabled((*column.name).into(), false);
        }
        // Parquet's types say all that Arrow's do here, so no Arrow schema is embedded.
        let options = ArrowWriterOptions::new()
            .with_properties(properties.build())
            .with_skip_arrow_metadata(true)
            .with_schema_root("schema".into());
        let new = || {
            let writer = ArrowWriter::try_new_with_options(out, schema, options)?;
            let (file, factory) = writer.into_serialized_writer()?;
            let (columns, workspace) = (table.columns.clone(), Workspace::new()?);
            Ok(Self { file, factory, columns, workspace, chunks: Vec::new(), rows: 0, bytes: 0 })
        };
        new().map_err(io_error)
    }

    pub(super) fn write(&mut self, batch: &RecordBatch) -> io::Result<()> {
        let sizes = batch.columns().iter().flat_map(|it| it.to_data().get_slice_memory_size());
        let (rows, bytes) = (batch.num_rows(), sizes.sum::<usize>());
        for start in (0..rows).step_by(STRIDE) {
            let count = STRIDE.min(rows - start);
            self.bytes += bytes.div_ceil(rows) * count;
            self.add(&batch.slice(start, count)).map_err(io_error)?;
        }
        Ok(())
    }

    fn add(&mut self, batch: &RecordBatch) -> Result<()> {
        if self.chunks.is_empty() {
            let group = self.file.flushed_row_groups().len();
            let mut writers = self.factory.create_column_writers(group)?.into_iter();
            self.chunks = self.columns.iter().map(|it| Chunk::new(it, &mut writers)).collect();
        }
        let arrays = batch.columns().iter().zip(batch.schema_ref().fields());
        for (chunk, (array, field)) in self.chunks.iter_mut().zip(arrays) {
            match chunk {
                Chunk::Dictionary(column) => column.write(array, &mut self.workspace)?,
                Chunk::Text(column) => column.write(array, &mut self.workspace)?,
                Chunk::General(writers) => (writers.iter_mut().zip(compute_leaves(field, array)?))
                    .try_for_each(|(writer, leaf)| writer.write(&leaf))?,
            }
        }
        self.rows += batch.num_rows();
        let is_full = self.bytes >= ROW_GROUP_BYTES || self.rows >= ROW_GROUP_ROWS;
        if is_full { self.end_row_group() } else { Ok(()) }
    }

    fn end_row_group(&mut self) -> Result<()> {
        if self.chunks.is_empty() {
            return Ok(());
        }
        (self.rows, self.bytes) = (0, 0);
        let (leaves, mut leaf) = (self.file.schema_descr().columns().to_vec(), 0);
        let mut group = self.file.next_row_group()?;
        for chunk in self.chunks.drain(..) {
            let (bytes, summary) = match chunk {
                Chunk::Dictionary(column) => {
                    column.close(leaves[leaf].clone(), &mut self.workspace)
                }
                Chunk::Text(column) => column.close(leaves[leaf].clone(), &mut self.workspace),
                Chunk::General(writers) => {
                    leaf += writers.len();
                    for writer in writers {
                        writer.close()?.append_to_row_group(&mut group)?;
                    }
                    continue;
                }
            }?;
            leaf += 1;
            group.append_column(&bytes, summary)?;
        }
        group.close().map(drop)
    }

    pub(super) fn finish(mut self) -> io::Result<W> {
        self.end_row_group().and_then(|()| self.file.into_inner()).map_err(io_error)
    }
}

/// Gives back the output's own error as it was, so that a closed pipe is known as one.
fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |own| *own),
        other => io::Error::other(other),
    }
}
