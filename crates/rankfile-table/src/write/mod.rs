//! Stores batches in files.

mod csv;
mod parquet;

use std::fmt;
use std::io::{self, Write};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;

use self::csv::CsvWriter;
use self::parquet::ParquetWriter;
use crate::Table;

/// Writes the batches of a [`Table`] as one file, in bounded memory. The file is complete only
/// after [`finish`](Self::finish).
///
/// ```
/// use rankfile_pgn::{Reader, input::Origin};
/// use rankfile_table::{Rows, Table, Writer};
///
/// let table = Table::new(Rows::Games).columns(["white", "plies"])?;
/// let (mut builder, mut reader) = (table.builder(), Reader::new(&b"[White \"=1+1\"] 1. e4 *"[..]));
/// builder.push(&reader.next_game()?.unwrap(), &Origin::default(), drop)?;
///
/// let mut writer = Writer::csv(&table, Vec::new())?;
/// writer.write(&builder.take())?;
/// assert_eq!(writer.finish()?, b"white,plies\n'=1+1,1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W: Write + Send> {
    format: Format<W>,
    schema: SchemaRef,
}

enum Format<W: Write + Send> {
    Csv(Box<CsvWriter<W>>),
    Parquet(Box<ParquetWriter<W>>),
}

impl<W: Write + Send> Writer<W> {
    /// Parquet, compressed with zstd.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn parquet(table: &Table, out: W) -> io::Result<Self> {
        let format = Format::Parquet(ParquetWriter::new(table, out)?.into());
        Ok(Self { format, schema: table.schema() })
    }

    /// CSV in UTF-8, with a header. A map is written as JSON, and text that a spreadsheet would
    /// run as a formula gets a `'` before it.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn csv(table: &Table, out: W) -> io::Result<Self> {
        let format = Format::Csv(CsvWriter::new(table, out)?.into());
        Ok(Self { format, schema: table.schema() })
    }

    /// Writes a batch of the table, or a slice of one.
    ///
    /// # Errors
    ///
    /// If the output fails, or the batch has other columns.
    pub fn write(&mut self, batch: &RecordBatch) -> io::Result<()> {
        if batch.schema_ref().fields() != self.schema.fields() {
            return Err(io::Error::other("the batch has other columns than the table"));
        }
        match &mut self.format {
            Format::Csv(writer) => writer.write(batch),
            Format::Parquet(writer) => writer.write(batch),
        }
    }

    /// Ends the file, and gives back what it was written to.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(self) -> io::Result<W> {
        match self.format {
            Format::Csv(writer) => writer.finish(),
            Format::Parquet(writer) => writer.finish(),
        }
    }
}

impl<W: Write + Send> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}
