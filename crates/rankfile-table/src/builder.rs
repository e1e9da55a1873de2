use std::fmt;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use rankfile_pgn::input::Origin;
use rankfile_pgn::{Diagnostic, Game, MainLine};

use crate::cells::Cells;
use crate::columns::{Column, Needs, Source, Tags};
use crate::plies::Plies;
use crate::{Rows, Table};

/// A batch is handed over when it has about this many bytes, even in the middle of a game.
const FULL: usize = 8 << 20;
/// The moves of a game up to this size are held until it has proved sound. A larger one is
/// checked first, and replayed again for its rows.
const LARGEST_HELD: usize = 64 << 10;

/// Turns games into the rows of a [`Table`].
pub struct Builder {
    rows: Pending,
    kind: Rows,
    needs_line: bool,
    plies: Plies,
}

/// The rows that are not yet in a batch.
struct Pending {
    schema: SchemaRef,
    columns: Vec<(&'static Column, Box<dyn Cells>)>,
    count: usize,
    /// A rough count of the bytes in the columns.
    size: usize,
}

impl Builder {
    pub(crate) fn new(table: &Table) -> Self {
        let needs = |wanted| table.columns.iter().any(|column| column.needs == wanted);
        let columns = table.columns.iter().map(|&column| (column, column.filler.cells())).collect();
        Self {
            rows: Pending { schema: table.schema(), columns, count: 0, size: 0 },
            kind: table.rows,
            needs_line: needs(Needs::Line) || (table.rows == Rows::Games && table.checks_moves),
            plies: Plies::new(needs),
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
        self.add(game, origin, &mut on_full)
    }

    fn add(
        &mut self,
        game: &Game<'_>,
        origin: &Origin,
        on_full: &mut dyn FnMut(RecordBatch),
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let is_large = self.kind == Rows::Moves && game.bytes().len() > LARGEST_HELD;
        let line = match self.kind {
            _ if self.needs_line || is_large => game.main_line()?,
            Rows::Games => game.start().map(|_| MainLine::default())?,
            Rows::Moves => MainLine::default(),
        };
        let tags = &Tags::new(game);
        let source =
            Source { game, tags, origin, line: &line, plies: &[], positions: &[], comments: "" };
        if self.kind == Rows::Games {
            self.rows.add(&source, 1, game.bytes().len(), on_full);
            return Ok(line.warnings().to_vec());
        }
        let row_size = 100 + game.tags().map(|tag| tag.raw_value().len()).sum::<usize>();
        self.plies.replay(game, is_large, &mut |plies, mut positions, comments| {
            // A tag that is repeated for each move may be very long.
            for plies in plies.chunks(FULL.div_ceil(4 * row_size)) {
                let size = plies.iter().map(|ply| row_size + ply.comments.len()).sum();
                let source = Source { plies, positions, comments, ..source };
                self.rows.add(&source, plies.len(), size, on_full);
                positions = positions.get(plies.len()..).unwrap_or_default();
            }
        })
    }

    /// The number of rows that are held.
    pub fn rows(&self) -> usize {
        self.rows.count
    }

    /// The rows that are held, which leaves none.
    pub fn take(&mut self) -> RecordBatch {
        self.rows.take()
    }
}

impl Pending {
    fn add(
        &mut self,
        source: &Source<'_, '_>,
        count: usize,
        size: usize,
        on_full: &mut dyn FnMut(RecordBatch),
    ) {
        if self.size >= FULL {
            on_full(self.take());
        }
        for (column, cells) in &mut self.columns {
            let calls = if column.is_of_moves { 1 } else { count };
            (0..calls).for_each(|_| cells.append(source));
        }
        self.count += count;
        self.size += size;
    }

    fn take(&mut self) -> RecordBatch {
        (self.count, self.size) = (0, 0);
        let arrays = self.columns.iter_mut().map(|(_, cells)| cells.take()).collect();
        RecordBatch::try_new(self.schema.clone(), arrays)
            .expect("each column has a cell of its own type for each row")
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("rows", &self.rows()).finish_non_exhaustive()
    }
}
