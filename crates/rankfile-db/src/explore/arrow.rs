//! Reports as a table.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, Int32Array, Int64Array, ListArray, RecordBatch, StringArray, StructArray,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{DataType, Field};

use super::Report;
use super::report::uci;
use crate::Tally;

type Column = (Arc<Field>, ArrayRef);

fn column(name: &str, values: ArrayRef) -> Column {
    (Field::new(name, values.data_type().clone(), true).into(), values)
}

fn texts(name: &str, texts: impl Iterator<Item = impl AsRef<str>>) -> Column {
    column(name, Arc::new(StringArray::from_iter_values(texts.collect::<Vec<_>>())))
}

fn tally_columns(tallies: &[Tally]) -> [Column; 8] {
    let count = |name, of: fn(&Tally) -> u64| {
        column(name, Arc::new(Int64Array::from_iter_values(tallies.iter().map(|it| of(it) as i64))))
    };
    let measure = |name, of: fn(&Tally) -> Option<i32>| {
        column(name, Arc::new(Int32Array::from_iter(tallies.iter().map(of))))
    };
    [
        count("games", Tally::games),
        count("white", Tally::white),
        count("draws", Tally::draws),
        count("black", Tally::black),
        count("unfinished", Tally::unfinished),
        measure("average_rating", |it| it.average_rating().map(u32::cast_signed)),
        measure("performance", Tally::performance),
        measure("last_year", |it| it.last_year().map(Into::into)),
    ]
}

/// A row for each report: `fen`, its totals, and `moves`, a list of `uci`, `san` and their totals.
#[doc(hidden)]
pub fn reports_as_arrow(reports: &[Report], is_chess960: bool) -> RecordBatch {
    let moves = || reports.iter().flat_map(|it| it.moves().iter().map(move |entry| (it, entry)));
    let names = [
        texts("uci", moves().map(|(_, &(played, _))| uci(played, is_chess960))),
        texts("san", moves().map(|(report, &(played, _))| report.position().san(played))),
    ];
    let tallies = tally_columns(&Vec::from_iter(moves().map(|(_, &(_, tally))| tally)));
    let entries = StructArray::from(Vec::from_iter(names.into_iter().chain(tallies)));
    let item = Field::new_list_field(DataType::Struct(entries.fields().clone()), true);
    let offsets = OffsetBuffer::from_lengths(reports.iter().map(|report| report.moves().len()));
    let lists = ListArray::new(item.into(), offsets, Arc::new(entries), None);

    let mut columns = vec![texts("fen", reports.iter().map(|report| report.position().fen()))];
    columns.extend(tally_columns(&Vec::from_iter(reports.iter().map(Report::total))));
    columns.push(column("moves", Arc::new(lists)));
    StructArray::from(columns).into()
}
