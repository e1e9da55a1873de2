use std::sync::Arc;

use arrow_array::{ArrayRef, ArrowPrimitiveType, PrimitiveArray};

use super::nulls::Nulls;
use super::{Buffer, take_leaving_room};

/// A column of numbers, any of which may be null.
pub(crate) struct Numbers<T: ArrowPrimitiveType> {
    values: Vec<T::Native>,
    nulls: Nulls,
}

impl<T: ArrowPrimitiveType> Numbers<T> {
    #[inline]
    pub(crate) fn push(&mut self, value: Option<T::Native>) {
        if value.is_none() {
            self.nulls.mark(self.values.len(), 1);
        }
        self.values.push(value.unwrap_or_default());
    }

    /// Appends values of which none is null.
    #[inline]
    pub(crate) fn extend(&mut self, values: impl Iterator<Item = T::Native>) {
        self.values.extend(values);
    }

    pub(crate) fn push_nulls(&mut self, count: usize) {
        self.nulls.mark(self.values.len(), count);
        self.values.resize(self.values.len() + count, T::Native::default());
    }
}

impl<T: ArrowPrimitiveType + Send> Buffer for Numbers<T> {
    fn new() -> Self {
        Self { values: Vec::new(), nulls: Nulls::new() }
    }

    fn take(&mut self) -> ArrayRef {
        let nulls = self.nulls.take(self.values.len());
        Arc::new(PrimitiveArray::<T>::new(take_leaving_room(&mut self.values).into(), nulls))
    }
}
