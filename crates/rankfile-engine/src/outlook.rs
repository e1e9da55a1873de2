use std::ops::Neg;

use rankfile::chess::Color;
use rankfile_pgn::commands::Score;

/// A score for one side. Unlike a [`Score`], it tells who has won a game that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// An advantage in hundredths of a pawn.
    Centipawns(i32),
    /// This side mates in so many moves, or with 0 has won.
    Wins(u32),
    /// This side is mated in so many moves, or with 0 has lost.
    Loses(u32),
}

impl Outlook {
    /// From a number of moves that is positive for the side that mates, as UCI gives it.
    pub(crate) fn mate(moves: i32) -> Self {
        if moves > 0 { Self::Wins(moves.unsigned_abs()) } else { Self::Loses(moves.unsigned_abs()) }
    }

    /// Turns `side`'s outlook into White's, or White's into that of `side`.
    pub(crate) fn flipped_for(self, side: Color) -> Self {
        if side == Color::White { self } else { -self }
    }

    /// The score for White, if this is the outlook of `side`.
    pub(crate) fn score(self, side: Color) -> Score {
        let count = |moves| i32::try_from(moves).unwrap_or(i32::MAX);
        match self.flipped_for(side) {
            Self::Centipawns(lead) => Score::Centipawns(lead),
            Self::Wins(moves) => Score::Mate(count(moves)),
            Self::Loses(moves) => Score::Mate(-count(moves)),
        }
    }
}

impl Neg for Outlook {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(lead.saturating_neg()),
            Self::Wins(moves) => Self::Loses(moves),
            Self::Loses(moves) => Self::Wins(moves),
        }
    }
}
