//! The formats that games are written in.

use std::path::Path;

use anyhow::{Result, bail};
use clap::ValueEnum;
use rankfile_draw::Layout;
use rankfile_pgn::Exporter;
use rankfile_table::Table;

use super::TextFormat;
use crate::output::{COMPRESSED_ENDINGS, report};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The standard's export format
    Pgn,
    /// The moves of each main line, a game a line
    Uci,
    /// Every position of each main line, from the start, a position a line
    Fen,
    /// The same without the move counters
    Epd,
    /// A line of JSON for each game
    Jsonl,
    /// A table as text
    Csv,
    /// A table with types, compressed with zstd
    Parquet,
    /// One page with a board to step through each game
    Html,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of_file(path: Option<&Path>) -> Result<Self> {
        let name =
            path.and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase();
        let ending =
            name.split('.').skip(1).filter(|ending| !COMPRESSED_ENDINGS.contains(ending)).last();
        Ok(match ending.unwrap_or_default() {
            "ndjson" => Self::Jsonl,
            "json" => bail!("cannot write {name}: games are written as lines of JSON, in .jsonl"),
            "rfdb" => bail!("cannot write {name}: `rankfile db import` makes a database"),
            "htm" => Self::Html,
            "pq" => Self::Parquet,
            "tsv" | "xls" | "xlsx" | "arrow" | "feather" => {
                bail!("cannot write {name}: a table can be .csv or .parquet")
            }
            "zip" | "xz" | "7z" => {
                bail!("cannot write {name}: an output can be compressed as .zst, .gz or .bz2")
            }
            "" | "txt" => Self::Pgn,
            other => Self::from_str(other, true).unwrap_or_else(|_| {
                let advice =
                    if other == "bin" { "; `rankfile book make` writes opening books" } else { "" };
                report::warning(format_args!(
                    "no format ends in .{other}, so {name} gets PGN{advice}"
                ));
                Self::Pgn
            }),
        })
    }

    /// For the commands that only copy games: fails if a file's name asks for another format.
    pub fn ensure_pgn(path: Option<&Path>) -> Result<()> {
        match path {
            Some(path) if Self::of_file(Some(path))? != Self::Pgn => bail!(
                "cannot write {}: this command writes PGN, and `rankfile convert` other formats",
                path.display()
            ),
            _ => Ok(()),
        }
    }
}

/// What is made of the games.
pub enum Target {
    Text(TextFormat),
    Csv(Table),
    Parquet(Table),
    /// With what is kept of each game, and the title.
    Page(Layout, Exporter, String),
}
