use std::sync::Arc;

use arrow_array::{ArrayRef, ArrowPrimitiveType, PrimitiveArray};

use super::{Buffer, nulls};

/// A column of numbers, any of which may be null.
pub(crate) struct Numbers<T: ArrowPrimitiveType> {
    values: Vec<T::Native>,
    is_known: Vec<bool>,
}

impl<T: ArrowPrimitiveType> Numbers<T> {
    #[inline]
    pub(crate) fn push(&mut self, value: Option<T::Native>) {
        self.values.push(value.unwrap_or_default());
        self.is_known.push(value.is_some());
    }

    /// Appends values of which none is null.
    #[inline]
    pub(crate) fn extend(&mut self, values: impl Iterator<Item = T::Native>) {
        self.values.extend(values);
        self.is_known.resize(self.values.len(), true);
    }

    pub(crate) fn push_nulls(&mut self, count: usize) {
        self.values.resize(self.values.len() + count, T::Native::default());
        self.is_known.resize(self.values.len(), false);
    }
}

impl<T: ArrowPrimitiveType + Send> Buffer for Numbers<T> {
    fn new() -> Self {
        Self { values: Vec::new(), is_known: Vec::new() }
    }

    fn into_array(self) -> ArrayRef {
        Arc::new(PrimitiveArray::<T>::new(self.values.into(), nulls(&self.is_known)))
    }
}
