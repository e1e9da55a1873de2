//! Sums over games, which add up across segments and machines.

use rankfile::chess::Color;
use rankfile_pgn::GameResult;

use crate::format::facts::Facts;
use crate::format::numbers::{put, take};

/// The results and ratings of some games, each seen from one of its players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// In the order of [`RESULTS`](crate::format::facts::RESULTS).
    results: [u64; 4],
    rated: u64,
    ratings: u64,
    /// Of the finished games against rated opponents: their count, those ratings, and the score.
    measured: u64,
    opponents: u64,
    half_points: u64,
    last_year: u64,
}

/// What a result gives a player, in half points.
pub(crate) fn half_points(result: GameResult, player: Color) -> Option<u64> {
    match (result, player) {
        (GameResult::Unknown, _) => None,
        (GameResult::Draw, _) => Some(1),
        (GameResult::WhiteWins, Color::White) | (GameResult::BlackWins, Color::Black) => Some(2),
        _ => Some(0),
    }
}

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, game: Facts, player: Color) {
        self.results[game.outcome()] += 1;
        if let Some(rating) = game.rating(player) {
            self.rated += 1;
            self.ratings += u64::from(rating);
        }
        if let (Some(rating), Some(score)) =
            (game.rating(!player), half_points(game.result(), player))
        {
            self.measured += 1;
            self.opponents += u64::from(rating);
            self.half_points += score;
        }
        self.last_year = self.last_year.max(game.year().unwrap_or(0).into());
    }

    fn sums(&mut self) -> impl Iterator<Item = &mut u64> {
        let Self { results, rated, ratings, measured, opponents, half_points, .. } = self;
        results.iter_mut().chain([rated, ratings, measured, opponents, half_points])
    }

    pub(crate) fn merge(&mut self, mut other: Self) {
        self.last_year = self.last_year.max(other.last_year);
        self.sums().zip(other.sums()).for_each(|(own, other)| *own += *other);
    }

    pub(crate) fn encode(mut self, out: &mut Vec<u8>) {
        put(out, self.last_year);
        self.sums().for_each(|sum| put(out, *sum));
    }

    pub(crate) fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let mut tally = Self { last_year: take(bytes)?, ..Self::default() };
        for sum in tally.sums() {
            *sum = take(bytes).filter(|&sum| sum < 1 << 36)?;
        }
        Some(tally)
    }

    /// All games, the unfinished ones too.
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// The games that White won.
    pub fn white(&self) -> u64 {
        self.results[0]
    }

    /// The draws.
    pub fn draws(&self) -> u64 {
        self.results[1]
    }

    /// The games that Black won.
    pub fn black(&self) -> u64 {
        self.results[2]
    }

    /// The games with no result.
    pub fn unfinished(&self) -> u64 {
        self.results[3]
    }

    /// The mean rating of the players, of those that have one.
    pub fn average_rating(&self) -> Option<u32> {
        (self.ratings + self.rated / 2).checked_div(self.rated).map(|mean| mean as u32)
    }

    /// The rating at which Elo's curve expects their score against their rated opponents. It is
    /// at most 800 from the mean of those.
    pub fn performance(&self) -> Option<i32> {
        let games = Some(self.measured as f64).filter(|&games| games > 0.0)?;
        let share = self.half_points as f64 / (2.0 * games);
        let lead = (400.0 * (share / (1.0 - share)).log10()).clamp(-800.0, 800.0);
        Some((self.opponents as f64 / games + lead).round() as i32)
    }

    /// The year of the latest game that has one.
    pub fn last_year(&self) -> Option<u16> {
        Some(self.last_year as u16).filter(|&year| year > 0)
    }
}
