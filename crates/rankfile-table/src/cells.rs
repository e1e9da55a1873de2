//! Joins a column's way to get its values with the Arrow builder of its type.

use std::sync::Arc;

use arrow_array::builder::{MapBuilder, PrimitiveBuilder, StringBuilder};
use arrow_array::types::{Date32Type, Float64Type, Int32Type, Int64Type, TimestampMillisecondType};
use arrow_array::{ArrayRef, ArrowPrimitiveType};
use arrow_schema::DataType;

use crate::columns::Row;

pub(crate) type TextMap = MapBuilder<StringBuilder, StringBuilder>;

/// How a column gets one row's value. Text is appended in place, to spare its allocation.
#[derive(Clone, Copy)]
pub(crate) enum Getter {
    Text(fn(&Row<'_, '_>, &mut StringBuilder)),
    Map(fn(&Row<'_, '_>, &mut TextMap)),
    Int32(fn(&Row<'_, '_>) -> Option<i32>),
    Int64(fn(&Row<'_, '_>) -> Option<i64>),
    Float(fn(&Row<'_, '_>) -> Option<f64>),
    /// Days since 1970.
    Date(fn(&Row<'_, '_>) -> Option<i32>),
    /// Milliseconds since 1970.
    Time(fn(&Row<'_, '_>) -> Option<i64>),
}

/// The values of one column so far.
pub(crate) trait Cells: Send {
    fn push(&mut self, row: &Row<'_, '_>);
    fn take(&mut self) -> ArrayRef;
}

impl Getter {
    pub(crate) fn cells(self) -> Box<dyn Cells> {
        match self {
            Self::Text(append) => Box::new(Texts(append, StringBuilder::new())),
            Self::Map(append) => {
                Box::new(Maps(append, TextMap::new(None, Default::default(), Default::default())))
            }
            Self::Int32(get) => Box::new(Numbers::<Int32Type>(get, Default::default())),
            Self::Int64(get) => Box::new(Numbers::<Int64Type>(get, Default::default())),
            Self::Float(get) => Box::new(Numbers::<Float64Type>(get, Default::default())),
            Self::Date(get) => Box::new(Numbers::<Date32Type>(get, Default::default())),
            Self::Time(get) => {
                Box::new(Numbers::<TimestampMillisecondType>(get, Default::default()))
            }
        }
    }

    pub(crate) fn data_type(self) -> DataType {
        self.cells().take().data_type().clone()
    }
}

struct Texts(fn(&Row<'_, '_>, &mut StringBuilder), StringBuilder);

impl Cells for Texts {
    fn push(&mut self, row: &Row<'_, '_>) {
        (self.0)(row, &mut self.1);
    }

    fn take(&mut self) -> ArrayRef {
        Arc::new(self.1.finish())
    }
}

struct Maps(fn(&Row<'_, '_>, &mut TextMap), TextMap);

impl Cells for Maps {
    fn push(&mut self, row: &Row<'_, '_>) {
        (self.0)(row, &mut self.1);
        self.1.append(true).expect("each key is appended with its value");
    }

    fn take(&mut self) -> ArrayRef {
        Arc::new(self.1.finish())
    }
}

struct Numbers<T: ArrowPrimitiveType>(fn(&Row<'_, '_>) -> Option<T::Native>, PrimitiveBuilder<T>);

impl<T: ArrowPrimitiveType> Cells for Numbers<T> {
    fn push(&mut self, row: &Row<'_, '_>) {
        self.1.append_option((self.0)(row));
    }

    fn take(&mut self) -> ArrayRef {
        Arc::new(self.1.finish())
    }
}
