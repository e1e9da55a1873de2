//! The text formats, for games by a definition.

use std::io::{self, Write};

use rankfile::fairy::FairyPosition;
use rankfile_pgn::{FairyLine, Game};

use super::text::{TextFormat, write_json_tags};

/// Writes a game, or returns `None` if the format has no place for such a one.
pub fn write(
    format: &TextFormat,
    game: &Game<'_>,
    number: u64,
    line: &FairyLine,
    out: &mut impl Write,
) -> Option<io::Result<()>> {
    let uci = || line.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let mut positions = line.steps().map(|(before, _)| before).chain([line.end().clone()]);
    Some(match format {
        TextFormat::Uci => writeln!(out, "{}", uci()),
        TextFormat::Fen => positions.try_for_each(|position| writeln!(out, "{position}")),
        TextFormat::Epd => positions.try_for_each(|position| writeln!(out, "{}", epd(&position))),
        TextFormat::Jsonl(kept_tags) => write_json_tags(game, number, kept_tags.as_deref(), out)
            .and_then(|()| {
                let san: Vec<_> = line.steps().map(|(before, played)| before.san(played)).collect();
                let (uci, san, fen, result) = (uci(), san.join(" "), line.end(), game.result());
                writeln!(
                    out,
                    r#"}},"uci":"{uci}","san":"{san}","fen":"{fen}","result":"{result}"}}"#
                )
            }),
        _ => return None,
    })
}

/// The FEN without its two clocks.
fn epd(position: &FairyPosition) -> String {
    position.to_string().rsplitn(3, ' ').last().unwrap_or_default().into()
}
