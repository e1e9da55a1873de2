use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::{BoardPosition, rectangular_positions};

/// A rectangle of values, indexed by [`BoardPosition`].
///
/// Indexing off the board panics, as it does for a slice. [`get`](Self::get) does not.
///
/// ```
/// use rankfile::grid::{BoardPosition, Matrix};
///
/// let mut matrix = Matrix::new(2, 3, 0);
/// matrix[BoardPosition::new(1, 2)] = 7;
/// assert_eq!(matrix.get(BoardPosition::new(1, 2)), Some(&7));
/// assert_eq!(matrix.get(BoardPosition::new(2, 0)), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Matrix<T> {
    rows: usize,
    columns: usize,
    values: Vec<T>,
}

impl<T: Clone> Matrix<T> {
    /// A matrix of `rows` by `columns` copies of `value`.
    ///
    /// # Panics
    /// As [`from_fn`](Self::from_fn) does.
    pub fn new(rows: usize, columns: usize, value: T) -> Self {
        Self::from_fn(rows, columns, |_| value.clone())
    }

    /// A matrix of `size` by `size` copies of `value`.
    ///
    /// # Panics
    /// As [`from_fn`](Self::from_fn) does.
    pub fn square(size: usize, value: T) -> Self {
        Self::new(size, size, value)
    }
}

impl<T> Matrix<T> {
    /// A matrix that holds `value_at(position)` at each position.
    ///
    /// # Panics
    /// If it would have more than `i32::MAX` values.
    pub fn from_fn(rows: usize, columns: usize, value_at: impl FnMut(BoardPosition) -> T) -> Self {
        let count = rows.saturating_mul(columns);
        assert!(i32::try_from(count).is_ok(), "a matrix of {rows}x{columns} is too large");
        let mut values = Vec::with_capacity(count);
        values.extend(rectangular_positions(rows, columns).map(value_at));
        Self { rows, columns, values }
    }

    /// A matrix of these rows, top row first, or `None` if they differ in length.
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Option<Self> {
        let mut matrix = Self { rows: 0, columns: 0, values: Vec::new() };
        for row in rows {
            matrix.values.extend(row);
            matrix.rows += 1;
            if matrix.rows == 1 {
                matrix.columns = matrix.values.len();
            }
            if matrix.values.len() != matrix.rows * matrix.columns {
                return None;
            }
        }
        Some(matrix)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether `position` lies in the matrix.
    pub fn contains(&self, position: BoardPosition) -> bool {
        position.in_rectangle(self.rows, self.columns)
    }

    /// The value at `position`, or `None` outside the matrix.
    pub fn get(&self, position: BoardPosition) -> Option<&T> {
        self.offset(position).map(|offset| &self.values[offset])
    }

    /// The value at `position` to change, or `None` outside the matrix.
    pub fn get_mut(&mut self, position: BoardPosition) -> Option<&mut T> {
        self.offset(position).map(|offset| &mut self.values[offset])
    }

    /// Every position, row by row.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = BoardPosition> + Clone + use<T> {
        rectangular_positions(self.rows, self.columns)
    }

    /// Every value, row by row.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.values.iter()
    }

    /// Every position with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (BoardPosition, &T)> {
        self.positions().zip(&self.values)
    }

    /// Every position with its value to change, row by row.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (BoardPosition, &mut T)> {
        self.positions().zip(&mut self.values)
    }

    fn offset(&self, position: BoardPosition) -> Option<usize> {
        self.contains(position)
            .then(|| position.row() as usize * self.columns + position.column() as usize)
    }

    #[track_caller]
    fn offset_or_panic(&self, position: BoardPosition) -> usize {
        match self.offset(position) {
            Some(offset) => offset,
            None => panic!("{position} is outside a matrix of {}x{}", self.rows, self.columns),
        }
    }
}

impl<T> Index<BoardPosition> for Matrix<T> {
    type Output = T;

    fn index(&self, position: BoardPosition) -> &T {
        &self.values[self.offset_or_panic(position)]
    }
}

impl<T> IndexMut<BoardPosition> for Matrix<T> {
    fn index_mut(&mut self, position: BoardPosition) -> &mut T {
        let offset = self.offset_or_panic(position);
        &mut self.values[offset]
    }
}
