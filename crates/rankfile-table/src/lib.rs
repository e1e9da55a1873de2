//! Chess games as tables: Arrow batches with a row for each game or for each move.
//!
//! A [`Table`] chooses the rows and columns, a [`Builder`] fills batches from games, and a
//! `Writer` stores them as Parquet or CSV, with the default feature `files`. [`training`]
//! encodes positions and moves as arrays for neural networks.
//!
//! ```
//! use rankfile_pgn::{Reader, input::Origin};
//! use rankfile_table::{Rows, Table};
//!
//! let table = Table::new(Rows::Moves).columns(["ply", "san", "clock"])?;
//! let (mut builder, mut batches) = (table.builder(), Vec::new());
//! let mut reader = Reader::new("1. e4 {[%clk 0:03:00]} c5 *".as_bytes());
//! while let Some(game) = reader.next_game()? {
//!     builder.push(&game, &Origin::default(), |full| batches.push(full))?;
//! }
//! batches.push(builder.take());
//! assert_eq!((batches[0].num_rows(), batches[0].num_columns()), (2, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod cells;
mod columns;
mod plies;
mod table;
pub mod training;
#[cfg(feature = "files")]
mod write;

/// The version of Arrow that the batches are of.
pub use {arrow_array, arrow_schema};

pub use self::builder::Builder;
pub use self::table::{ColumnError, ColumnErrorKind, Rows, SCHEMA_VERSION, Table};
#[cfg(feature = "files")]
pub use self::write::Writer;
