//! The formats that are written as text.

use std::io::{self, Write};

use rankfile::chess::Fen;
use rankfile_db::StoredGame;
use rankfile_pgn::pipeline::Origin;
use rankfile_pgn::{
    Diagnostic, ExportError, Exporter, Filter, Game, MainLine, Match, Record, Severity,
};
use serde_json::json;

use crate::output::verbatim::padding;

pub enum TextFormat {
    Pgn(Exporter),
    /// Byte for byte.
    Verbatim,
    /// Only the number of games, at the end.
    Count,
    /// Where each game passed the filter.
    Matches,
    Uci,
    Fen,
    Epd,
    /// With only these tags, if any are named.
    Jsonl(Option<Vec<String>>),
}

impl TextFormat {
    /// Writes a sound game and returns the number of its warnings. Of a faulty one it writes nothing.
    pub fn write(
        &self,
        game: &Game<'_>,
        origin: &Origin,
        filter: &Filter,
        out: &mut impl Write,
    ) -> Result<usize, Diagnostic> {
        let written = match self {
            Self::Pgn(exporter) => exporter.write_game(game, out).map(|warnings| warnings.len()),
            Self::Count => return game.check_main_line(),
            Self::Verbatim => write_verbatim(game, out),
            _ => self.write_line(game, origin, filter, out),
        };
        written.map_err(|error| match error {
            ExportError::Faulty(fault) => fault,
            _ => unreachable!("a pipeline's sink takes whatever is written"),
        })
    }

    fn write_line(
        &self,
        game: &Game<'_>,
        origin: &Origin,
        filter: &Filter,
        out: &mut impl Write,
    ) -> Result<usize, ExportError> {
        let line = match game.main_line_or_diagram() {
            Ok(line) => line,
            Err(refusal) => {
                let line = game.fairy_line().unwrap_or_else(|| Err(refusal.clone()))?;
                super::fairy::write(self, game, origin.number_of(game), &line, out)
                    .ok_or(refusal)??;
                return Ok(line.warnings().len());
            }
        };
        match self {
            Self::Jsonl(kept_tags) => {
                write_json(game, origin.number_of(game), &line, kept_tags.as_deref(), out)
            }
            Self::Matches => {
                write_match(&filter.locate(game)?, origin.number_of(game), origin, out)
            }
            _ => self.write_moves(&line, out),
        }?;
        Ok(line.warnings().len())
    }

    /// Whether [`write_stored`](Self::write_stored) can write it.
    pub fn needs_only_moves(&self) -> bool {
        matches!(self, Self::Count | Self::Matches | Self::Uci | Self::Fen | Self::Epd)
    }

    /// Writes a game of a database, with no PGN in between.
    pub fn write_stored(
        &self,
        game: &StoredGame<'_>,
        origin: &Origin,
        filter: &Filter,
        out: &mut impl Write,
    ) -> Result<usize, Diagnostic> {
        let written = match self {
            Self::Count => Ok(()),
            Self::Matches => write_match(&filter.locate(game)?, game.number(), origin, out),
            _ => self.write_moves(&game.main_line_or_diagram()?, out),
        };
        written.expect("a pipeline's sink takes whatever is written");
        Ok(0)
    }

    fn write_moves(&self, line: &MainLine, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Uci => write_words(line.uci(), out).and_then(|()| out.write_all(b"\n")),
            Self::Fen | Self::Epd => self.write_positions(line, out),
            _ => Ok(()),
        }
    }

    fn write_positions(&self, line: &MainLine, out: &mut impl Write) -> io::Result<()> {
        let is_epd = matches!(self, Self::Epd);
        let mut write =
            |text: Fen| out.write_all(text.as_bytes()).and_then(|()| out.write_all(b"\n"));
        if let Some(diagram) = line.diagram() {
            return write(if is_epd { diagram.epd() } else { diagram.fen() });
        }
        let mut positions = line.steps().map(|(before, _)| before).chain([*line.end()]);
        positions.try_for_each(|it| write(if is_epd { it.setup().epd() } else { it.fen() }))
    }
}

fn write_verbatim(game: &Game<'_>, out: &mut impl Write) -> Result<usize, ExportError> {
    let warnings = game.check_main_line()?;
    if game.notices().iter().any(|it| it.severity() == Severity::Error) {
        // Only a game that is written anew can be salvaged.
        let mut text = Vec::new();
        Exporter::new().write_game(game, &mut text)?;
        out.write_all(&text)?;
    } else {
        out.write_all(&[game.bytes(), padding(game.bytes())].concat())?;
    }
    Ok(warnings)
}

fn write_match(found: &Match, game: u64, origin: &Origin, out: &mut impl Write) -> io::Result<()> {
    let place = json!({
        "game": game, "ply": found.ply(), "fen": found.fen(),
        "variation": found.is_in_variation(), "file": origin.name(),
    });
    out.write_all(format!("{place}\n").as_bytes())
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
    write_json_tags(game, number, kept_tags, out)?;
    out.write_all(br#"},"uci":""#)?;
    write_words(line.uci(), out)?;
    out.write_all(br#"","san":""#)?;
    write_words(line.steps().map(|(before, played)| before.san(played)), out)?;
    writeln!(out, r#"","fen":"{}","result":"{}"}}"#, line.last_fen(), game.result())
}

/// The start of a game's JSON, up to the end of its last tag.
pub(super) fn write_json_tags(
    game: &Game<'_>,
    number: u64,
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
    Ok(())
}
