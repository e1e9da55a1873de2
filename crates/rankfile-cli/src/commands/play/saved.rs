//! Saved games: PGN where it can hold the game, and otherwise a few lines of our own.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rankfile::game::{Player, Verdict};
use rankfile_pgn::{GameResult, Reader};

use crate::games::{GameName, Match, Subject};
use crate::input::Input;
use crate::input::lines::{Line, Lines};
use crate::output::{Outputs, report};

/// The first line of our own format, before its version.
const SIGNATURE: &str = "rankfile saved game, version ";
const VERSION: &str = "1";

pub struct Saved {
    pub name: GameName,
    pub game: Box<dyn Match>,
    /// The result that the players came to: by resigning, or by agreeing on or claiming a draw.
    pub settled: Option<Verdict>,
    /// The tags of the PGN game that this one goes on from.
    pub tags: Vec<(String, String)>,
}

impl Saved {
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
        let text = self.game.to_pgn(&tags).unwrap_or_else(|| {
            let moves: Vec<_> = self.game.past().into_iter().map(|played| played.code).collect();
            let resigned = match self.settled {
                Some(Verdict::Win(winner)) => {
                    format!("resigned: {}\n", self.game.status().side(!winner))
                }
                Some(Verdict::Draw) => "drawn: yes\n".into(),
                None => String::new(),
            };
            format!(
                "{SIGNATURE}{VERSION}\ngame: {}\nstart: {}\nmoves: {}\n{resigned}",
                self.name,
                self.game.start_text(),
                moves.join(" ")
            )
        });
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
        if String::from_utf8_lossy(&start).contains(SIGNATURE) {
            Self::read_own(Lines::open(path)?)
        } else {
            Self::read_pgn(path)
        }
    }

    fn read_own(mut lines: Lines<'_>) -> Result<Option<Self>> {
        let (mut saved, mut has_moves) = (None, false);
        while let Some(line) = lines.next()? {
            has_moves |= line.text.contains("moves:");
            if let Err((span, message)) = Self::take_line(&mut saved, &line) {
                lines.fault(&line, span, &message);
                return Ok(None);
            }
        }
        if !has_moves {
            report::error(format_args!("{} ends before its moves", lines.name()));
        }
        Ok(saved.filter(|_| has_moves && lines.finish() == 0))
    }

    fn take_line(
        saved: &mut Option<Self>,
        line: &Line,
    ) -> Result<(), (std::ops::Range<usize>, String)> {
        let content = line.content();
        let text = &line.text[content.clone()];
        let (key, value) =
            text.split_once(':').map_or((text, ""), |(key, value)| (key, value.trim_start()));
        let value_start = content.end - value.len();
        let whole = |message: &str| (content.clone(), message.to_owned());
        match (key, saved.take()) {
            ("", same) => *saved = same,
            _ if key.strip_prefix(SIGNATURE) == Some(VERSION) => {}
            _ if key.starts_with(SIGNATURE) => {
                return Err(whole("this game was saved by a later version of rankfile"));
            }
            ("game", None) => {
                let name: GameName = value.parse().map_err(|message: String| whole(&message))?;
                *saved = Some(Self { name, game: name.start(), settled: None, tags: Vec::new() });
            }
            ("start", Some(earlier)) => {
                let game = earlier
                    .name
                    .read_line(value, None)
                    .map_err(|fault| (fault.span_from(value_start), fault.message))?;
                *saved = Some(Self { game, ..earlier });
            }
            ("moves", Some(earlier)) => {
                let mut subject = Subject::Game(earlier.game);
                subject
                    .play_all(value)
                    .map_err(|fault| (fault.span_from(value_start), fault.message))?;
                *saved = subject.into_game().ok().map(|game| Self { game, ..earlier });
            }
            ("drawn", Some(earlier)) if value == "yes" => {
                *saved = Some(Self { settled: Some(Verdict::Draw), ..earlier })
            }
            ("resigned", Some(earlier)) => {
                let loser = [Player::First, Player::Second]
                    .into_iter()
                    .find(|&side| earlier.game.status().side(side) == value);
                *saved = Some(Self {
                    settled: Some(Verdict::Win(
                        !loser.ok_or_else(|| whole("the game has no such side"))?,
                    )),
                    ..earlier
                });
            }
            _ => return Err(whole("expected the lines game:, start: and moves:, in that order")),
        }
        Ok(())
    }

    /// The main line of the first game.
    fn read_pgn(path: &Path) -> Result<Option<Self>> {
        let (file, mut reader) = (path.display().to_string(), Reader::new(Input::open(path)?));
        let Some(pgn) = reader.next_game().with_context(|| format!("cannot read {file}"))? else {
            report::error(format_args!("{file} holds no game"));
            return Ok(None);
        };
        let Ok(line) =
            pgn.main_line().map_err(|fault| report::note(report::one_line(&file, &pgn, &fault)))
        else {
            return Ok(None);
        };
        let is_chess960 = line.is_chess960() && line.start().variant() == Default::default();
        let name =
            if is_chess960 { GameName::Chess960 } else { GameName::Chess(line.start().variant()) };
        let replayed = name
            .read_line(&line.start().fen(), None)
            .map_err(|fault| fault.message)
            .and_then(|mut game| line.uci().try_for_each(|uci| game.play(&uci)).map(|()| game));
        let Ok(game) = replayed.map_err(|message| report::error(format_args!("{file}: {message}")))
        else {
            return Ok(None);
        };
        let settled = match pgn.result() {
            GameResult::WhiteWins => Some(Verdict::Win(Player::First)),
            GameResult::BlackWins => Some(Verdict::Win(Player::Second)),
            GameResult::Draw => Some(Verdict::Draw),
            GameResult::Unknown => None,
        };
        let tags = pgn.tags().map(|tag| (tag.name().into(), tag.value().into())).collect();
        Ok(Some(Self {
            name,
            settled: settled.filter(|_| game.status().ending.is_none()),
            game,
            tags,
        }))
    }
}
