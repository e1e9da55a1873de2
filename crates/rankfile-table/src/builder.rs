use std::fmt;
use std::ops::ControlFlow;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use rankfile_pgn::input::Origin;
use rankfile_pgn::{Comment, Diagnostic, Game, MainLine, Step, Visitor};

use crate::cells::Cells;
use crate::columns::{Needs, Ply, Row, Tags};
use crate::{Rows, Table};

/// A batch is handed over when it has about this many bytes, even in the middle of a game.
const FULL: usize = 8 << 20;

/// Turns games into the rows of a [`Table`].
pub struct Builder {
    schema: SchemaRef,
    columns: Vec<Box<dyn Cells>>,
    kind: Rows,
    replays: bool,
    reads_comments: bool,
    rows: usize,
    /// A rough count of the bytes in the columns.
    size: usize,
}

impl Builder {
    pub(crate) fn new(table: &Table) -> Self {
        let needs = table.columns.iter().map(|column| column.needs).max();
        Self {
            schema: table.schema(),
            columns: table.columns.iter().map(|column| column.getter.cells()).collect(),
            kind: table.rows,
            replays: table.checks_moves || table.rows == Rows::Moves || needs > Some(Needs::Tags),
            reads_comments: needs == Some(Needs::Comments),
            rows: 0,
            size: 0,
        }
    }

    /// Adds the rows of a game, and returns its warnings. A faulty game adds none.
    ///
    /// Whenever the rows so far fill some megabytes they go to `on_full`, to make room.
    pub fn push(
        &mut self,
        game: &Game<'_>,
        origin: &Origin,
        mut on_full: impl FnMut(RecordBatch),
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let line = if self.replays {
            game.main_line()?
        } else {
            game.start().map(|_| MainLine::default())?
        };
        let row = Row { game, tags: &Tags::new(game), origin, line: &line, ply: &Ply::default() };
        if self.kind == Rows::Games {
            self.add(&row, game.bytes().len(), &mut on_full);
        } else {
            let row_size = 100 + game.tags().map(|tag| tag.raw_value().len()).sum::<usize>();
            // The game has proved sound, so its rows need not be held back.
            let mut rows = MoveRows { builder: self, row, row_size, ply: Ply::default(), on_full };
            game.replay(&mut rows)?;
            rows.add_waiting_row();
        }
        Ok(line.warnings().to_vec())
    }

    fn add(&mut self, row: &Row<'_, '_>, size: usize, on_full: &mut impl FnMut(RecordBatch)) {
        if self.size >= FULL {
            on_full(self.take());
        }
        self.columns.iter_mut().for_each(|cells| cells.push(row));
        self.rows += 1;
        self.size += size;
    }

    /// The number of rows that are held.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The rows that are held, which leaves none.
    pub fn take(&mut self) -> RecordBatch {
        (self.rows, self.size) = (0, 0);
        let arrays = self.columns.iter_mut().map(|cells| cells.take()).collect();
        RecordBatch::try_new(self.schema.clone(), arrays)
            .expect("each column has a cell of its own type for each row")
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("rows", &self.rows).finish_non_exhaustive()
    }
}

struct MoveRows<'a, 'g, F> {
    builder: &'a mut Builder,
    row: Row<'a, 'g>,
    row_size: usize,
    /// The last move, which waits for its comments.
    ply: Ply,
    on_full: F,
}

impl<F: FnMut(RecordBatch)> MoveRows<'_, '_, F> {
    fn add_waiting_row(&mut self) {
        if self.ply.number > 0 {
            let size = self.row_size + self.ply.comments.len();
            self.builder.add(&Row { ply: &self.ply, ..self.row }, size, &mut self.on_full);
        }
        self.ply.comments.clear();
    }
}

impl<F: FnMut(RecordBatch)> Visitor for MoveRows<'_, '_, F> {
    fn enters_variations(&self) -> bool {
        false
    }

    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.add_waiting_row();
        (self.ply.before, self.ply.played) = (*step.before(), step.played());
        self.ply.number += 1;
        ControlFlow::Continue(())
    }

    fn comment(&mut self, comment: Comment<'_>) {
        if self.builder.reads_comments {
            let comments = &mut self.ply.comments;
            comments.extend((!comments.is_empty()).then_some(' '));
            comments.push_str(&comment.text());
        }
    }
}
