//! Joins a column's way to get its values with a buffer of its type.

mod numbers;
mod texts;

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_array::builder::{MapBuilder, StringBuilder};
use arrow_array::types::{Date32Type, Float64Type, Int32Type, Int64Type, TimestampMillisecondType};
use arrow_buffer::{BooleanBuffer, NullBuffer};
use arrow_schema::DataType;

pub(crate) use self::numbers::Numbers;
pub(crate) use self::texts::{Texts, Word};
use crate::columns::Source;

pub(crate) type TextMap = MapBuilder<StringBuilder, StringBuilder>;
type Append<B> = fn(&Source<'_, '_>, &mut B);

/// How a column appends its cells: one for a game, or one for each of some moves.
#[derive(Clone, Copy)]
pub(crate) enum Filler {
    Text(Append<Texts>),
    Map(Append<TextMap>),
    Int32(Append<Numbers<Int32Type>>),
    Int64(Append<Numbers<Int64Type>>),
    Float(Append<Numbers<Float64Type>>),
    /// Days since 1970.
    Date(Append<Numbers<Date32Type>>),
    /// Milliseconds since 1970.
    Time(Append<Numbers<TimestampMillisecondType>>),
}

/// The values of one column so far.
pub(crate) trait Cells: Send {
    fn append(&mut self, source: &Source<'_, '_>);
    fn take(&mut self) -> ArrayRef;
}

/// Gathers values for an Arrow array.
trait Buffer: Send + 'static {
    fn new() -> Self;
    fn into_array(self) -> ArrayRef;
}

impl Filler {
    pub(crate) fn cells(self) -> Box<dyn Cells> {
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
            Self::Time(append) => with_buffer(append),
        }
    }

    pub(crate) fn data_type(self) -> DataType {
        self.cells().take().data_type().clone()
    }
}

impl<B: Buffer> Cells for (Append<B>, B) {
    fn append(&mut self, source: &Source<'_, '_>) {
        (self.0)(source, &mut self.1);
    }

    fn take(&mut self) -> ArrayRef {
        std::mem::replace(&mut self.1, B::new()).into_array()
    }
}

impl Buffer for TextMap {
    fn new() -> Self {
        Self::new(None, StringBuilder::new(), StringBuilder::new())
    }

    fn into_array(mut self) -> ArrayRef {
        Arc::new(self.finish())
    }
}

/// Arrow's bitmap, unless no cell is null.
fn nulls(is_known: &[bool]) -> Option<NullBuffer> {
    is_known.contains(&false).then(|| {
        let bits = |cells: &[bool]| {
            cells.iter().enumerate().fold(0, |bits, (at, &cell)| bits | u8::from(cell) << at)
        };
        let (bytes, rest) = is_known.as_chunks::<8>();
        let bytes: Vec<u8> = bytes.iter().map(|cells| bits(cells)).chain([bits(rest)]).collect();
        BooleanBuffer::new(bytes.into(), 0, is_known.len()).into()
    })
}
