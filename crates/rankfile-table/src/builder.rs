use std::fmt;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use rankfile_opening::Names;
use rankfile_pgn::pipeline::{Buffer, Fault, Origin, Sink};
use rankfile_pgn::{Classifier, Diagnostic, Game, MainLine, Record};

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
    /// It is there if a column names openings.
    classifier: Option<Arc<dyn Classifier>>,
    plies: Plies,
}

/// The rows that are not yet in a batch.
struct Pending {
    schema: SchemaRef,
    columns: Vec<(Column, Box<dyn Cells>)>,
    count: usize,
    /// A rough count of the bytes in the columns.
    size: usize,
}

impl Builder {
    pub(crate) fn new(table: &Table) -> Self {
        let needs = |wanted| table.columns.iter().any(|column| column.needs == wanted);
        let columns =
            table.columns.iter().map(|it| (it.clone(), it.filler.cells(&it.name))).collect();
        Self {
            rows: Pending { schema: table.schema(), columns, count: 0, size: 0 },
            kind: table.rows,
            needs_line: needs(Needs::Line)
                || needs(Needs::Opening)
                || (table.rows == Rows::Games && table.checks_moves),
            classifier: needs(Needs::Opening)
                .then(|| table.classifier.clone().unwrap_or_else(|| Arc::new(Names::built_in()))),
            plies: Plies::new(needs),
        }
    }

    /// Adds the rows of a game, and returns its warnings.
    ///
    /// Whenever the rows so far fill some megabytes they go to `on_full`, to make room.
    ///
    /// # Errors
    ///
    /// The fault of a faulty game, which adds no row.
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
            _ if self.needs_line || is_large => game.main_line_or_diagram()?,
            Rows::Games => game
                .start()
                .map(|_| MainLine::default())
                .or_else(|_| game.main_line_or_diagram())?,
            Rows::Moves => MainLine::default(),
        };
        let tags = &Tags::new(game);
        let opening =
            self.classifier.as_ref().and_then(|it| it.classify(line.start(), line.moves()));
        let (plies, positions, comments, glyphs) = Default::default();
        let source =
            Source { game, tags, origin, line: &line, opening, plies, positions, comments, glyphs };
        if self.kind == Rows::Games {
            self.rows.add(&source, 1, game.bytes().len(), on_full);
            return Ok(line.warnings().to_vec());
        }
        let row_size = 100 + game.tags().map(|tag| tag.raw_value().len()).sum::<usize>();
        self.plies.replay(game, is_large, &mut |plies, mut positions, comments, glyphs| {
            // A tag that is repeated for each move may be very long.
            for plies in plies.chunks(FULL.div_ceil(4 * row_size)) {
                let size = plies.iter().map(|ply| row_size + ply.comments.len()).sum();
                let source = Source { plies, positions, comments, glyphs, ..source };
                self.rows.add(&source, plies.len(), size, on_full);
                positions = positions.get(plies.len()..).unwrap_or_default();
            }
        })
    }

    /// Adds the rows of a game to the builder of a [pipeline](rankfile_pgn::pipeline::Pipeline::run).
    ///
    /// # Errors
    ///
    /// The fault of a faulty game, which adds no row.
    pub fn encode(
        game: &Game<'_>,
        origin: &Origin,
        sink: &mut Sink<'_, Self>,
    ) -> Result<usize, Fault> {
        Ok(sink.fill(|builder, on_full| builder.add(game, origin, on_full))?.len())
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

impl Buffer for Builder {
    type Output = RecordBatch;

    fn size(&self) -> usize {
        self.rows()
    }

    fn take(&mut self) -> RecordBatch {
        self.take()
    }

    fn truncate(output: &mut RecordBatch, rows: usize) {
        *output = output.slice(0, rows);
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
