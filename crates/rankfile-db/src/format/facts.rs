//! What the explorer and the filters ask of every game, in one number.

use rankfile::chess::Color;
use rankfile_pgn::{Date, GameResult, Record};

pub(crate) const RESULTS: [GameResult; 4] =
    [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unknown];
/// Stands for any rating that does not fit.
const HUGE_RATING: u32 = (1 << 14) - 1;

/// From the lowest bit: the result in 2, the ratings in 14 each, two flags, and the day, month and
/// year in 5, 4 and 14. What is unknown is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts(pub(crate) u64);

impl Facts {
    /// The game has comments, glyphs or variations.
    pub(crate) const HAS_NOTES: u64 = 1 << 30;
    /// It is not chess from the usual start.
    pub(crate) const HAS_OWN_START: u64 = 1 << 31;

    pub(crate) fn of(game: &impl Record) -> Self {
        let (result, date) = (game.result(), game.date());
        let result = RESULTS.iter().take_while(|&&other| other != result).count() as u64;
        let [white, black] =
            Color::ALL.map(|color| u64::from(game.elo(color).unwrap_or(0).min(HUGE_RATING)));
        let [month, day] = [date.month(), date.day()].map(|it| u64::from(it.unwrap_or(0)));
        let date = u64::from(date.year().unwrap_or(0)) << 9 | month << 5 | day;
        Self(result | white << 2 | black << 16 | date << 32)
    }

    /// The same without the flags, which only a stored game has.
    pub(crate) fn of_tags_alone(self) -> Self {
        Self(self.0 & !(Self::HAS_NOTES | Self::HAS_OWN_START))
    }

    #[inline]
    pub(crate) fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }

    /// The result's place in [`RESULTS`].
    #[inline]
    pub(crate) fn outcome(self) -> usize {
        self.0 as usize & 3
    }

    #[inline]
    pub(crate) fn result(self) -> GameResult {
        RESULTS[self.outcome()]
    }

    #[inline]
    fn stored_rating(self, player: Color) -> u32 {
        (self.0 >> (2 + 14 * player.index())) as u32 & HUGE_RATING
    }

    /// A rating that someone could have.
    #[inline]
    pub(crate) fn rating(self, player: Color) -> Option<u32> {
        Some(self.stored_rating(player)).filter(|rating| (1..HUGE_RATING).contains(rating))
    }

    #[inline]
    pub(crate) fn has_huge_rating(self, player: Color) -> bool {
        self.stored_rating(player) == HUGE_RATING
    }

    /// The sum of the ratings.
    #[inline]
    pub(crate) fn strength(self) -> u32 {
        Color::ALL.into_iter().filter_map(|player| self.rating(player)).sum()
    }

    /// A number that is higher for a later date.
    #[inline]
    pub(crate) fn recency(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub(crate) fn year(self) -> Option<u16> {
        Some((self.recency() >> 9) as u16).filter(|&year| year > 0)
    }

    pub(crate) fn date(self) -> Date {
        let date = self.recency();
        Date::from_parts((date >> 9) as u16, (date >> 5 & 15) as u8, (date & 31) as u8)
            .unwrap_or_default()
    }
}
