use std::fmt;

use rankfile::chess::{Color, Outcome};

use super::characters::{is_dash, skip, skip_one};

/// The result of a game as PGN records it. It prints as `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: unfinished, or not known.
    #[default]
    Unknown,
}

impl GameResult {
    /// The text that PGN has for it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }

    /// The result that a text names in any usual spelling, such as `1/2`, `½-½` or `1:0`. A
    /// forfeit such as `+/-` is a win. A score such as `1/2-0` is no result that PGN has.
    pub fn parse(text: impl AsRef<[u8]>) -> Option<Self> {
        let text = text.as_ref().trim_ascii();
        standard_at(text, 0)
            .or_else(|| at(text, 0).filter(|&(result, _)| result != Self::Unknown))
            .filter(|&(_, end)| end == text.len())
            .map(|(result, _)| result)
            .or_else(|| forfeit(text))
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        match outcome.winner() {
            Some(Color::White) => Self::WhiteWins,
            Some(Color::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The result that starts at `start` in its standard spelling, and its end.
#[inline]
pub(crate) fn standard_at(text: &[u8], start: usize) -> Option<(GameResult, usize)> {
    let result = match text.get(start..)? {
        [b'1', b'-', b'0', ..] => GameResult::WhiteWins,
        [b'0', b'-', b'1', ..] => GameResult::BlackWins,
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', ..] => GameResult::Draw,
        [b'*', ..] => GameResult::Unknown,
        _ => return None,
    };
    Some((result, start + result.as_str().len()))
}

/// The win that a text names, if it is a forfeit.
pub(crate) fn forfeit(text: &[u8]) -> Option<GameResult> {
    match text {
        [b'+', b'/' | b':', b'-'] | [b'+', b'-'] => Some(GameResult::WhiteWins),
        [b'-', b'/' | b':', b'+'] | [b'-', b'+'] => Some(GameResult::BlackWins),
        _ => None,
    }
}

/// The score that starts at `start` in any spelling, and its end.
pub(crate) fn at(text: &[u8], start: usize) -> Option<(GameResult, usize)> {
    let (white, after_white) = half_points(text, start)?;
    let spaces = |from| skip(text, from, |character| character == ' ');
    let black = skip_one(text, spaces(after_white), |sign| is_dash(sign) || sign == ':')
        .and_then(|after_dash| half_points(text, spaces(after_dash)));
    let (result, end) = match (white, black) {
        (2, Some((0, end))) => (GameResult::WhiteWins, end),
        (0, Some((2, end))) => (GameResult::BlackWins, end),
        (1, Some((1, end))) => (GameResult::Draw, end),
        (1, Some((0, end))) | (0, Some((1, end))) => (GameResult::Unknown, end),
        (1, None) => (GameResult::Draw, after_white),
        _ => return None,
    };
    // `1-0-0` is move 1 and castling, with a dash for the period.
    let goes_on = skip_one(text, end, |next| is_dash(next) || next == '/').is_some();
    (!goes_on).then_some((result, end))
}

fn half_points(text: &[u8], at: usize) -> Option<(u8, usize)> {
    match text.get(at..)? {
        [b'1', b'/', b'2', ..] | [b'0', b'.' | b',', b'5', ..] => Some((1, at + 3)),
        [b'1', ..] => Some((2, at + 1)),
        [b'0', ..] => Some((0, at + 1)),
        _ => Some((1, skip_one(text, at, |character| character == '½')?)),
    }
}
