//! What the results of a match say about strength.

use std::f64::consts::{LN_10, SQRT_2};

/// What a pair of games can score.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Holds 95% of a normal distribution.
const DEVIATIONS: f64 = 1.959_963_984_540_054;
const NORMALIZED_SCALE: f64 = 800.0 / LN_10;

/// How many pairs of games, each from one opening, scored 0, ½, 1, 1½ and 2 points.
///
/// ```
/// let pairs = rankfile_engine::Pairs::new([34, 54, 63, 64, 75]);
/// assert_eq!(format!("{:.2} ± {:.2}", pairs.elo().unwrap(), pairs.error().unwrap()), "55.58 ± 27.65");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pairs(pub(super) [u64; 5]);

impl Pairs {
    /// From the five counts.
    pub fn new(counts: [u64; 5]) -> Self {
        Self(counts)
    }

    /// The five counts.
    pub fn counts(self) -> [u64; 5] {
        self.0
    }

    /// The difference in Elo, unless there is no pair or one side has won every game.
    pub fn elo(self) -> Option<f64> {
        finite(elo_of(self.moments().0))
    }

    /// Half the width of the 95% interval of [`elo`](Self::elo), unless it has no end.
    pub fn error(self) -> Option<f64> {
        let (mean, variance) = self.moments();
        let reach =
            DEVIATIONS * (variance / self.0.map(|count| count as f64).iter().sum::<f64>()).sqrt();
        finite((elo_of(mean + reach) - elo_of(mean - reach)) / 2.0)
    }

    /// The difference in normalised Elo, which does not depend on how often games are drawn.
    pub fn normalized_elo(self) -> Option<f64> {
        let (mean, variance) = self.moments();
        finite((mean - 0.5) / (2.0 * variance).sqrt() * NORMALIZED_SCALE)
    }

    fn moments(self) -> (f64, f64) {
        moments(&shares(self.0.map(|count| count as f64)))
    }
}

fn finite(number: f64) -> Option<f64> {
    // Adding 0 turns -0 into 0.
    number.is_finite().then_some(number + 0.0)
}

fn elo_of(score: f64) -> f64 {
    -400.0 * (1.0 / score - 1.0).log10()
}

fn shares(counts: [f64; 5]) -> [f64; 5] {
    counts.map(|count| count / counts.iter().sum::<f64>())
}

fn average(shares: &[f64; 5], values: [f64; 5]) -> f64 {
    shares.iter().zip(values).map(|(share, value)| share * value).sum()
}

/// The mean and the variance of the score of a pair.
fn moments(shares: &[f64; 5]) -> (f64, f64) {
    let mean = average(shares, SCORES);
    (mean, average(shares, SCORES.map(|score| (score - mean).powi(2))))
}

/// The distribution that makes what was `seen` most likely, among those under which `values`
/// average 0. Lagrange's method leaves one multiplier to find, on a falling curve.
fn most_likely(seen: &[f64; 5], values: [f64; 5]) -> [f64; 5] {
    let tilted = |by: f64| std::array::from_fn(|bin| seen[bin] / (1.0 + by * values[bin]));
    let mut low = -1.0 / values.into_iter().fold(f64::MIN_POSITIVE, f64::max);
    let mut high = -1.0 / values.into_iter().fold(-f64::MIN_POSITIVE, f64::min);
    for _ in 0..100 {
        let middle = f64::midpoint(low, high);
        *(if average(&tilted(middle), values) > 0.0 { &mut low } else { &mut high }) = middle;
    }
    tilted(f64::midpoint(low, high))
}

/// Van den Bergh's generalised sequential probability ratio test, over [`Pairs`]. It decides
/// between two differences in Elo with as few games as it can, and errs 5% of the time each way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    bounds: [f64; 2],
    is_normalized: bool,
}

impl Sprt {
    /// The log-likelihood ratio at which the test ends, either way: ln 19.
    pub const THRESHOLD: f64 = 2.944_438_979_166_440_3;

    /// A test of a difference of `lower` Elo against one of `upper`; or `None` unless they are
    /// in that order and within 1,000 of 0.
    pub fn logistic(lower: f64, upper: f64) -> Option<Self> {
        (-1000.0 <= lower && lower < upper && upper <= 1000.0)
            .then_some(Self { bounds: [lower, upper], is_normalized: false })
    }

    /// As [`logistic`](Self::logistic), in normalised Elo, within 100 of 0.
    pub fn normalized(lower: f64, upper: f64) -> Option<Self> {
        (-100.0 <= lower && lower < upper && upper <= 100.0)
            .then_some(Self { bounds: [lower, upper], is_normalized: true })
    }

    /// The log-likelihood ratio. It grows as the upper bound becomes the likelier.
    pub fn llr(&self, pairs: Pairs) -> f64 {
        if pairs == Pairs::default() {
            return 0.0;
        }
        let counts = pairs.0.map(|count| if count == 0 { 0.001 } else { count as f64 });
        let [lower, upper] = self.bounds.map(|elo| self.fit(&shares(counts), elo));
        average(&counts, std::array::from_fn(|bin| (upper[bin] / lower[bin]).ln()))
    }

    /// Whether the upper bound is accepted, once the test has decided.
    pub fn accepted(&self, pairs: Pairs) -> Option<bool> {
        let llr = self.llr(pairs);
        (llr.abs() >= Self::THRESHOLD).then_some(llr > 0.0)
    }

    fn fit(&self, seen: &[f64; 5], elo: f64) -> [f64; 5] {
        if !self.is_normalized {
            let expected = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return most_likely(seen, SCORES.map(|score| score - expected));
        }
        // The constraint is on the mean over the deviation. It is made linear around the last fit.
        let ratio = elo / NORMALIZED_SCALE * SQRT_2;
        (0..20).fold([0.2; 5], |fit, _| {
            let (mean, variance) = moments(&fit);
            let deviation =
                |score: f64| (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt());
            most_likely(seen, SCORES.map(|score| score - 0.5 - ratio * deviation(score)))
        })
    }
}
