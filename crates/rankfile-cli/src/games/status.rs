use std::fmt;

use rankfile::game::Player;
use rankfile::grid::BoardPosition;

use super::rules::Rules;

/// How a game stands. It prints as a sentence such as `White to move, in check.`
pub struct Status {
    pub sides: [&'static str; 2],
    pub turn: Player,
    pub checked_king: Option<BoardPosition>,
    pub ending: Option<Ending>,
    pub claimable: Vec<String>,
    /// Another sentence.
    pub remark: Option<String>,
}

pub struct Ending {
    pub winner: Option<Player>,
    pub reason: String,
    pub phrase: String,
}

impl Status {
    pub(super) fn new<G: Rules>(position: &G, ending: Option<Ending>) -> Self {
        Self {
            sides: G::SIDES,
            turn: position.turn(),
            checked_king: None,
            ending,
            claimable: Vec::new(),
            remark: None,
        }
    }

    /// What JSON calls a player.
    pub fn side(&self, player: Player) -> &'static str {
        self.sides[usize::from(player == Player::Second)]
    }
}

/// What a sentence calls a player.
pub fn side_name(sides: [&str; 2], player: Player) -> String {
    capitalised(sides[usize::from(player == Player::Second)])
}

fn capitalised(text: &str) -> String {
    text[..1].to_ascii_uppercase() + &text[1..]
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ending) = &self.ending {
            return write!(f, "{}.", capitalised(&ending.phrase));
        }
        write!(
            f,
            "{} to move{}.",
            side_name(self.sides, self.turn),
            if self.checked_king.is_some() { ", in check" } else { "" }
        )?;
        if !self.claimable.is_empty() {
            write!(f, " A draw may be claimed: {}.", self.claimable.join(", ").replace('-', " "))?;
        }
        self.remark.iter().try_for_each(|remark| write!(f, " {remark}"))
    }
}
