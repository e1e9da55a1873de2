//! Parquet, through the library's writers of single columns. Its writer of Arrow batches comes
//! with readers for every type, which take longer to compile than all of our own code does.

mod chunk;

use std::io::{self, Write};
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, Field};
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use self::chunk::Chunk;
use crate::Table;

/// A row group ends when its values have so many bytes before they are encoded.
const ROW_GROUP_BYTES: usize = 64 << 20;

pub(super) struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    /// The row group so far, if it has rows. A map has a chunk of keys and one of values.
    chunks: Vec<Chunk>,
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
            .set_key_value_metadata(Some(metadata));
        for column in table.columns.iter().filter(|column| column.is_varied) {
            properties = properties.set_column_dictionary_enabled((*column.name).into(), false);
        }
        let fields: String = schema.fields().iter().map(|field| declaration(field)).collect();
        let message = parse_message_type(&format!("message schema {{ {fields} }}"));
        let file = message.and_then(|message| {
            SerializedFileWriter::new(out, Arc::new(message), Arc::new(properties.build()))
        });
        Ok(Self { file: file.map_err(io_error)?, chunks: Vec::new(), bytes: 0 })
    }

    pub(super) fn write(&mut self, batch: &RecordBatch) -> io::Result<()> {
        if batch.num_rows() == 0 {
            return Ok(());
        }
        if self.chunks.is_empty() {
            let (columns, properties) =
                (self.file.schema_descr().columns(), self.file.properties());
            self.chunks = columns.iter().map(|column| Chunk::new(column, properties)).collect();
        }
        self.bytes += chunk::write(&mut self.chunks, batch).map_err(io_error)?;
        if self.bytes >= ROW_GROUP_BYTES { self.end_row_group().map_err(io_error) } else { Ok(()) }
    }

    fn end_row_group(&mut self) -> Result<()> {
        self.bytes = 0;
        let mut group = self.file.next_row_group()?;
        for chunk in self.chunks.drain(..) {
            let (pages, summary) = chunk.close()?;
            group.append_column(&pages, summary)?;
        }
        group.close().map(drop)
    }

    pub(super) fn finish(mut self) -> io::Result<W> {
        if !self.chunks.is_empty() {
            self.end_row_group().map_err(io_error)?;
        }
        self.file.into_inner().map_err(io_error)
    }
}

/// A column in Parquet's language for schemas.
fn declaration(field: &Field) -> String {
    let name = field.name();
    match field.data_type() {
        DataType::Int32 => format!("optional int32 {name};"),
        DataType::Int64 => format!("optional int64 {name};"),
        DataType::Float64 => format!("optional double {name};"),
        DataType::Date32 => format!("optional int32 {name} (DATE);"),
        DataType::Timestamp(..) => format!("optional int64 {name} (TIMESTAMP(MILLIS,false));"),
        DataType::Map(..) => format!(
            "optional group {name} (MAP) {{ repeated group key_value {{
                required binary key (STRING); optional binary value (STRING);
            }} }}"
        ),
        _ => format!("optional binary {name} (STRING);"),
    }
}

/// Gives back the output's own error as it was, so that a closed pipe is known as one.
fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |own| *own),
        other => io::Error::other(other),
    }
}
