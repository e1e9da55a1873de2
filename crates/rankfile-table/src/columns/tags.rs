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
            const COUNT: usize = [$(Self::$variant),*].len();

            #[inline]
            fn named(name: &[u8]) -> Option<Self> {
                match name {
                    // The exact spelling is found without a search, and is nearly always it.
                    $($name => Some(Self::$variant),)*
                    $(_ if name.eq_ignore_ascii_case($name) => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

known_tags! {
    Event = b"Event", Site = b"Site", Date = b"Date", Round = b"Round", White = b"White",
    Black = b"Black", Result = b"Result", UtcDate = b"UTCDate", UtcTime = b"UTCTime",
    WhiteElo = b"WhiteElo", BlackElo = b"BlackElo", WhiteRatingDiff = b"WhiteRatingDiff",
    BlackRatingDiff = b"BlackRatingDiff", Eco = b"ECO", Opening = b"Opening",
    TimeControl = b"TimeControl", Termination = b"Termination", Variant = b"Variant",
    Fen = b"FEN", SetUp = b"SetUp"
}

impl Known {
    /// Those whose columns are not text, and so cannot hold every value.
    const CONVERTED: [Self; 8] = [
        Self::Date,
        Self::Result,
        Self::UtcDate,
        Self::UtcTime,
        Self::WhiteElo,
        Self::BlackElo,
        Self::WhiteRatingDiff,
        Self::BlackRatingDiff,
    ];
}

/// The tags of one game. What several columns need is worked out once, for the first of them.
pub(crate) struct Tags<'a> {
    game: &'a Game<'a>,
    sorted: OnceCell<Sorted<'a>>,
    date: OnceCell<Date>,
    utc_time: OnceCell<Option<i64>>,
    time_control: OnceCell<Option<TimeControl>>,
    ratings: OnceCell<[Option<i32>; 2]>,
}

/// Each tag with its place among the game's.
struct Sorted<'a> {
    /// The first tag of each known name. A second in another case is one of the others.
    known: [Option<(usize, Tag<'a, 'a>)>; Known::COUNT],
    others: Vec<(usize, Tag<'a, 'a>)>,
}

impl<'a> Tags<'a> {
    pub(crate) fn new(game: &'a Game<'a>) -> Self {
        let (sorted, date, utc_time, time_control, ratings) = Default::default();
        Self { game, sorted, date, utc_time, time_control, ratings }
    }

    #[inline]
    fn sorted(&self) -> &Sorted<'a> {
        self.sorted.get_or_init(|| {
            let mut sorted = Sorted { known: [None; Known::COUNT], others: Vec::new() };
            for (place, tag) in self.game.tags().enumerate().filter(|(_, tag)| !tag.is_repeat()) {
                match Known::named(tag.raw_name()).map(|name| &mut sorted.known[name as usize]) {
                    Some(slot @ None) => *slot = Some((place, tag)),
                    _ => sorted.others.push((place, tag)),
                }
            }
            sorted
        })
    }

    /// A tag's value, unless it only says that nothing is known.
    #[inline]
    pub(super) fn text(&self, wanted: Known) -> Option<Cow<'a, str>> {
        let (_, tag) = self.sorted().known[wanted as usize]?;
        (!is_placeholder(&tag)).then(|| tag.value())
    }

    pub(crate) fn by_name(&self, name: &str) -> Option<Cow<'a, str>> {
        let tag = self.game.tags().find(|tag| tag.name().eq_ignore_ascii_case(name))?;
        (!is_placeholder(&tag)).then(|| tag.value())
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

    /// Appends a map of the tags that have no column, or a value that their column cannot hold.
    pub(super) fn append_others(&self, cells: &mut TextMap) {
        let Sorted { known, others } = self.sorted();
        let mut others = Cow::Borrowed(&others[..]);
        for name in Known::CONVERTED {
            if let Some((place, tag)) = known[name as usize]
                && !self.is_held(name, &tag)
                && !is_placeholder(&tag)
            {
                let at = others.partition_point(|&(other, _)| other < place);
                others.to_mut().insert(at, (place, tag));
            }
        }
        for (_, tag) in others.iter() {
            cells.keys().append_value(tag.name());
            cells.values().append_value(tag.value());
        }
        cells.append(true).expect("each key is appended with its value");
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

#[inline]
fn is_placeholder(tag: &Tag<'_, '_>) -> bool {
    let value = tag.raw_value().trim_ascii();
    matches!(value, b"" | b"-" | b"?" | b"??" | b"???" | b"????.??.??" | b"??:??:??")
}

fn calendar_date(date: Date) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(date.year()?.into(), date.month()?.into(), date.day()?.into())
}
