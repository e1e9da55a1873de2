//! The conditions that tags alone decide.

use std::ops::RangeInclusive;

use rankfile::chess::Color;

use super::FilterError;
use crate::facts::date::Doubt;
use crate::facts::name::{fold, words};
use crate::syntax::characters::is_dash;
use crate::syntax::tag_pair;
use crate::{Date, Game, GameResult};

/// A year, a month and a day.
type Day = [u16; 3];
/// A letter and two digits.
type Eco = [u8; 3];

#[derive(Clone, Debug)]
pub(super) enum TagTest {
    Player { side: Option<Color>, spellings: Vec<String> },
    Ratings(RangeInclusive<u32>),
    Result(GameResult),
    Since(Day),
    Until(Day),
    Eco(Vec<RangeInclusive<Eco>>),
    Equals { name: String, value: String },
    Holds { name: String, folded: String },
}

impl TagTest {
    pub(super) fn player(side: Option<Color>, name: &str) -> Result<Self, FilterError> {
        // Files in plain ASCII often have Loewenthal for Löwenthal.
        let spelled_out =
            name.to_lowercase().replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
        let mut spellings = vec![fold(name), fold(&spelled_out)];
        spellings.dedup();
        if spellings[0].is_empty() {
            return Err(FilterError::new(name, "is no name", "Carlsen"));
        }
        Ok(Self::Player { side, spellings })
    }

    pub(super) fn result(text: &str) -> Result<Self, FilterError> {
        let result = match text.trim().to_ascii_lowercase().as_str() {
            "white" => Some(GameResult::WhiteWins),
            "black" => Some(GameResult::BlackWins),
            "draw" => Some(GameResult::Draw),
            _ => GameResult::parse(text),
        };
        let refusal = || FilterError::new(text, "is no result", "1-0, 0-1, 1/2-1/2 or *");
        result.map(Self::Result).ok_or_else(refusal)
    }

    pub(super) fn eco(text: &str) -> Result<Self, FilterError> {
        // A short code stands for all that start with it.
        let padded = |code: &str, digit: u8| match *code.trim().to_ascii_uppercase().as_bytes() {
            [letter] => eco_code(&[letter, digit, digit]),
            [letter, tens] => eco_code(&[letter, tens, digit]),
            [letter, tens, ones] => eco_code(&[letter, tens, ones]),
            _ => None,
        };
        let range = |item: &str| {
            let (first, last) = item.split_once(is_dash).unwrap_or((item, item));
            let refusal = |fault| FilterError::new(item, fault, "B90, B90-B99 or A00-A09,C");
            let first = padded(first, b'0');
            // `B90-99` leaves out the second letter.
            let same_letter = || padded(&format!("{}{}", char::from(first?[0]), last.trim()), b'9');
            let last = padded(last, b'9').or_else(|| same_letter().filter(|_| last.len() == 2));
            match first.zip(last) {
                None => Err(refusal("is no ECO code from A00 to E99, and no range of them")),
                Some((first, last)) if first > last => Err(refusal("runs backwards")),
                Some((first, last)) => Ok(first..=last),
            }
        };
        text.split(',').map(range).collect::<Result<_, _>>().map(Self::Eco)
    }

    pub(super) fn tag(text: &str) -> Result<Self, FilterError> {
        let parts = text.split_once(['=', '~']);
        let (name, value) = parts
            .filter(|(name, _)| tag_pair::is_name(name.trim().as_bytes()))
            .ok_or_else(|| {
                let fault = "is not NAME=VALUE or NAME~TEXT";
                FilterError::new(text, fault, "Termination=Normal or Event~blitz")
            })?;
        let is_exact = text[name.len()..].starts_with('=');
        let name = name.trim().into();
        Ok(if is_exact {
            Self::Equals { name, value: value.trim().into() }
        } else {
            Self::Holds { name, folded: fold(value) }
        })
    }

    /// With `is_swapped`, White is taken for Black and Black for White.
    pub(super) fn passes(&self, game: &Game<'_>, is_swapped: bool) -> bool {
        match self {
            Self::Player { side, spellings } => Color::ALL.into_iter().any(|color| {
                side.is_none_or(|side| (side == color) != is_swapped)
                    && (game.tag(["White", "Black"][color.index()]))
                        .map(|name| fold(&name))
                        .is_some_and(|name| {
                            spellings.iter().any(|wanted| is_in_name(wanted, &name))
                        })
            }),
            Self::Ratings(wanted) => Color::ALL
                .into_iter()
                .all(|color| game.elo(color).is_some_and(|rating| wanted.contains(&rating))),
            Self::Result(wanted) => {
                *wanted
                    == match game.result() {
                        GameResult::WhiteWins if is_swapped => GameResult::BlackWins,
                        GameResult::BlackWins if is_swapped => GameResult::WhiteWins,
                        result => result,
                    }
            }
            Self::Since(day) => game.date().bounds().is_some_and(|[first, _]| first >= *day),
            Self::Until(day) => game.date().bounds().is_some_and(|[_, last]| last <= *day),
            Self::Eco(ranges) => (game.find_tag("ECO"))
                .and_then(|tag| eco_code(tag.raw_value().trim_ascii().first_chunk()?))
                .is_some_and(|code| ranges.iter().any(|range| range.contains(&code))),
            Self::Equals { name, value } => game.tag(name).is_some_and(|own| own.trim() == value),
            Self::Holds { name, folded } => {
                game.tag(name).is_some_and(|own| fold(&own).contains(folded))
            }
        }
    }
}

/// The first and the last day of the date that a user has written.
pub(super) fn bounds(text: &str) -> Result<[Day; 2], FilterError> {
    let fault = match Date::read(text).map(Date::bounds) {
        Ok(Some(bounds)) => return Ok(bounds),
        Ok(None) => "has no year",
        Err(Doubt::Unreadable) => "is no date",
        Err(Doubt::DayOrMonthFirst(_)) => "could have the day or the month first",
        Err(Doubt::NotInCalendar(_)) => "is not in the calendar",
    };
    Err(FilterError::new(text, fault, "1992-11-04, 1992-11 or 1992"))
}

fn eco_code(&[letter, tens, ones]: &Eco) -> Option<Eco> {
    let code = [letter.to_ascii_uppercase(), tens, ones];
    matches!(code, [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']).then_some(code)
}

/// `magnus carlsen` is in `carlsen,magnus`, but `ivanov,a` is not in `ivanov,b`.
fn is_in_name(wanted: &str, name: &str) -> bool {
    name.contains(wanted)
        || (words(wanted).all(|word| words(name).any(|own| own == word))
            && words(wanted).nth(1).is_some())
}
