//! Saved games: PGN where it can hold the game, and otherwise a few lines of our own.

use std::io::{Read, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use rankfile::any::{AnyGame, GameError, GameName, SavedGame};
use rankfile::chess::variant::Variant;
use rankfile::game::{Player, Verdict};
use rankfile_pgn::{FairyRecord, GameResult, Reader, Tree};

use crate::input::lines::Lines;
use crate::input::{Input, definitions};
use crate::output::{Outputs, report};

pub struct Saved {
    pub game: AnyGame,
    /// The result that the players came to: by resigning, or by agreeing on or claiming a draw.
    pub settled: Option<Verdict>,
    /// The day that it began, or the tags of the PGN game that it goes on from.
    pub tags: Vec<(String, String)>,
}

/// The game with these tags, if PGN can hold it.
fn to_pgn(game: &AnyGame, tags: &[(&str, &str)]) -> Option<String> {
    if let Some(history) = game.fairy_history() {
        let mut record = FairyRecord::new(history);
        tags.iter().for_each(|(name, value)| record.set_tag(name, value));
        return Some(record.to_string());
    }
    let mut tree = Tree::from_history(&game.chess_history()?);
    let is_chess960 = game.is_chess960() && game.name().variant() == Some(Variant::Chess);
    for (name, value) in tags.iter().copied().chain(is_chess960.then_some(("Variant", "Chess960")))
    {
        tree.set_tag(name, value).ok()?;
    }
    Some(tree.to_string())
}

impl Saved {
    pub fn new(game: AnyGame) -> Self {
        let today = chrono::Local::now().format("%Y.%m.%d").to_string();
        Self { game, settled: None, tags: vec![("Date".into(), today)] }
    }

    /// `players` are the names of the first and of the second.
    pub fn write(&self, path: &Path, players: [&str; 2]) -> Result<()> {
        let result = self.settled.map(|verdict| match verdict {
            Verdict::Win(Player::First) => GameResult::WhiteWins,
            Verdict::Win(Player::Second) => GameResult::BlackWins,
            Verdict::Draw => GameResult::Draw,
        });
        let earlier = self
            .tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .filter(|&(name, _)| name != "Result");
        let tags = [("Event", "Casual game"), ("White", players[0]), ("Black", players[1])]
            .into_iter()
            .chain(earlier);
        let tags: Vec<_> = tags.chain(result.map(|result| ("Result", result.as_str()))).collect();
        let text = to_pgn(&self.game, &tags)
            .unwrap_or_else(|| SavedGame::new(self.game.clone(), self.settled).to_string());
        let mut outputs = Outputs::new(None::<&Path>);
        let mut out = outputs.open(Some(path))?;
        out.write_all(text.as_bytes())?;
        out.finish()?;
        outputs.commit()
    }

    /// The game in a file, or `None` if that has a fault, which has been reported.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let mut start = Vec::new();
        Input::open(path)?.take(128).read_to_end(&mut start)?;
        // Without its zeros, the signature is found in UTF-16 too.
        start.retain(|&byte| byte != 0);
        if String::from_utf8_lossy(&start).contains(SavedGame::SIGNATURE) {
            Self::read_own(Lines::open(path)?)
        } else {
            Self::read_pgn(path)
        }
    }

    fn read_own(mut lines: Lines<'_>) -> Result<Option<Self>> {
        let (mut text, mut starts) = (String::new(), Vec::new());
        while let Some(line) = lines.next()? {
            let start = text.len();
            text.extend([&line.text, "\n"]);
            starts.push((start, line));
        }
        let saved = text.parse().map_err(|error: GameError| {
            let Range { start, end } = error.span();
            if let Some((offset, line)) = starts.iter().rfind(|(offset, _)| *offset <= start) {
                lines.fault(line, start - offset..end - offset, &error.to_string());
            }
        });
        let saved = saved.ok().filter(|_| lines.finish() == 0);
        Ok(saved.map(|SavedGame { game, settled, .. }| Self { settled, ..Self::new(game) }))
    }

    /// The main line of the first game.
    fn read_pgn(path: &Path) -> Result<Option<Self>> {
        let options = definitions::read_options(GameName::Chess(Variant::Chess));
        let (file, mut reader) =
            (path.display().to_string(), Reader::with_options(Input::open(path)?, options));
        let Some(pgn) = reader.next_game().with_context(|| format!("cannot read {file}"))? else {
            report::error(format_args!("{file} holds no game"));
            return Ok(None);
        };
        let report_fault = |fault| report::note(report::one_line(&file, &pgn, &fault));
        let game = if let Some(line) = pgn.fairy_line() {
            let Ok(line) = line.map_err(report_fault) else { return Ok(None) };
            line.game(line.moves().len())
        } else {
            let Ok(line) = pgn.main_line().map_err(report_fault) else { return Ok(None) };
            let mut game = AnyGame::from_chess(*line.start(), line.is_chess960());
            if let Err(error) = line.uci().try_for_each(|uci| game.play(&uci)) {
                report::error(format_args!("{file}: {error}"));
                return Ok(None);
            }
            game
        };
        let settled = match pgn.result() {
            GameResult::WhiteWins => Some(Verdict::Win(Player::First)),
            GameResult::BlackWins => Some(Verdict::Win(Player::Second)),
            GameResult::Draw => Some(Verdict::Draw),
            GameResult::Unknown => None,
        };
        let tags = pgn.tags().map(|tag| (tag.name().into(), tag.value().into())).collect();
        Ok(Some(Self { settled: settled.filter(|_| game.status().ending.is_none()), game, tags }))
    }
}
