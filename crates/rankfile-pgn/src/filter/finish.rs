use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, DrawClaim, Ending};

use super::FilterError;
use crate::{GameResult, MainLine};

/// How the last position of a game may stand.
#[derive(Clone, Copy, Debug)]
pub(super) enum Finish {
    Ended(Ending),
    Claimable(DrawClaim),
    /// Neither side can mate.
    Dead,
    /// The winner cannot mate. That the game was lost on time is a test of its tags.
    UnfairTimeout,
}

impl Finish {
    pub(super) fn parse(text: &str) -> Result<Self, FilterError> {
        let endings = Ending::ALL.iter().map(|&rule| (rule.to_string(), Self::Ended(rule)));
        let claims = [DrawClaim::ThreefoldRepetition, DrawClaim::FiftyMoves];
        let all: Vec<_> = endings
            .chain(claims.map(|claim| (claim.to_string(), Self::Claimable(claim))))
            .chain([
                ("dead-position".into(), Self::Dead),
                ("unfair-timeout".into(), Self::UnfairTimeout),
            ])
            .collect();
        let name = match text.trim().to_ascii_lowercase().replace([' ', '_'], "-") {
            name if name == "mate" => Ending::Checkmate.to_string(),
            name => name,
        };
        let found = all.iter().find(|(known, _)| *known == name);
        found.map(|&(_, finish)| finish).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|(name, _)| name.as_str()).collect();
            FilterError::new(text, format_args!("is none of {}", names.join(", ")), "checkmate")
        })
    }

    pub(super) fn ends(self, line: &MainLine, result: GameResult) -> bool {
        let cannot_win = |side| match line.end() {
            VariantPosition::Chess(last) => last.is_unwinnable(side),
            other => other.has_insufficient_material(side),
        };
        match self {
            _ if line.diagram().is_some() => false,
            Self::Ended(rule) => line.outcome().is_some_and(|outcome| outcome.reason() == rule),
            Self::Claimable(claim) => line.claimable_draws().contains(&claim),
            // A mate or a stalemate has ended the game by a rule of its own.
            Self::Dead => {
                Color::ALL.into_iter().all(cannot_win) && line.end().legal_move_count() > 0
            }
            Self::UnfairTimeout => match result {
                GameResult::WhiteWins => cannot_win(Color::White),
                GameResult::BlackWins => cannot_win(Color::Black),
                _ => false,
            },
        }
    }
}
