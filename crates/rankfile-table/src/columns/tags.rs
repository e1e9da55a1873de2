//! Tags as values of real types, and the tags that no column holds.

use std::borrow::Cow;
use std::cell::OnceCell;

use arrow_array::types::Date32Type;
use chrono::{NaiveDate, NaiveTime};
use rankfile::chess::Color;
use rankfile_pgn::{Date, Game, GameResult, Tag};

use super::time_control::TimeControl;
use crate::cells::TextMap;

macro_rules! known_tags {
    ($($variant:ident = $name:literal),*) => {
        /// A tag that has a column.
        #[derive(Clone, Copy)]
        pub(super) enum Known {
            $($variant),*
        }

        impl Known {
            const COUNT: usize = [$($name),*].len();

            fn named(name: &[u8]) -> Option<Self> {
                match name {
                    // The exact spelling is compared a word at a time, and is nearly always it.
                    $(_ if name == $name.as_bytes() => Some(Self::$variant),)*
                    $(_ if name.eq_ignore_ascii_case($name.as_bytes()) => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

known_tags! {
    Event = "Event", Site = "Site", Date = "Date", Round = "Round", White = "White",
    Black = "Black", Result = "Result", UtcDate = "UTCDate", UtcTime = "UTCTime",
    WhiteElo = "WhiteElo", BlackElo = "BlackElo", WhiteRatingDiff = "WhiteRatingDiff",
    BlackRatingDiff = "BlackRatingDiff", Eco = "ECO", Opening = "Opening",
    TimeControl = "TimeControl", Termination = "Termination", Variant = "Variant", Fen = "FEN",
    SetUp = "SetUp"
}

/// The tags of one game. What several columns need is worked out once, for the first of them.
pub(crate) struct Tags<'a> {
    game: &'a Game<'a>,
    /// The first tag of each known name.
    known: OnceCell<[Option<Tag<'a, 'a>>; Known::COUNT]>,
    date: OnceCell<Date>,
    utc_time: OnceCell<Option<i64>>,
    time_control: OnceCell<Option<TimeControl>>,
    ratings: OnceCell<[Option<i32>; 2]>,
}

impl<'a> Tags<'a> {
    pub(crate) fn new(game: &'a Game<'a>) -> Self {
        let (known, date, utc_time, time_control, ratings) = Default::default();
        Self { game, known, date, utc_time, time_control, ratings }
    }

    /// A tag's value, unless it only says that nothing is known.
    pub(super) fn text(&self, wanted: Known) -> Option<Cow<'a, str>> {
        let known = self.known.get_or_init(|| {
            let mut known = [None; Known::COUNT];
            for tag in self.game.tags() {
                if let Some(name) = Known::named(tag.raw_name()) {
                    known[name as usize].get_or_insert(tag);
                }
            }
            known
        });
        known[wanted as usize].filter(|tag| !is_placeholder(tag)).map(|tag| tag.value())
    }

    pub(super) fn date(&self) -> Date {
        *self.date.get_or_init(|| self.game.date())
    }

    pub(super) fn days(&self) -> Option<i32> {
        calendar_date(self.date()).map(Date32Type::from_naive_date)
    }

    pub(super) fn utc_time(&self) -> Option<i64> {
        *self.utc_time.get_or_init(|| {
            let time = self.text(Known::UtcTime)?;
            let mut parts = time.trim().split(':').map(|part| part.parse().ok());
            let time = NaiveTime::from_hms_opt(parts.next()??, parts.next()??, parts.next()??)?;
            let date = calendar_date(Date::parse(&self.text(Known::UtcDate)?)?)?;
            parts.next().is_none().then(|| date.and_time(time).and_utc().timestamp_millis())
        })
    }

    pub(super) fn time_control(&self) -> Option<&TimeControl> {
        self.time_control
            .get_or_init(|| TimeControl::parse(&self.text(Known::TimeControl)?))
            .as_ref()
    }

    pub(super) fn rating(&self, player: Color) -> Option<i32> {
        let read = |player| self.game.elo(player)?.try_into().ok();
        self.ratings.get_or_init(|| Color::ALL.map(read))[player.index()]
    }

    pub(super) fn integer(&self, wanted: Known) -> Option<i32> {
        self.text(wanted)?.trim().parse().ok()
    }

    /// Appends the tags that have no column, or a value that their column cannot hold.
    pub(super) fn append_others(&self, cells: &mut TextMap) {
        // A column takes the first tag of its name. A second in another case is one of the others.
        let mut is_taken = [false; Known::COUNT];
        for tag in self.game.tags().filter(|tag| !tag.is_repeat()) {
            let is_held = Known::named(tag.raw_name()).is_some_and(|name| {
                !std::mem::replace(&mut is_taken[name as usize], true)
                    && (self.is_held(name, &tag) || is_placeholder(&tag))
            });
            if !is_held {
                cells.keys().append_value(tag.name());
                cells.values().append_value(tag.value());
            }
        }
    }

    fn is_held(&self, name: Known, tag: &Tag<'_, '_>) -> bool {
        match name {
            Known::Date => Date::parse(&tag.value()).is_some_and(|date| date.day().is_some()),
            Known::Result => GameResult::parse(tag.raw_value()).is_some(),
            Known::UtcDate | Known::UtcTime => self.utc_time().is_some(),
            Known::WhiteElo => self.rating(Color::White).is_some() || tag.raw_value() == b"0",
            Known::BlackElo => self.rating(Color::Black).is_some() || tag.raw_value() == b"0",
            Known::WhiteRatingDiff | Known::BlackRatingDiff => self.integer(name).is_some(),
            _ => true,
        }
    }
}

fn is_placeholder(tag: &Tag<'_, '_>) -> bool {
    let value = tag.raw_value().trim_ascii();
    matches!(value, b"" | b"-" | b"?" | b"??" | b"???" | b"????.??.??" | b"??:??:??")
}

fn calendar_date(date: Date) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(date.year()?.into(), date.month()?.into(), date.day()?.into())
}
