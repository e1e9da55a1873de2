//! The formats that games are written in.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use clap::ValueEnum;
use rankfile::chess::Fen;
use rankfile_pgn::input::Origin;
use rankfile_pgn::{Diagnostic, ExportError, Exporter, Game, MainLine};
use rankfile_table::Table;

use super::parcel::Packer;
use crate::output::COMPRESSED_ENDINGS;
use crate::output::verbatim::padding;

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
            "pq" => Self::Parquet,
            "tsv" | "xls" | "xlsx" | "arrow" | "feather" => {
                bail!("cannot write {name}: a table can be .csv or .parquet")
            }
            "zip" | "xz" | "7z" => {
                bail!("cannot write {name}: an output can be compressed as .zst, .gz or .bz2")
            }
            other => Self::from_str(other, true).unwrap_or(Self::Pgn),
        })
    }
}

/// How each game is written.
pub enum Encoding {
    Pgn(Exporter),
    /// Byte for byte.
    Verbatim,
    /// Only the number of games, at the end.
    Count,
    Uci,
    Fen,
    Epd,
    /// With only these tags, if any are named.
    Jsonl(Option<Vec<String>>),
    Csv(Table),
    Parquet(Table),
}

impl Encoding {
    /// For the commands that only copy games: fails if a file's name asks for another format.
    pub fn ensure_pgn(path: Option<&Path>) -> Result<()> {
        match path {
            Some(path) if Format::of_file(Some(path))? != Format::Pgn => bail!(
                "cannot write {}: this command writes PGN, and `rankfile convert` other formats",
                path.display()
            ),
            _ => Ok(()),
        }
    }

    /// Writes a sound game and returns the number of its warnings. Of a faulty one it writes nothing.
    pub fn write(
        &self,
        game: &Game<'_>,
        origin: &Origin,
        out: &mut Packer<'_>,
    ) -> Result<usize, Diagnostic> {
        let written = match self {
            Self::Pgn(exporter) => exporter.write_game(game, out).map(|warnings| warnings.len()),
            Self::Csv(table) | Self::Parquet(table) => Ok(out.add_rows(table, game, origin)?.len()),
            _ => {
                let line = game.main_line()?;
                let written = self.write_line(game, origin, &line, out);
                written.map(|()| line.warnings().len()).map_err(ExportError::Io)
            }
        };
        written.map_err(|error| match error {
            ExportError::Faulty(fault) => fault,
            _ => unreachable!("a packer takes whatever is written"),
        })
    }

    fn write_line(
        &self,
        game: &Game<'_>,
        origin: &Origin,
        line: &MainLine,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let positions = line.steps().map(|(before, _)| before).chain([*line.end()]);
        match self {
            Self::Verbatim => out.write_all(&[game.bytes(), padding(game.bytes())].concat()),
            Self::Uci => write_words(line.uci(), out).and_then(|()| out.write_all(b"\n")),
            Self::Fen => write_lines(positions.map(|position| position.fen()), out),
            Self::Epd => write_lines(positions.map(|position| position.setup().epd()), out),
            Self::Jsonl(kept_tags) => {
                write_json(game, origin.number_of(game), line, kept_tags.as_deref(), out)
            }
            Self::Count | Self::Pgn(_) | Self::Csv(_) | Self::Parquet(_) => Ok(()),
        }
    }
}

fn write_lines(mut lines: impl Iterator<Item = Fen>, out: &mut impl Write) -> io::Result<()> {
    lines.try_for_each(|line| out.write_all(line.as_bytes()).and_then(|()| out.write_all(b"\n")))
}

fn write_words(
    words: impl Iterator<Item = impl AsRef<str>>,
    out: &mut impl Write,
) -> io::Result<()> {
    for (index, word) in words.enumerate() {
        out.write_all(if index == 0 { b"" } else { b" " })?;
        out.write_all(word.as_ref().as_bytes())?;
    }
    Ok(())
}

/// Written piece by piece, so that a long game is never held as JSON. Only the tags need escaping.
fn write_json(
    game: &Game<'_>,
    number: u64,
    line: &MainLine,
    kept_tags: Option<&[String]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let is_kept = |name: &str| {
        kept_tags.is_none_or(|kept| {
            kept.iter()
                .map(String::as_str)
                .chain(["FEN", "SetUp", "Variant"])
                .any(|kept| kept.eq_ignore_ascii_case(name))
        })
    };
    write!(out, r#"{{"game":{number},"tags":{{"#)?;
    for (index, tag) in
        game.tags().filter(|tag| !tag.is_repeat() && is_kept(tag.name())).enumerate()
    {
        write!(out, r#"{}"{}":"#, if index == 0 { "" } else { "," }, tag.name())?;
        serde_json::to_writer(&mut *out, &tag.value())?;
    }
    out.write_all(br#"},"uci":""#)?;
    write_words(line.uci(), out)?;
    out.write_all(br#"","san":""#)?;
    write_words(line.steps().map(|(before, played)| before.san(played)), out)?;
    writeln!(out, r#"","fen":"{}","result":"{}"}}"#, line.end(), game.result())
}
