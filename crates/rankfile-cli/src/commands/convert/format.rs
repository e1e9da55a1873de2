//! The formats that `convert` writes.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use clap::ValueEnum;
use rankfile_pgn::{ExportError, Exporter, Game, MainLine};

use crate::input::collection::Origin;
use crate::output::COMPRESSED_ENDINGS;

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
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of_file(path: Option<&Path>) -> Result<Self> {
        let name =
            path.and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase();
        let ending =
            name.split('.').skip(1).filter(|ending| !COMPRESSED_ENDINGS.contains(ending)).last();
        Ok(match ending.unwrap_or_default() {
            "json" | "ndjson" => Self::Jsonl,
            "zip" | "xz" | "7z" => {
                bail!("cannot write {name}: an output can be compressed as .zst, .gz or .bz2")
            }
            other => Self::from_str(other, true).unwrap_or(Self::Pgn),
        })
    }

    /// Writes a sound game and returns the number of its warnings. Of a faulty one it writes nothing.
    pub fn write(
        self,
        game: &Game<'_>,
        origin: &Origin,
        exporter: &Exporter,
        kept_tags: Option<&[&str]>,
        out: &mut impl Write,
    ) -> Result<usize, ExportError> {
        if self == Self::Pgn {
            return Ok(exporter.write_game(game, out)?.len());
        }
        let line = game.main_line()?;
        if self == Self::Jsonl {
            write_json(game, origin.earlier_games + game.number(), &line, kept_tags, out)?;
        } else if self == Self::Uci {
            write_words(line.uci(), out)?;
            out.write_all(b"\n")?;
        } else {
            for position in line.steps().map(|(before, _)| before).chain([*line.end()]) {
                out.write_all(
                    if self == Self::Fen { position.fen() } else { position.setup().epd() }
                        .as_bytes(),
                )?;
                out.write_all(b"\n")?;
            }
        }
        Ok(line.warnings().len())
    }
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
    kept_tags: Option<&[&str]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let is_kept = |name: &str| {
        kept_tags.is_none_or(|kept| {
            kept.iter()
                .chain(&["FEN", "SetUp", "Variant"])
                .any(|kept| kept.eq_ignore_ascii_case(name))
        })
    };
    write!(out, r#"{{"game":{number},"tags":{{"#)?;
    for (index, tag) in game.tags().filter(|tag| is_kept(tag.name())).enumerate() {
        write!(out, r#"{}"{}":"#, if index == 0 { "" } else { "," }, tag.name())?;
        serde_json::to_writer(&mut *out, &tag.value())?;
    }
    out.write_all(br#"},"uci":""#)?;
    write_words(line.uci(), out)?;
    out.write_all(br#"","san":""#)?;
    write_words(line.steps().map(|(before, played)| before.san(played)), out)?;
    writeln!(out, r#"","fen":"{}","result":"{}"}}"#, line.end(), game.result())
}
