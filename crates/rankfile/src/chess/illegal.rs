//! Why a move was refused.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::{CastlingSide, Cell, Color, Language, Outcome, Piece, Role};
use crate::text::Quoted;

/// A move that cannot be read or cannot be played.
///
/// ```
/// use rankfile::chess::{IllegalReason, Position, Square};
///
/// let error = Position::default().parse_san("Bc4").unwrap_err();
/// assert_eq!(error.to_string(), "illegal move Bc4: the bishop on f1 is blocked by the pawn on e2");
/// assert!(matches!(error.reason(), Some(IllegalReason::Blocked { at, .. }) if at == Square::E2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveError(Box<Details>);

/// Boxed, so that a `Result` with a move stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: MoveErrorKind,
    text: String,
}

/// The cause of a [`MoveError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is not a move.
    Unreadable,
    /// The text is a move but for its piece letter.
    #[non_exhaustive]
    UnknownPieceLetter {
        /// The letter.
        letter: char,
        /// The languages that have it.
        languages: Vec<Language>,
    },
    /// Several legal moves fit the text. These are their names.
    Ambiguous(Vec<String>),
    /// The rules forbid the move.
    Illegal(IllegalReason),
}

impl MoveError {
    pub(super) fn new(kind: MoveErrorKind, text: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, text: text.to_string() }))
    }

    pub(super) fn illegal(reason: IllegalReason, text: impl fmt::Display) -> Self {
        Self::new(MoveErrorKind::Illegal(reason), text)
    }

    /// The cause.
    pub fn kind(&self) -> &MoveErrorKind {
        &self.0.kind
    }

    /// The rule that the move breaks, if it could be read and was not ambiguous.
    pub fn reason(&self) -> Option<IllegalReason> {
        match self.0.kind {
            MoveErrorKind::Illegal(reason) => Some(reason),
            _ => None,
        }
    }

    /// The bytes of the move's text that are at fault: a move is wrong as a whole.
    pub fn span(&self) -> Range<usize> {
        0..self.0.text.len()
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Quoted(&self.0.text);
        match &self.0.kind {
            MoveErrorKind::Unreadable => write!(f, "`{text}` is not a move"),
            MoveErrorKind::UnknownPieceLetter { letter, languages } => {
                write!(f, "unknown piece letter {letter} in {text}")?;
                if !languages.is_empty() {
                    f.write_str(": it may be ")?;
                    write_alternatives(f, languages)?;
                }
                Ok(())
            }
            MoveErrorKind::Ambiguous(candidates) => {
                write!(f, "ambiguous move {text}: it could be ")?;
                write_alternatives(f, candidates)
            }
            MoveErrorKind::Illegal(reason) => write!(f, "illegal move {text}: {reason}"),
        }
    }
}

impl core::error::Error for MoveError {}

fn write_alternatives(f: &mut fmt::Formatter<'_>, items: &[impl fmt::Display]) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        let separator = match index {
            0 => "",
            _ if index + 1 == items.len() => " or ",
            _ => ", ",
        };
        write!(f, "{separator}{item}")?;
    }
    Ok(())
}

/// The rule that a move breaks. It prints as a sentence.
///
/// In the fields, `role`, `from` and `to` describe the move, and `by` and `at` are the
/// piece that is in its way and that piece's square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described once, above")]
pub enum IllegalReason {
    /// The game has ended.
    GameOver(Outcome),
    /// The board has no such square.
    OffBoard,
    /// The square to move from is empty.
    EmptySquare(Cell),
    /// The side to move has no such piece, or none where the move says.
    NoSuchPiece(Piece),
    /// The move is one for the waiting side. This is the side to move.
    WrongTurn(Color),
    /// This piece does not move that way.
    CannotReach { role: Role, from: Cell, to: Cell },
    /// None of several such pieces moves that way.
    NoneCanReach { piece: Piece, to: Cell },
    /// A piece stands in the way.
    Blocked { role: Role, from: Cell, by: Role, at: Cell },
    /// The target holds a piece of the mover's own.
    OwnPiece { by: Role, at: Cell },
    /// A pawn moves diagonally to this square, where it captures nothing.
    NothingToCapture(Cell),
    /// The pawn to be taken en passant, on this square, has not just stepped twice.
    EnPassantNotAllowed(Cell),
    /// The piece shields its king.
    Pinned { role: Role, from: Cell, by: Role, at: Cell },
    /// The king is in check and still would be.
    LeavesKingInCheck { by: Role, at: Cell },
    /// The king would come into check.
    PutsKingInCheck { by: Role, at: Cell },
    /// The right to castle on this side is lost.
    CastlingRightLost(CastlingSide),
    /// A piece stands where the king or the rook must pass.
    CastlingBlocked { by: Role, at: Cell },
    /// The king may not castle while it is in check.
    CastlingOutOfCheck { by: Role, at: Cell },
    /// The king would cross or land on `square`, which is attacked.
    CastlingThroughAttack { square: Cell, by: Role, at: Cell },
    /// A pawn reaches the last rank, and no piece is named.
    PromotionMissing,
    /// A piece is named, but no pawn reaches the last rank.
    NotAPromotion,
    /// A pawn may not become this piece.
    PromotionForbidden(Role),
    /// Passing is not a legal move.
    NullMove,
    /// The move was made for another position, and means something else in this one.
    OtherPosition,
    /// This game has no castling.
    NoCastling,
    /// This game has no drops.
    NoDrops,
    /// Crazyhouse: the mover's pocket has no such piece.
    NotInPocket(Role),
    /// Crazyhouse: a piece is dropped on a square that is taken.
    DropOnPiece { by: Role, at: Cell },
    /// Crazyhouse: a pawn is dropped on the first or the last rank.
    PawnDropOnBackRank,
    /// Antichess: a capture, such as this one, must be made.
    CaptureIsCompulsory { from: Cell, to: Cell },
    /// Atomic: a king may not capture.
    KingCannotCapture,
    /// Atomic: the explosion would take the mover's own king.
    ExplodesOwnKing,
    /// Racing Kings: no move may give check.
    GivesCheck,
}

impl IllegalReason {
    /// How near the move came to being legal. Where several pieces could be meant,
    /// the one that came nearest explains the refusal.
    pub(super) fn nearness(self) -> u8 {
        match self {
            Self::CannotReach { .. } => 0,
            Self::NothingToCapture(_) | Self::EnPassantNotAllowed(_) => 1,
            Self::Blocked { .. } => 2,
            Self::OwnPiece { .. } => 3,
            _ => 4,
        }
    }
}

/// A phrase such as `the bishop on b5`.
struct On(Role, Cell);

impl fmt::Display for On {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} on {}", self.0.name(), self.1)
    }
}

impl fmt::Display for IllegalReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::GameOver(outcome) => write!(f, "the game is over: {outcome}"),
            Self::OffBoard => write!(f, "the board has no such square"),
            Self::EmptySquare(cell) => write!(f, "there is no piece on {cell}"),
            Self::NoSuchPiece(piece) => {
                write!(f, "{} has no such {}", piece.color().side(), piece.role().name())
            }
            Self::WrongTurn(turn) => {
                write!(f, "it is {}'s turn, and this is a move for {}", turn.side(), (!turn).side())
            }
            Self::CannotReach { role, from, to } => {
                write!(f, "{} cannot reach {to}", On(role, from))
            }
            Self::NoneCanReach { piece, to } => {
                write!(f, "no {} {} can reach {to}", piece.color(), piece.role().name())
            }
            Self::Blocked { role, from, by, at } => {
                write!(f, "{} is blocked by {}", On(role, from), On(by, at))
            }
            Self::OwnPiece { by, at } => write!(f, "{} belongs to the same side", On(by, at)),
            Self::NothingToCapture(cell) => write!(f, "the pawn has nothing to capture on {cell}"),
            Self::EnPassantNotAllowed(cell) => write!(
                f,
                "the pawn on {cell} has not just stepped twice, so it cannot be taken en passant"
            ),
            Self::Pinned { role, from, by, at } => {
                write!(f, "{} is pinned by {}", On(role, from), On(by, at))
            }
            Self::LeavesKingInCheck { by, at } => {
                write!(f, "it leaves the king in check from {}", On(by, at))
            }
            Self::PutsKingInCheck { by, at } => {
                write!(f, "it puts the king in check from {}", On(by, at))
            }
            Self::CastlingRightLost(side) => write!(f, "the right to castle {side} is lost"),
            Self::CastlingBlocked { by, at } => write!(f, "castling is blocked by {}", On(by, at)),
            Self::CastlingOutOfCheck { by, at } => {
                write!(f, "the king may not castle while in check from {}", On(by, at))
            }
            Self::CastlingThroughAttack { square, by, at } => write!(
                f,
                "the king would castle through {square}, which is attacked by {}",
                On(by, at)
            ),
            Self::PromotionMissing => write!(f, "the promotion piece is missing"),
            Self::NotAPromotion => write!(f, "only a pawn that reaches the last rank is promoted"),
            Self::PromotionForbidden(role) => {
                write!(f, "a pawn may not be promoted to a {}", role.name())
            }
            Self::NullMove => write!(f, "a player may not pass"),
            Self::OtherPosition => write!(f, "it was made for another position"),
            Self::NoCastling => write!(f, "this game has no castling"),
            Self::NoDrops => write!(f, "pieces are dropped only in Crazyhouse"),
            Self::NotInPocket(role) => write!(f, "there is no {} in the pocket", role.name()),
            Self::DropOnPiece { by, at } => {
                write!(f, "a piece cannot be dropped onto {}", On(by, at))
            }
            Self::PawnDropOnBackRank => {
                write!(f, "a pawn may not be dropped on the first or the last rank")
            }
            Self::CaptureIsCompulsory { from, to } => {
                write!(f, "capturing is compulsory, and {from} can take {to}")
            }
            Self::KingCannotCapture => write!(f, "a king may not capture, since it would explode"),
            Self::ExplodesOwnKing => write!(f, "the explosion would take the mover's own king"),
            Self::GivesCheck => write!(f, "it gives check, which Racing Kings forbids"),
        }
    }
}
