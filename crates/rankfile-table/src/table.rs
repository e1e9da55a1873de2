use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use arrow_schema::{Field, Schema, SchemaRef};

use crate::Builder;
use crate::columns::{Column, games, moves};

/// The version of the columns' types and meanings. A schema's metadata has it under
/// `rankfile.schema_version`, and `games` or `moves` under `rankfile.rows`.
pub const SCHEMA_VERSION: u32 = 1;

/// What a [`Table`] has a row for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rows {
    /// Each game.
    #[default]
    Games,
    /// Each move of each main line.
    Moves,
}

/// The shape of a table: its rows and its columns.
#[derive(Clone)]
#[must_use]
pub struct Table {
    pub(crate) rows: Rows,
    pub(crate) columns: Vec<&'static Column>,
    pub(crate) checks_moves: bool,
}

impl Rows {
    /// A row for a move can have the columns of its game too.
    fn columns(self) -> impl Iterator<Item = &'static Column> {
        let own = if self == Self::Moves { moves::COLUMNS } else { &[] };
        let is_hidden = move |column: &Column| own.iter().any(|it| it.name == column.name);
        own.iter().chain(games::COLUMNS.iter().filter(move |column| !is_hidden(column)))
    }

    /// The name of every column that such rows can have.
    pub fn column_names(self) -> impl Iterator<Item = &'static str> {
        self.columns().map(|column| column.name)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Moves => "moves",
        }
    }
}

impl Table {
    /// A table with the usual columns for these rows.
    pub fn new(rows: Rows) -> Self {
        let own = if rows == Rows::Moves { moves::COLUMNS } else { games::COLUMNS };
        let columns = own.iter().filter(|column| column.is_usual).collect();
        Self { rows, columns, checks_moves: true }
    }

    /// These columns instead, in this order. Nothing is computed for any other.
    pub fn columns(
        self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, ColumnError> {
        let refusal = |fault: String| ColumnError { fault, rows: self.rows };
        let mut columns: Vec<&Column> = Vec::new();
        for name in names {
            let name = name.as_ref().trim();
            let is_named = |column: &&Column| column.name.eq_ignore_ascii_case(name);
            if columns.iter().any(is_named) {
                return Err(refusal(format!("the column {name:?} is named twice")));
            }
            let column = self.rows.columns().find(is_named);
            let hint = if moves::COLUMNS.iter().any(|it| is_named(&it)) {
                " but in a table of moves"
            } else {
                ""
            };
            columns
                .push(column.ok_or_else(|| refusal(format!("there is no column {name:?}{hint}")))?);
        }
        if columns.is_empty() {
            return Err(refusal("no column is named".into()));
        }
        Ok(Self { columns, ..self })
    }

    /// Whether each main line is replayed even if no column needs it, as it is by default.
    /// Without that a table of tags is much faster, and has rows for games with faulty moves.
    pub fn check_moves(self, checks_moves: bool) -> Self {
        Self { checks_moves, ..self }
    }

    /// The schema of the batches.
    pub fn schema(&self) -> SchemaRef {
        let fields = (self.columns.iter())
            .map(|column| Field::new(column.name, column.filler.data_type(), true));
        let metadata = HashMap::from([
            ("rankfile.schema_version".to_owned(), SCHEMA_VERSION.to_string()),
            ("rankfile.rows".to_owned(), self.rows.name().to_owned()),
        ]);
        Arc::new(Schema::new_with_metadata(fields.collect::<Vec<_>>(), metadata))
    }

    /// An empty builder of batches.
    pub fn builder(&self) -> Builder {
        Builder::new(self)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.columns.iter().map(|column| column.name).collect();
        f.debug_struct("Table").field("rows", &self.rows).field("columns", &names).finish()
    }
}

/// A choice of columns that a [`Table`] cannot have. Its message lists those that it can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnError {
    fault: String,
    rows: Rows,
}

impl fmt::Display for ColumnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.rows.column_names().collect();
        write!(f, "{}; a table of {} can have {}", self.fault, self.rows.name(), names.join(", "))
    }
}

impl std::error::Error for ColumnError {}
