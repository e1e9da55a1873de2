use core::fmt;

use super::Color;
use crate::game::Verdict;

/// How a game ended: who won, and why.
///
/// ```
/// use rankfile::chess::{Color, Ending, Position};
///
/// let mated: Position = "R5k1/8/6K1/8/8/8/8/8 b - - 1 1".parse()?;
/// let outcome = mated.outcome().unwrap();
/// assert_eq!((outcome.winner(), outcome.reason()), (Some(Color::White), Ending::Checkmate));
/// # Ok::<(), rankfile::chess::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Color>,
    reason: Ending,
}

impl Outcome {
    pub(crate) const fn win(winner: Color, reason: Ending) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub(crate) const fn draw(reason: Ending) -> Self {
        Self { winner: None, reason }
    }

    /// The end of a game in which `turn` has no legal move.
    pub(crate) fn without_moves(turn: Color, in_check: bool) -> Self {
        if in_check { Self::win(!turn, Ending::Checkmate) } else { Self::draw(Ending::Stalemate) }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Color> {
        self.winner
    }

    /// The rule that ended the game.
    pub const fn reason(self) -> Ending {
        self.reason
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Draw, |winner| Self::Win(winner.into()))
    }
}

/// A phrase such as `White won by checkmate`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.reason {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::FivefoldRepetition => "fivefold repetition",
            Ending::SeventyFiveMoves => "the 75-move rule",
            Ending::KingExploded => "exploding the king",
            Ending::AllPiecesLost => "losing every piece",
            Ending::HordeCaptured => "capturing the whole horde",
            Ending::RaceFinished => "reaching the eighth rank",
            Ending::ThreeChecks => "giving three checks",
            Ending::KingOnHill => "reaching the centre",
        };
        match self.winner {
            Some(winner) => write!(f, "{} won by {cause}", winner.side()),
            None => write!(f, "drawn by {cause}"),
        }
    }
}

/// A rule that ends a game without anyone's claim. It prints as a name such as
/// `insufficient-material`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no legal move.
    Checkmate,
    /// The side to move is not in check and has no legal move. In Antichess it wins.
    Stalemate,
    /// Neither side has the pieces to win.
    InsufficientMaterial,
    /// The position has occurred five times.
    FivefoldRepetition,
    /// Each side has made 75 moves with no capture and no pawn move.
    SeventyFiveMoves,
    /// Atomic: a king was caught in an explosion.
    KingExploded,
    /// Antichess: the winner has no pieces left.
    AllPiecesLost,
    /// Horde: White has no pieces left.
    HordeCaptured,
    /// Racing Kings: one king, or both, reached the eighth rank.
    RaceFinished,
    /// Three-check: the winner gave a third check.
    ThreeChecks,
    /// King of the Hill: a king reached the centre.
    KingOnHill,
}

impl Ending {
    /// Every rule, those of chess first.
    pub const ALL: &[Self] = &[
        Self::Checkmate,
        Self::Stalemate,
        Self::InsufficientMaterial,
        Self::FivefoldRepetition,
        Self::SeventyFiveMoves,
        Self::KingExploded,
        Self::AllPiecesLost,
        Self::HordeCaptured,
        Self::RaceFinished,
        Self::ThreeChecks,
        Self::KingOnHill,
    ];
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient-material",
            Self::FivefoldRepetition => "fivefold-repetition",
            Self::SeventyFiveMoves => "seventy-five-moves",
            Self::KingExploded => "king-exploded",
            Self::AllPiecesLost => "all-pieces-lost",
            Self::HordeCaptured => "horde-captured",
            Self::RaceFinished => "race-finished",
            Self::ThreeChecks => "three-checks",
            Self::KingOnHill => "king-on-hill",
        })
    }
}

/// A draw that a player may claim. It prints as a name such as `fifty-moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawClaim {
    /// The position has occurred three times.
    ThreefoldRepetition,
    /// Each side has made 50 moves with no capture and no pawn move.
    FiftyMoves,
}

impl fmt::Display for DrawClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::ThreefoldRepetition => "threefold-repetition",
            Self::FiftyMoves => "fifty-moves",
        })
    }
}

/// Halfmoves with no capture and no pawn move after which a draw may be claimed.
pub(crate) const FIFTY_MOVES: u32 = 100;
/// Halfmoves with no capture and no pawn move after which the game is drawn.
pub(crate) const SEVENTY_FIVE_MOVES: u32 = 150;
