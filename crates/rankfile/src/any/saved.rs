//! The text that a game is saved as where PGN cannot hold it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{AnyGame, GameError, GameErrorKind, GameName, PositionList};
use crate::game::{Player, Verdict};

const VERSION: &str = "1";

/// A game of any kind as a few lines of text: its rules, its start and its moves.
///
/// ```
/// use rankfile::any::{GameName, SavedGame};
///
/// let mut game = "reversi".parse::<GameName>()?.start();
/// game.play_all("f5 d6")?;
/// let text = SavedGame::new(game, None).to_string();
/// assert!(text.starts_with(SavedGame::SIGNATURE));
/// assert_eq!(text.parse::<SavedGame>()?.game.played_moves().len(), 2);
/// # Ok::<(), rankfile::any::GameError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedGame {
    /// The game.
    pub game: AnyGame,
    /// The result that the players came to: by resigning, or by agreeing on or claiming a draw.
    pub settled: Option<Verdict>,
}

impl SavedGame {
    /// The first line, before the version.
    pub const SIGNATURE: &str = "rankfile saved game, version ";

    /// A game to be saved.
    pub fn new(game: AnyGame, settled: Option<Verdict>) -> Self {
        Self { game, settled }
    }

    /// What is read so far, after one more line. An error's place is in `line`.
    fn with_line(saved: Option<Self>, line: &str) -> Result<Option<Self>, GameError> {
        let content = PositionList::content(line);
        let text = &line[content.clone()];
        let (key, value) =
            text.split_once(':').map_or((text, ""), |(key, value)| (key, value.trim_start()));
        let whole = |cause| GameError::new(GameErrorKind::SavedGame(cause), content.clone());
        let in_value = |error: GameError| error.shifted(content.end - value.len());
        Ok(Some(match (key, saved) {
            (_, same) if key.is_empty() || key.strip_prefix(Self::SIGNATURE) == Some(VERSION) => {
                return Ok(same);
            }
            _ if key.starts_with(Self::SIGNATURE) => {
                return Err(whole("this game was saved by a later version of rankfile"));
            }
            ("game", None) => Self::new(value.parse::<GameName>().map_err(in_value)?.start(), None),
            ("start", Some(earlier)) => {
                Self { game: earlier.game.name().read_line(value).map_err(in_value)?, ..earlier }
            }
            ("moves", Some(mut earlier)) => {
                earlier.game.play_all(value).map_err(in_value)?;
                earlier
            }
            ("drawn", Some(earlier)) if value == "yes" => {
                Self { settled: Some(Verdict::Draw), ..earlier }
            }
            ("resigned", Some(earlier)) => {
                let mut sides = [Player::First, Player::Second].into_iter();
                let loser = sides.find(|&side| earlier.game.side(side) == value);
                let loser = loser.ok_or_else(|| whole("the game has no such side"))?;
                Self { settled: Some(Verdict::Win(!loser)), ..earlier }
            }
            _ => return Err(whole("expected the lines game:, start: and moves:, in that order")),
        }))
    }
}

impl FromStr for SavedGame {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let (mut saved, mut offset) = (None, 0);
        for line in text.split('\n') {
            saved = Self::with_line(saved, line).map_err(|error| error.shifted(offset))?;
            offset += line.len() + 1;
        }
        saved.filter(|_| text.contains("moves:")).ok_or_else(|| {
            let end = text.trim_end().len();
            GameError::new(GameErrorKind::SavedGame("the game ends before its moves"), end..end)
        })
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = &self.game;
        let moves: Vec<String> = game.played_moves().into_iter().map(|it| it.uci).collect();
        writeln!(f, "{}{VERSION}\ngame: {}", Self::SIGNATURE, game.name())?;
        writeln!(f, "start: {}\nmoves: {}", game.start_text(), moves.join(" "))?;
        match self.settled {
            Some(Verdict::Win(winner)) => writeln!(f, "resigned: {}", game.side(!winner)),
            Some(Verdict::Draw) => writeln!(f, "drawn: yes"),
            None => Ok(()),
        }
    }
}
