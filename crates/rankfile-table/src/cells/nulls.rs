use std::ops::Range;

use arrow_buffer::{NullBuffer, NullBufferBuilder};

/// Which cells of a column are null. The others cost nothing.
pub(super) struct Nulls {
    earlier: NullBufferBuilder,
    /// The last nulls that follow each other. Many a column has nothing else.
    run: Range<usize>,
}

impl Nulls {
    pub(super) fn new() -> Self {
        Self { earlier: NullBufferBuilder::new(0), run: 0..0 }
    }

    /// Marks `count` cells from `row` on, which comes after all that are marked.
    #[inline]
    pub(super) fn mark(&mut self, row: usize, count: usize) {
        if row != self.run.end {
            self.start_run(row);
        }
        self.run.end += count;
    }

    /// Arrow's bitmap for so many rows, unless none is null. It leaves none marked.
    pub(super) fn take(&mut self, rows: usize) -> Option<NullBuffer> {
        self.start_run(rows);
        self.run = 0..0;
        self.earlier.finish()
    }

    fn start_run(&mut self, row: usize) {
        if !self.run.is_empty() {
            self.earlier.append_n_nulls(self.run.len());
        }
        self.earlier.append_n_non_nulls(row - self.run.end);
        self.run = row..row;
    }
}
