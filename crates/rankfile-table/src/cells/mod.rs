//! Joins a column's way to get its values with a buffer of its type.

mod nulls;
mod numbers;
mod string_array;
mod texts;

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_array::builder::{MapBuilder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::types::{
    Date32Type, Float64Type, Int32Type, Int64Type, TimestampMillisecondType, UInt64Type,
};
use arrow_schema::DataType;

pub(crate) use self::numbers::Numbers;
pub(crate) use self::texts::{Texts, Word};
use crate::columns::{Source, TAG_PREFIX};

pub(crate) type TextMap = MapBuilder<StringBuilder, StringBuilder>;
type Append<B> = fn(&Source<'_, '_>, &mut B);

/// How a column appends its cells: one for a game, or one for each of some moves.
#[derive(Clone, Copy)]
pub(crate) enum Filler {
    Text(Append<Texts>),
    Map(Append<TextMap>),
    Int32(Append<Numbers<Int32Type>>),
    Int64(Append<Numbers<Int64Type>>),
    UInt64(Append<Numbers<UInt64Type>>),
    Float(Append<Numbers<Float64Type>>),
    /// Days since 1970.
    Date(Append<Numbers<Date32Type>>),
    /// Milliseconds since 1970.
    Time(Append<Numbers<TimestampMillisecondType>>),
    /// The same, marked as UTC.
    UtcTime(Append<Numbers<TimestampMillisecondType>>),
    /// The tag that the column's name gives.
    Tag,
}

/// The values of one column so far.
pub(crate) trait Cells: Send {
    fn append(&mut self, source: &Source<'_, '_>);
    fn take(&mut self) -> ArrayRef;
}

/// Gathers values for an Arrow array.
trait Buffer: Send + 'static {
    fn new() -> Self;
    fn take(&mut self) -> ArrayRef;
}

impl Filler {
    pub(crate) fn cells(self, column: &str) -> Box<dyn Cells> {
        fn with_buffer<B: Buffer>(append: Append<B>) -> Box<dyn Cells> {
            Box::new((append, B::new()))
        }
        match self {
            Self::Text(append) => with_buffer(append),
            Self::Map(append) => with_buffer(append),
            Self::Int32(append) => with_buffer(append),
            Self::Int64(append) => with_buffer(append),
            Self::Float(append) => with_buffer(append),
            Self::Date(append) => with_buffer(append),
            Self::UInt64(append) => with_buffer(append),
            Self::Time(append) => with_buffer(append),
            Self::UtcTime(append) => Box::new(InUtc(with_buffer(append))),
            Self::Tag => {
                Box::new(TagCells(column.trim_start_matches(TAG_PREFIX).into(), Texts::new()))
            }
        }
    }

    pub(crate) fn data_type(self) -> DataType {
        self.cells("").take().data_type().clone()
    }
}

impl<B: Buffer> Cells for (Append<B>, B) {
    fn append(&mut self, source: &Source<'_, '_>) {
        (self.0)(source, &mut self.1);
    }

    fn take(&mut self) -> ArrayRef {
        self.1.take()
    }
}

struct InUtc(Box<dyn Cells>);

impl Cells for InUtc {
    fn append(&mut self, source: &Source<'_, '_>) {
        self.0.append(source);
    }

    fn take(&mut self) -> ArrayRef {
        Arc::new(
            self.0.take().as_primitive::<TimestampMillisecondType>().clone().with_timezone("UTC"),
        )
    }
}

/// A tag's name and its values.
struct TagCells(String, Texts);

impl Cells for TagCells {
    fn append(&mut self, source: &Source<'_, '_>) {
        self.1.push_option(source.tags.by_name(&self.0));
    }

    fn take(&mut self) -> ArrayRef {
        self.1.take()
    }
}

impl Buffer for TextMap {
    fn new() -> Self {
        Self::new(None, StringBuilder::new(), StringBuilder::new())
    }

    fn take(&mut self) -> ArrayRef {
        Arc::new(self.finish())
    }
}

/// Takes the values, and leaves room for a few more than those: batches are much alike, and to
/// grow is to copy.
fn take_leaving_room<T>(values: &mut Vec<T>) -> Vec<T> {
    let room = Vec::with_capacity(values.len() + values.len() / 8);
    std::mem::replace(values, room)
}
