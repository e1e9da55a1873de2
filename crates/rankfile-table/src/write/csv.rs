use std::io::{self, Write};

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Date32Type, Float64Type, Int32Type, Int64Type, TimestampMillisecondType, UInt64Type,
};
use arrow_array::{Array, MapArray, RecordBatch};
use arrow_schema::DataType;

use crate::Table;

pub(super) struct CsvWriter<W: Write> {
    csv: csv::Writer<W>,
}

impl<W: Write> CsvWriter<W> {
    pub(super) fn new(table: &Table, out: W) -> io::Result<Self> {
        let mut csv = csv::WriterBuilder::new().buffer_capacity(64 << 10).from_writer(out);
        csv.write_record(table.columns.iter().map(|column| &*column.name)).map_err(io_error)?;
        Ok(Self { csv })
    }

    pub(super) fn write(&mut self, batch: &RecordBatch) -> io::Result<()> {
        let (mut record, mut cell) = (csv::ByteRecord::new(), Vec::new());
        for row in 0..batch.num_rows() {
            record.clear();
            for column in batch.columns() {
                cell.clear();
                if column.is_valid(row) {
                    write_cell(column, row, &mut cell)?;
                }
                record.push_field(&cell);
            }
            self.csv.write_byte_record(&record).map_err(io_error)?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

fn write_cell(column: &dyn Array, row: usize, cell: &mut Vec<u8>) -> io::Result<()> {
    let mut integer = |value: i64| cell.write_all(itoa::Buffer::new().format(value).as_bytes());
    match column.data_type() {
        DataType::Int32 => integer(column.as_primitive::<Int32Type>().value(row).into()),
        DataType::Int64 => integer(column.as_primitive::<Int64Type>().value(row)),
        DataType::UInt64 => write!(cell, "{}", column.as_primitive::<UInt64Type>().value(row)),
        DataType::Float64 => match column.as_primitive::<Float64Type>().value(row) {
            // A reader that meets only whole numbers at first would take the column for integers.
            whole if whole == whole as i64 as f64 => {
                integer(whole as i64).and_then(|()| cell.write_all(b".0"))
            }
            value => write!(cell, "{value}"),
        },
        DataType::Date32 => (column.as_primitive::<Date32Type>().value_as_date(row))
            .map_or(Ok(()), |date| write!(cell, "{date}")),
        DataType::Timestamp(_, zone) => {
            let offset = if zone.is_some() { "+00:00" } else { "" };
            (column.as_primitive::<TimestampMillisecondType>().value_as_datetime(row))
                .map_or(Ok(()), |time| write!(cell, "{time}{offset}"))
        }
        DataType::Map(..) => write_json(column.as_map(), row, cell),
        _ => {
            let text = column.as_string::<i32>().value(row);
            cell.extend(could_be_formula(text).then_some(b'\''));
            cell.write_all(text.as_bytes())
        }
    }
}

/// Text that already has the `'` gets another, so that taking one off always restores it.
fn could_be_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

fn write_json(maps: &MapArray, row: usize, cell: &mut Vec<u8>) -> io::Result<()> {
    let (keys, values) = (maps.keys().as_string::<i32>(), maps.values().as_string::<i32>());
    let entries = maps.value_offsets()[row] as usize..maps.value_offsets()[row + 1] as usize;
    cell.push(b'{');
    for entry in entries.clone() {
        cell.extend((entry > entries.start).then_some(b','));
        serde_json::to_writer(&mut *cell, keys.value(entry))?;
        cell.push(b':');
        serde_json::to_writer(&mut *cell, values.value(entry))?;
    }
    cell.write_all(b"}")
}

/// Gives back the output's own error as it was, so that a closed pipe is known as one.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(own) => own,
        other => io::Error::other(format!("{other:?}")),
    }
}
