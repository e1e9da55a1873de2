//! What tags say about a game, however they are spelled: dates, ratings and names.

pub(crate) mod date;
pub(crate) mod name;

use rankfile::chess::Color;

pub use self::date::Date;
use crate::Game;

impl Game<'_> {
    /// When the game was played: its `Date` tag, or its `UTCDate` if that tells more.
    ///
    /// Of a date that does not exist, or that could be read in two ways, as `03/04/1992`
    /// can, only the parts that are sure are kept.
    pub fn date(&self) -> Date {
        let read = |name| self.tag(name).map_or(Date::UNKNOWN, |text| Date::sure_parts(&text));
        match read("Date") {
            whole if whole.day().is_some() => whole,
            partial => Some(read("UTCDate")).filter(|utc| utc.refines(partial)).unwrap_or(partial),
        }
    }

    /// A player's rating: the `WhiteElo` or `BlackElo` tag. A rating of 0 is unknown, and the
    /// `?` after a provisional one is ignored.
    pub fn elo(&self, player: Color) -> Option<u32> {
        let tag = match player {
            Color::White => self.find_tag("WhiteElo"),
            Color::Black => self.find_tag("BlackElo"),
        };
        let text = tag?.value();
        let text = text.trim();
        text.strip_suffix('?').unwrap_or(text).parse().ok().filter(|&rating| rating > 0)
    }
}
