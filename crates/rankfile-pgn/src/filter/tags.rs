//! The conditions that tags alone decide.

use std::ops::RangeInclusive;

use rankfile::chess::Color;

use super::FilterError;
use super::name::WantedName;
use crate::facts::date::Doubt;
use crate::facts::name::fold;
use crate::syntax::characters::is_dash;
use crate::syntax::tag_pair;
use crate::{Date, GameResult, Record};

/// A year, a month and a day.
type Day = [u16; 3];
/// A letter and two digits.
type Eco = [u8; 3];

#[derive(Clone, Debug)]
pub(super) enum TagTest {
    Player {
        side: Option<Color>,
        name: WantedName,
    },
    Ratings(RangeInclusive<u32>),
    Result(GameResult),
    Since(Day),
    Until(Day),
    Eco(Vec<RangeInclusive<Eco>>),
    /// These have the tag's name as it was given, and with the colours swapped.
    Equals {
        names: [String; 2],
        value: String,
    },
    Holds {
        names: [String; 2],
        folded: String,
    },
}

impl TagTest {
    pub(super) fn player(side: Option<Color>, name: &str) -> Result<Self, FilterError> {
        Ok(Self::Player { side, name: WantedName::new(name)? })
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
        let names = [name.trim().into(), for_other_side(name.trim())];
        Ok(if is_exact {
            Self::Equals { names, value: value.trim().into() }
        } else {
            Self::Holds { names, folded: fold(value) }
        })
    }

    /// With `is_swapped`, White is taken for Black and Black for White.
    pub(super) fn passes(
        &self,
        game: &impl Record,
        is_swapped: bool,
        has_exact_names: bool,
    ) -> bool {
        let value_of = |names: &[String; 2]| {
            let name = &names[usize::from(is_swapped)];
            let value = game.tag(name)?;
            let result = (is_swapped && name == "result").then(|| GameResult::parse(&*value));
            Some(result.flatten().map_or(value, |result| swapped(result).as_str().into()))
        };
        match self {
            Self::Player { side, name } => Color::ALL.into_iter().any(|color| {
                side.is_none_or(|side| (side == color) != is_swapped)
                    && (game.tag(["White", "Black"][color.index()]))
                        .is_some_and(|own| name.is_in(&own, has_exact_names))
            }),
            Self::Ratings(wanted) => Color::ALL
                .into_iter()
                .all(|color| game.elo(color).is_some_and(|rating| wanted.contains(&rating))),
            Self::Result(wanted) if is_swapped => swapped(*wanted) == game.result(),
            Self::Result(wanted) => *wanted == game.result(),
            Self::Since(day) => game.date().bounds().is_some_and(|[first, _]| first >= *day),
            Self::Until(day) => game.date().bounds().is_some_and(|[_, last]| last <= *day),
            Self::Eco(ranges) => (game.tag("ECO"))
                .and_then(|tag| eco_code(tag.as_bytes().trim_ascii().first_chunk()?))
                .is_some_and(|code| ranges.iter().any(|range| range.contains(&code))),
            Self::Equals { names, value } => value_of(names).is_some_and(|own| own.trim() == value),
            Self::Holds { names, folded } => {
                value_of(names).is_some_and(|own| fold(&own).contains(folded))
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

/// The name of the same tag for the other side: `BlackTeam` for `WhiteTeam`.
fn for_other_side(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    name.split("white").map(|part| part.replace("black", "white")).collect::<Vec<_>>().join("black")
}

fn swapped(result: GameResult) -> GameResult {
    match result {
        GameResult::WhiteWins => GameResult::BlackWins,
        GameResult::BlackWins => GameResult::WhiteWins,
        result => result,
    }
}

/// Why no game can pass all of these, if one range ends before it starts.
pub(super) fn contradiction(tests: &[TagTest]) -> Option<&'static str> {
    tests.iter().flat_map(|low| tests.iter().map(move |high| (low, high))).find_map(|pair| {
        match pair {
            (TagTest::Since(first), TagTest::Until(last)) if first > last => {
                Some("the date of since is after that of until")
            }
            (TagTest::Ratings(low), TagTest::Ratings(high)) if low.start() > high.end() => {
                Some("min-elo is above max-elo")
            }
            _ => None,
        }
    })
}
