use rankfile::chess::{DrawClaim, Ending};

use super::FilterError;
use crate::MainLine;

/// How the last position of a game may stand.
#[derive(Clone, Copy, Debug)]
pub(super) enum Finish {
    Ended(Ending),
    Claimable(DrawClaim),
}

impl Finish {
    pub(super) fn parse(text: &str) -> Result<Self, FilterError> {
        let endings = Ending::ALL.iter().map(|&rule| (rule.to_string(), Self::Ended(rule)));
        let claims = [DrawClaim::ThreefoldRepetition, DrawClaim::FiftyMoves];
        let all: Vec<_> = endings
            .chain(claims.map(|claim| (claim.to_string(), Self::Claimable(claim))))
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

    pub(super) fn ends(self, line: &MainLine) -> bool {
        match self {
            _ if line.diagram().is_some() => false,
            Self::Ended(rule) => line.outcome().is_some_and(|outcome| outcome.reason() == rule),
            Self::Claimable(claim) => line.claimable_draws().contains(&claim),
        }
    }
}
