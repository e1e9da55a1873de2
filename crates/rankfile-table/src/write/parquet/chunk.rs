//! One column of one row group. It is encoded as its values come, and held until the group ends.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arrow_array::cast::AsArray;
use arrow_array::types::{Date32Type, Float64Type, Int32Type, Int64Type, TimestampMillisecondType};
use arrow_array::{Array, ArrowPrimitiveType, MapArray, RecordBatch, StringArray};
use arrow_schema::DataType;
use bytes::Bytes;
use parquet::column::page::{CompressedPage, PageWriteSpec, PageWriter};
use parquet::column::writer::{self, ColumnCloseResult, ColumnWriter};
use parquet::data_type::{self as stored, ByteArray};
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

pub(super) struct Chunk {
    encoder: ColumnWriter<'static>,
    pages: Pages,
}

/// The encoder owns one handle on these, and the chunk another.
#[derive(Clone)]
struct Pages(Arc<Mutex<TrackedWrite<Vec<u8>>>>);

impl Pages {
    fn lock(&self) -> MutexGuard<'_, TrackedWrite<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PageWriter for Pages {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec> {
        SerializedPageWriter::new(&mut self.lock()).write_page(page)
    }

    fn close(&mut self) -> Result<()> {
        SerializedPageWriter::new(&mut self.lock()).close()
    }
}

/// Writes each column of a batch to its chunks, and returns about how many bytes it had.
pub(super) fn write(chunks: &mut [Chunk], batch: &RecordBatch) -> Result<usize> {
    let (mut next, mut bytes) = (0, 0);
    for column in batch.columns() {
        let (chunk, later) = chunks[next..].split_first_mut().expect("each column has a chunk");
        bytes += match column.data_type() {
            DataType::Int32 => chunk.write_numbers::<Int32Type, stored::Int32Type>(column),
            DataType::Int64 => chunk.write_numbers::<Int64Type, stored::Int64Type>(column),
            DataType::Float64 => chunk.write_numbers::<Float64Type, stored::DoubleType>(column),
            DataType::Date32 => chunk.write_numbers::<Date32Type, stored::Int32Type>(column),
            DataType::Timestamp(..) => {
                chunk.write_numbers::<TimestampMillisecondType, stored::Int64Type>(column)
            }
            DataType::Map(..) => {
                next += 1;
                write_maps(column.as_map(), chunk, &mut later[0])
            }
            _ => {
                let texts = column.as_string();
                chunk.write_texts(texts, 0..texts.len(), &definitions(texts), None)
            }
        }?;
        next += 1;
    }
    Ok(bytes)
}

impl Chunk {
    pub(super) fn new(column: &ColumnDescPtr, properties: &WriterPropertiesPtr) -> Self {
        let pages = Pages(Arc::new(Mutex::new(TrackedWrite::new(Vec::new()))));
        let sink = Box::new(pages.clone());
        Self { encoder: writer::get_column_writer(column.clone(), properties.clone(), sink), pages }
    }

    pub(super) fn close(self) -> Result<(Bytes, ColumnCloseResult)> {
        let summary = self.encoder.close()?;
        Ok((std::mem::take(self.pages.lock().inner_mut()).into(), summary))
    }

    fn write_numbers<A: ArrowPrimitiveType, S: stored::DataType<T = A::Native>>(
        &mut self,
        column: &dyn Array,
    ) -> Result<usize> {
        let numbers = column.as_primitive::<A>();
        let values: Vec<_> = numbers.iter().flatten().collect();
        let encoder = writer::get_typed_column_writer_mut::<S>(&mut self.encoder);
        encoder.write_batch(&values, Some(&definitions(numbers)), None)?;
        Ok(numbers.len() * size_of::<A::Native>())
    }

    fn write_texts(
        &mut self,
        texts: &StringArray,
        rows: std::ops::Range<usize>,
        definitions: &[i16],
        repetitions: Option<&[i16]>,
    ) -> Result<usize> {
        // A dictionary keeps alive whatever its values are parts of, so just these rows are copied.
        let offsets = &texts.value_offsets()[rows.start..=rows.end];
        let (first, last) = (offsets[0] as usize, offsets[rows.len()] as usize);
        let all = Bytes::copy_from_slice(&texts.value_data()[first..last]);
        let values: Vec<ByteArray> = (rows.zip(offsets.windows(2)))
            .filter(|&(row, _)| texts.is_valid(row))
            .map(|(_, ends)| all.slice(ends[0] as usize - first..ends[1] as usize - first).into())
            .collect();
        let encoder =
            writer::get_typed_column_writer_mut::<stored::ByteArrayType>(&mut self.encoder);
        encoder.write_batch(&values, Some(definitions), repetitions)?;
        Ok(all.len() + 4 * definitions.len())
    }
}

/// For each row, 1 if it has a value and 0 if it is null.
fn definitions(column: &impl Array) -> Vec<i16> {
    match column.nulls() {
        Some(nulls) => nulls.iter().map(i16::from).collect(),
        None => vec![1; column.len()],
    }
}

/// Parquet marks each entry with how deep it is defined: 0 for a null map, 1 for an empty one,
/// 2 for a key and 3 for a value. Its repetition is 0 if it starts a row, and 1 otherwise.
fn write_maps(maps: &MapArray, keys: &mut Chunk, values: &mut Chunk) -> Result<usize> {
    let (mut key_depths, mut value_depths, mut repetitions) = (Vec::new(), Vec::new(), Vec::new());
    let (offsets, texts) = (maps.value_offsets(), maps.values().as_string::<i32>());
    for (row, ends) in offsets.windows(2).enumerate() {
        let mut mark = |key: i16, value: i16, repetition: bool| {
            key_depths.push(key);
            value_depths.push(value);
            repetitions.push(repetition.into());
        };
        if ends[0] == ends[1] {
            mark(maps.is_valid(row).into(), maps.is_valid(row).into(), false);
        }
        for entry in ends[0]..ends[1] {
            mark(2, 2 + i16::from(texts.is_valid(entry as usize)), entry > ends[0]);
        }
    }
    let entries = offsets[0] as usize..offsets[maps.len()] as usize;
    let repetitions = Some(&repetitions[..]);
    let bytes =
        keys.write_texts(maps.keys().as_string(), entries.clone(), &key_depths, repetitions);
    Ok(bytes? + values.write_texts(texts, entries, &value_depths, repetitions)?)
}
