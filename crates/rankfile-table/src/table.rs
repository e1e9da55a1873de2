use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use arrow_schema::{Field, Schema, SchemaRef};

use rankfile_pgn::Classifier;

use crate::Builder;
use crate::columns::{Column, TAG_PREFIX, games, moves};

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
    pub(crate) columns: Vec<Column>,
    pub(crate) classifier: Option<Arc<dyn Classifier>>,
    pub(crate) checks_moves: bool,
}

impl Rows {
    /// A row for a move can have the columns of its game too.
    fn columns(self) -> impl Iterator<Item = &'static Column> {
        let own = if self == Self::Moves { moves::COLUMNS } else { &[] };
        let is_hidden = move |column: &Column| own.iter().any(|it| it.name == column.name);
        own.iter().chain(games::COLUMNS.iter().filter(move |column| !is_hidden(column)))
    }

    /// The name of every column that such rows can have, besides those of tags such as `tag:Annotator`.
    pub fn column_names(self) -> impl Iterator<Item = &'static str> {
        self.columns().map(|column| &*column.name)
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
        let columns = own.iter().filter(|column| column.is_usual).cloned().collect();
        Self { rows, columns, classifier: None, checks_moves: true }
    }

    /// These columns instead, in this order. Nothing is computed for any other. A name such as
    /// `tag:Annotator` gives any tag a column.
    ///
    /// # Errors
    ///
    /// If a name is unknown or is given twice, or there is none.
    pub fn columns(
        self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, ColumnError> {
        let refusal = |kind, fault: String| ColumnError { kind, fault, rows: self.rows };
        let mut columns: Vec<Column> = Vec::new();
        for name in names {
            let name = name.as_ref().trim();
            let is_named = |column: &Column| column.name.eq_ignore_ascii_case(name);
            if columns.iter().any(is_named) {
                return Err(refusal(
                    ColumnErrorKind::Repeated,
                    format!("the column {name:?} is named twice"),
                ));
            }
            let is_tag_name = |tag: &&str| {
                !tag.is_empty() && tag.bytes().all(|it| it.is_ascii_graphic() && it != b'"')
            };
            let of_tag = || name.strip_prefix(TAG_PREFIX).filter(is_tag_name).map(Column::of_tag);
            let column = self.rows.columns().find(|it| is_named(it)).cloned().or_else(of_tag);
            let hint =
                if moves::COLUMNS.iter().any(is_named) { " but in a table of moves" } else { "" };
            let unknown =
                || refusal(ColumnErrorKind::Unknown, format!("there is no column {name:?}{hint}"));
            columns.push(column.ok_or_else(unknown)?);
        }
        if columns.is_empty() {
            return Err(refusal(ColumnErrorKind::Empty, "no column is named".into()));
        }
        Ok(Self { columns, ..self })
    }

    /// What names the openings in `opening_eco` and `opening_name`, in place of the built-in list.
    pub fn classifier(self, classifier: Arc<dyn Classifier>) -> Self {
        Self { classifier: Some(classifier), ..self }
    }

    /// Whether each main line is replayed even if no column needs it, as it is by default.
    /// Without that a table of tags is much faster, and has rows for games with faulty moves.
    pub fn check_moves(self, checks_moves: bool) -> Self {
        Self { checks_moves, ..self }
    }

    /// The schema of the batches.
    pub fn schema(&self) -> SchemaRef {
        let fields = (self.columns.iter())
            .map(|column| Field::new(&*column.name, column.filler.data_type(), true));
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
        let names: Vec<_> = self.columns.iter().map(|column| &column.name).collect();
        f.debug_struct("Table").field("rows", &self.rows).field("columns", &names).finish()
    }
}

/// A choice of columns that a [`Table`] cannot have. Its message lists those that it can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnError {
    kind: ColumnErrorKind,
    fault: String,
    rows: Rows,
}

/// What is wrong with a choice of columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColumnErrorKind {
    /// The table can have no column of some name.
    Unknown,
    /// A column is named twice.
    Repeated,
    /// No column is named.
    Empty,
}

impl ColumnError {
    /// What is wrong with it.
    pub fn kind(&self) -> ColumnErrorKind {
        self.kind
    }
}

impl fmt::Display for ColumnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.rows.column_names().collect();
        write!(
            f,
            "{}; a table of {} can have {}, and any tag as in tag:Annotator",
            self.fault,
            self.rows.name(),
            names.join(", ")
        )
    }
}

impl std::error::Error for ColumnError {}
