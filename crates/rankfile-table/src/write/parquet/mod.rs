use std::io::{self, Write};

use arrow_array::RecordBatch;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use crate::Table;

/// A row group ends when its values have so many bytes before they are encoded.
const ROW_GROUP_BYTES: usize = 64 << 20;

pub(super) struct ParquetWriter<W: Write + Send> {
    writer: ArrowWriter<W>,
    bytes: usize,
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
        let writer = ArrowWriter::try_new_with_options(out, schema, options).map_err(io_error)?;
        Ok(Self { writer, bytes: 0 })
    }

    pub(super) fn write(&mut self, batch: &RecordBatch) -> io::Result<()> {
        self.writer.write(batch).map_err(io_error)?;
        let sizes = batch.columns().iter().flat_map(|it| it.to_data().get_slice_memory_size());
        self.bytes += sizes.sum::<usize>();
        if self.bytes >= ROW_GROUP_BYTES {
            self.bytes = 0;
            self.writer.flush().map_err(io_error)?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> io::Result<W> {
        self.writer.into_inner().map_err(io_error)
    }
}

/// Gives back the output's own error as it was, so that a closed pipe is known as one.
fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |own| *own),
        other => io::Error::other(other),
    }
}
