//! Sums over games, which add up across segments and machines.

use rankfile::chess::Color;
use rankfile_pgn::GameResult;

use crate::format::facts::{Facts, RESULTS};
use crate::format::numbers::{put, take};

/// The results and ratings of some games, each seen from one of its players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// In the order of [`RESULTS`].
    results: [u64; 4],
    rated: u64,
    ratings: u64,
    /// Of the finished games against rated opponents: their count, those ratings, and the score.
    measured: u64,
    opponents: u64,
    half_points: u64,
    last_year: u64,
}

/// What each result gives White and Black, in the order of [`RESULTS`].
const HALF_POINTS: [[u64; 4]; 2] = [[2, 1, 0, 0], [0, 1, 2, 0]];

/// What a result gives a player, in half points.
pub(crate) fn half_points(result: GameResult, player: Color) -> Option<u64> {
    let outcome = RESULTS[..3].iter().position(|&it| it == result)?;
    Some(HALF_POINTS[player.index()][outcome])
}

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, game: Facts, player: Color) {
        // Results and missing ratings follow no pattern, so nothing branches on them.
        let [own, opponent] = [player, !player].map(|it| u64::from(game.rating(it).unwrap_or(0)));
        let (outcome, is_finished) = (game.outcome(), game.result() != GameResult::Unknown);
        let measured = u64::from(is_finished & (opponent > 0));
        self.results[outcome] += 1;
        self.rated += u64::from(own > 0);
        self.ratings += own;
        self.measured += measured;
        self.opponents += measured * opponent;
        self.half_points += measured * HALF_POINTS[player.index()][outcome];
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
