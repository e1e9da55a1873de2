use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::chess::{DrawClaim, Outcome};
use crate::game::Player;
use crate::grid::BoardPosition;

/// How a game stands. It prints as a sentence such as `White to move, in check.`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The king of the side to move, if it is in check.
    pub checked_king: Option<BoardPosition>,
    /// How the game has ended, if it has.
    pub ending: Option<GameEnd>,
    /// The draws that may be claimed.
    pub claimable: Vec<DrawClaim>,
    /// What the side to move is called.
    pub(super) mover: &'static str,
    /// Another sentence, for a game that goes on.
    pub(super) remark: Option<String>,
}

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameEnd {
    /// The winner, or `None` for a draw.
    pub winner: Option<Player>,
    /// The name of the rule, such as `checkmate` or `full-board`.
    pub reason: String,
    pub(super) phrase: String,
}

impl From<Outcome> for GameEnd {
    fn from(outcome: Outcome) -> Self {
        Self {
            winner: outcome.winner().map(Player::from),
            reason: outcome.reason().to_string(),
            phrase: outcome.to_string(),
        }
    }
}

pub(super) fn capitalised(text: &str) -> String {
    text[..1].to_ascii_uppercase() + &text[1..]
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ending) = &self.ending {
            return write!(f, "{}.", capitalised(&ending.phrase));
        }
        let check = if self.checked_king.is_some() { ", in check" } else { "" };
        write!(f, "{} to move{check}.", capitalised(self.mover))?;
        if !self.claimable.is_empty() {
            let claims: Vec<_> = self.claimable.iter().map(ToString::to_string).collect();
            write!(f, " A draw may be claimed: {}.", claims.join(", ").replace('-', " "))?;
        }
        self.remark.iter().try_for_each(|remark| write!(f, " {remark}"))
    }
}
