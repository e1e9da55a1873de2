//! Lichess's formulas. Scores are for the side that moves.

use std::fmt;

use rankfile_pgn::Glyph;

use crate::outlook::Outlook;

/// Accuracy and loss take any greater lead, and a mate, as this.
const CEILING: i32 = 1000;

/// How bad a move is. It prints as `inaccuracy`, `mistake` or `blunder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Judgement {
    /// The judgements, from the mildest.
    pub const ALL: &[Self] = &[Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The glyph that marks such a move.
    pub fn glyph(self) -> Glyph {
        match self {
            Self::Inaccuracy => Glyph::DUBIOUS_MOVE,
            Self::Mistake => Glyph::MISTAKE,
            Self::Blunder => Glyph::BLUNDER,
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
        }
    }

    pub(super) fn of(before: Outlook, after: Outlook) -> Option<Self> {
        // A mate matters less in a game that is decided anyway.
        let by_lead = |lead: i32| match lead {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (before, after) {
            (Outlook::Centipawns(_), Outlook::Centipawns(_)) => {
                let drop = chances(before) - chances(after);
                let steps = [(0.3, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];
                steps.into_iter().find(|&(least, _)| drop >= least).map(|(_, judgement)| judgement)
            }
            (Outlook::Centipawns(lead), Outlook::Loses(_)) => Some(by_lead(lead.saturating_neg())),
            (Outlook::Wins(_), Outlook::Centipawns(lead)) => Some(by_lead(lead)),
            (Outlook::Wins(_), Outlook::Loses(_)) => Some(Self::Blunder),
            _ => None,
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_ascii_lowercase())
    }
}

/// Winning chances, from -1 to 1.
pub(crate) fn chances(outlook: Outlook) -> f64 {
    match outlook {
        Outlook::Centipawns(lead) => 2.0 / (1.0 + (-0.003_682_08 * f64::from(lead)).exp()) - 1.0,
        Outlook::Wins(_) => 1.0,
        Outlook::Loses(_) => -1.0,
    }
}

fn held(outlook: Outlook) -> i32 {
    match outlook {
        Outlook::Centipawns(lead) => lead.clamp(-CEILING, CEILING),
        Outlook::Wins(_) => CEILING,
        Outlook::Loses(_) => -CEILING,
    }
}

pub(super) fn win_percent(outlook: Outlook) -> f64 {
    50.0 + 50.0 * chances(Outlook::Centipawns(held(outlook)))
}

/// The centipawns that a move gives away.
pub(super) fn loss(before: Outlook, after: Outlook) -> u32 {
    (held(before) - held(after)).max(0).unsigned_abs()
}

pub(super) fn move_accuracy(before: Outlook, after: Outlook) -> f64 {
    let drop = win_percent(before) - win_percent(after);
    if drop <= 0.0 {
        return 100.0;
    }
    (103.166_81 * (-0.043_544_15 * drop).exp() - 3.166_925 + 1.0).clamp(0.0, 100.0)
}

/// How much each move counts, from the win percent of each position: more where the game swings.
pub(super) fn weights(percents: &[f64]) -> Vec<f64> {
    let plies = percents.len().saturating_sub(1);
    let width = (plies / 10).clamp(2, 8);
    let weight = |ply: usize| {
        let window = &percents[(ply + 2).saturating_sub(width)..][..width];
        let mean = window.iter().sum::<f64>() / width as f64;
        let variance = window.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / width as f64;
        variance.sqrt().clamp(0.5, 12.0)
    };
    (0..plies).map(weight).collect()
}

/// A player's accuracy, from the accuracy and the weight of each of their moves.
pub(super) fn player_accuracy(moves: &[(f64, f64)]) -> Option<f64> {
    let sum =
        |term: fn(f64, f64) -> f64| moves.iter().map(|&(it, weight)| term(it, weight)).sum::<f64>();
    let weighted = sum(|accuracy, weight| accuracy * weight) / sum(|_, weight| weight);
    // One move of 0 would make the harmonic mean 0.
    let harmonic = moves.len() as f64 / sum(|accuracy, _| 1.0 / accuracy.max(1.0));
    (!moves.is_empty()).then(|| f64::midpoint(weighted, harmonic))
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Blunder, Inaccuracy, Mistake};
    use super::Outlook::{Centipawns as Cp, Loses, Wins};
    use super::*;

    #[test]
    fn judgements_change_at_their_thresholds() {
        // Chances of 0.1, 0.2 and 0.3 are 54.5, 110.1 and 168.1 centipawns.
        for (before, after, expected) in [
            (Cp(0), Cp(-54), None),
            (Cp(0), Cp(-55), Some(Inaccuracy)),
            (Cp(0), Cp(-110), Some(Inaccuracy)),
            (Cp(0), Cp(-111), Some(Mistake)),
            (Cp(0), Cp(-168), Some(Mistake)),
            (Cp(0), Cp(-169), Some(Blunder)),
            (Cp(2000), Cp(900), None),
            (Cp(-700), Loses(3), Some(Blunder)),
            (Cp(-701), Loses(3), Some(Mistake)),
            (Cp(-999), Loses(3), Some(Mistake)),
            (Cp(-1000), Loses(3), Some(Inaccuracy)),
            (Wins(2), Cp(700), Some(Blunder)),
            (Wins(2), Cp(701), Some(Mistake)),
            (Wins(2), Cp(1000), Some(Inaccuracy)),
            (Wins(2), Loses(2), Some(Blunder)),
            (Wins(1), Wins(9), None),
            (Loses(9), Loses(1), None),
            (Cp(0), Wins(0), None),
        ] {
            assert_eq!(Judgement::of(before, after), expected, "{before:?} {after:?}");
        }
    }

    #[test]
    fn the_first_window_serves_for_the_first_moves() {
        let mut percents = [50.0; 41];
        (percents[3], percents[40]) = (58.0, 100.0);
        let (weights, spread) = (weights(&percents), 12_f64.sqrt());
        assert_eq!(weights[..7], [spread, spread, spread, spread, spread, spread, 0.5]);
        assert_eq!(weights[38..], [0.5, 12.0]);
    }
}
