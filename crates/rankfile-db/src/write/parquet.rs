//! The tags of a segment's games as a Parquet table, for other programs. Nothing here reads it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use parquet::basic::{Compression, ZstdLevel};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int32Type};
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{
    SerializedColumnWriter, SerializedFileWriter, SerializedRowGroupWriter,
};
use parquet::schema::parser::parse_message_type;
use rankfile::chess::Color;
use rankfile_pgn::Date;

use crate::Error;
use crate::database::measure;
use crate::error::At;
use crate::format::facts::{Facts, RESULTS};
use crate::format::moves::count_moves;
use crate::segment::Segment;

const SCHEMA: &str = "message games {
    optional binary event (STRING);
    optional binary site (STRING);
    optional int32 date (DATE);
    optional int32 year;
    optional binary round (STRING);
    optional binary white (STRING);
    optional binary black (STRING);
    optional binary result (STRING);
    optional int32 white_elo;
    optional int32 black_elo;
    optional binary eco (STRING);
    optional int32 plies;
    required group other_tags (MAP) {
        repeated group key_value {
            required binary key (STRING);
            required binary value (STRING);
        }
    }
}";
/// The tags that have a column: first those that are texts as they stand.
const COLUMNS: [&str; 10] =
    ["Event", "Site", "Round", "White", "Black", "ECO", "Result", "Date", "WhiteElo", "BlackElo"];
const TEXTS: usize = 6;
const ROWS_IN_GROUP: usize = 1 << 17;
/// The library is given so many, which are still in the cache when it reads them.
const ROWS_AT_A_TIME: usize = 1024;

/// Writes and syncs the table of the rows that are not removed. Returns its size and its CRC-32.
pub(super) fn write(segment: &Segment, path: &Path) -> Result<(u64, u32), Error> {
    let file = File::create_new(path).at(path)?;
    let written = write_table(segment, &file).map_err(|error| match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |it| *it),
        other => io::Error::other(other),
    });
    written.and_then(|()| file.sync_all()).at(path)?;
    segment.check()?;
    measure(path)
}

fn write_table(segment: &Segment, file: &File) -> ParquetResult<()> {
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_statistics_enabled(EnabledStatistics::None);
    let schema = Arc::new(parse_message_type(SCHEMA)?);
    let mut writer = SerializedFileWriter::new(file, schema, properties.build().into())?;
    let (rows, table) = (Vec::from_iter(segment.live_rows()), Table::of(segment));
    for rows in rows.chunks(ROWS_IN_GROUP) {
        let mut group = writer.next_row_group()?;
        table.write_group(rows, &mut group)?;
        group.close()?;
    }
    writer.close().map(drop)
}

struct Table<'a> {
    segment: &'a Segment,
    /// Each name, with its place in [`COLUMNS`].
    names: Vec<(ByteArray, Option<usize>)>,
    values: Vec<ByteArray>,
}

type Group<'a, 'f> = SerializedRowGroupWriter<'a, &'f File>;

impl<'a> Table<'a> {
    fn of(segment: &'a Segment) -> Self {
        let Segment { tags, file, .. } = segment;
        let column = |name: &str| COLUMNS.iter().position(|it| it.eq_ignore_ascii_case(name));
        let names =
            tags.names.iter().map(|name| ((*name.text).into(), column(&name.text))).collect();
        let values = (0..tags.value_count()).map(|value| tags.text(file, value).into()).collect();
        Self { segment, names, values }
    }

    fn write_group(&self, rows: &[u32], group: &mut Group<'_, '_>) -> ParquetResult<()> {
        let Segment { tags, file, .. } = self.segment;
        let facts: Vec<_> = rows.iter().map(|&row| self.segment.facts(row)).collect();
        let (mut cells, mut others) = (vec![[None; TEXTS]; rows.len()], OtherTags::default());
        for ((&row, &facts), cells) in rows.iter().zip(&facts).zip(&mut cells) {
            let first = others.names.len();
            for (name, value) in tags.row(file, row) {
                let ((name, column), Some(value)) = (&self.names[name], self.values.get(value))
                else {
                    continue;
                };
                match *column {
                    Some(column @ ..TEXTS) => cells[column] = cells[column].or(Some(value)),
                    Some(column) if is_told_by(facts, COLUMNS[column]) => {}
                    _ => others.push(first, name, value),
                }
            }
            others.end_row(first);
        }
        let texts = |group: &mut Group<'_, '_>, column: usize| {
            let known = |text: &&ByteArray| !matches!(text.data(), b"" | b"?");
            optional::<ByteArrayType>(
                group,
                cells.iter().map(|it| it[column].filter(known).cloned()),
            )
        };
        let numbers = |group: &mut Group<'_, '_>, of: &dyn Fn(Facts) -> Option<i32>| {
            optional::<Int32Type>(group, facts.iter().map(|&facts| of(facts)))
        };
        (0..2).try_for_each(|column| texts(group, column))?;
        numbers(group, &|facts| days_since_1970(facts.date()))?;
        numbers(group, &|facts| facts.year().map(Into::into))?;
        (2..5).try_for_each(|column| texts(group, column))?;
        let results = RESULTS.map(|result| ByteArray::from(result.as_str()));
        optional::<ByteArrayType>(
            group,
            facts.iter().map(|it| Some(results[it.outcome()].clone())),
        )?;
        for player in Color::ALL {
            numbers(group, &|facts| facts.rating(player).map(u32::cast_signed))?;
        }
        texts(group, 5)?;
        optional::<Int32Type>(
            group,
            rows.iter().map(|&row| Some(count_moves(self.segment.start(row).1) as i32)),
        )?;
        for texts in [&others.names, &others.values] {
            let (mut column, OtherTags { definitions, repetitions, .. }) =
                (next_column(group)?, &others);
            column.typed::<ByteArrayType>().write_batch(
                texts,
                Some(definitions),
                Some(repetitions),
            )?;
            column.close()?;
        }
        Ok(())
    }
}

/// Whether the typed column of this tag has a value, so that its text is not needed.
fn is_told_by(facts: Facts, name: &str) -> bool {
    match name {
        "Date" => facts.date().day().is_some(),
        "WhiteElo" => facts.rating(Color::White).is_some(),
        "BlackElo" => facts.rating(Color::Black).is_some(),
        _ => true,
    }
}

fn days_since_1970(date: Date) -> Option<i32> {
    let day = chrono::NaiveDate::from_ymd_opt(
        date.year()?.into(),
        date.month()?.into(),
        date.day()?.into(),
    );
    day.map(|day| day.to_epoch_days())
}

/// The column of maps, with Parquet's levels that tell where each row's starts.
#[derive(Default)]
struct OtherTags {
    names: Vec<ByteArray>,
    values: Vec<ByteArray>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

impl OtherTags {
    /// `first` is the place of the row's first name.
    fn push(&mut self, first: usize, name: &ByteArray, value: &ByteArray) {
        if !self.names[first..].contains(name) {
            self.definitions.push(1);
            self.repetitions.push((self.names.len() > first).into());
            self.names.push(name.clone());
            self.values.push(value.clone());
        }
    }

    fn end_row(&mut self, first: usize) {
        if self.names.len() == first {
            self.definitions.push(0);
            self.repetitions.push(0);
        }
    }
}

fn optional<T: DataType>(
    group: &mut Group<'_, '_>,
    mut cells: impl ExactSizeIterator<Item = Option<T::T>>,
) -> ParquetResult<()> {
    let (mut column, mut values, mut definitions) = (next_column(group)?, Vec::new(), Vec::new());
    while cells.len() > 0 {
        for cell in cells.by_ref().take(ROWS_AT_A_TIME) {
            definitions.push(cell.is_some().into());
            values.extend(cell);
        }
        column.typed::<T>().write_batch(&values, Some(&definitions), None)?;
        values.clear();
        definitions.clear();
    }
    column.close()
}

fn next_column<'g>(group: &'g mut Group<'_, '_>) -> ParquetResult<SerializedColumnWriter<'g>> {
    Ok(group.next_column()?.expect("the schema has each column that is written"))
}
