use std::fmt;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Epd, Move};

use crate::outlook::Outlook;
use crate::{Analysis, Info};

/// What a line of an EPD test suite asks of an engine: one of the best moves in `bm`, none of
/// those to avoid in `am`, and a mate in at most `dm` moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EpdTest {
    best: Vec<Move>,
    avoided: Vec<Move>,
    mate: Option<u32>,
}

/// Why a line of EPD is no [`EpdTest`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EpdTestError(String);

impl fmt::Display for EpdTestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for EpdTestError {}

impl EpdTest {
    /// Reads the operations.
    ///
    /// # Errors
    ///
    /// If one of them cannot be read, or there is none.
    pub fn new(epd: &Epd<VariantPosition>) -> Result<Self, EpdTestError> {
        let moves =
            |opcode| epd.moves(opcode).map_err(|error| EpdTestError(format!("{opcode}: {error}")));
        let mate = epd.operands("dm").map(|operands| {
            let moves = operands.join(" ").parse().ok().filter(|&moves| moves > 0);
            moves.ok_or_else(|| EpdTestError("dm takes the number of moves to mate".into()))
        });
        let (best, avoided, mate) = (moves("bm")?, moves("am")?, mate.transpose()?);
        if best.is_empty() && avoided.is_empty() && mate.is_none() {
            return Err(EpdTestError("the position has no bm, am or dm to be scored by".into()));
        }
        Ok(Self { best, avoided, mate })
    }

    /// Whether a search of the position has met all of it.
    pub fn is_solved_by(&self, analysis: &Analysis) -> bool {
        let outlook = analysis.lines.first().and_then(Info::outlook);
        analysis.best.is_some_and(|chosen| {
            (self.best.is_empty() || self.best.contains(&chosen))
                && !self.avoided.contains(&chosen)
                && self.mate.is_none_or(
                    |most| matches!(outlook, Some(Outlook::Wins(moves)) if moves <= most),
                )
        })
    }
}
