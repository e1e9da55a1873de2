use std::sync::Arc;

use arrow_array::{ArrayRef, ArrowPrimitiveType, PrimitiveArray};
use arrow_buffer::ScalarBuffer;

use super::nulls::Nulls;
use super::{Buffer, take_leaving_room};

/// A column of numbers, any of which may be null.
pub(crate) struct Numbers<T: ArrowPrimitiveType> {
    /// Up to the last one that is not null.
    values: Vec<T::Native>,
    rows: usize,
    nulls: Nulls,
    /// The values of every batch that has only nulls, as most have for clocks and evaluations.
    zeros: ScalarBuffer<T::Native>,
}

impl<T: ArrowPrimitiveType> Numbers<T> {
    #[inline]
    pub(crate) fn push(&mut self, value: Option<T::Native>) {
        let Some(value) = value else { return self.push_nulls(1) };
        self.catch_up();
        self.values.push(value);
        self.rows += 1;
    }

    /// Appends values of which none is null.
    #[inline]
    pub(crate) fn extend(&mut self, values: impl Iterator<Item = T::Native>) {
        self.catch_up();
        self.values.extend(values);
        self.rows = self.values.len();
    }

    #[inline]
    pub(crate) fn push_nulls(&mut self, count: usize) {
        self.nulls.mark(self.rows, count);
        self.rows += count;
    }

    #[inline]
    fn catch_up(&mut self) {
        if self.values.len() < self.rows {
            self.values.resize(self.rows, T::Native::default());
        }
    }
}

impl<T: ArrowPrimitiveType + Send> Buffer for Numbers<T> {
    fn new() -> Self {
        Self { values: Vec::new(), rows: 0, nulls: Nulls::new(), zeros: Vec::new().into() }
    }

    fn take(&mut self) -> ArrayRef {
        let values = if self.values.is_empty() {
            if self.zeros.len() < self.rows {
                self.zeros = vec![T::Native::default(); self.rows + self.rows / 8].into();
            }
            self.zeros.slice(0, self.rows)
        } else {
            self.catch_up();
            take_leaving_room(&mut self.values).into()
        };
        let nulls = self.nulls.take(std::mem::take(&mut self.rows));
        Arc::new(PrimitiveArray::<T>::new(values, nulls))
    }
}
