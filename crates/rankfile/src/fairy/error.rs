//! What can be wrong with a piece, a definition, a FEN or a move.
//!
//! The messages name pieces that only a definition knows, so they are written where the fault is
//! found, and a kind is just the cause.

use alloc::string::{String, ToString};
use core::fmt;
use core::ops::Range;

macro_rules! error_type {
    ($(#[$doc:meta])* $name:ident, $kind:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name {
            kind: $kind,
            span: Range<usize>,
            message: String,
        }

        impl $name {
            pub(crate) fn new(kind: $kind, span: Range<usize>, message: impl fmt::Display) -> Self {
                Self { kind, span, message: message.to_string() }
            }

            /// The cause.
            pub fn kind(&self) -> $kind {
                self.kind
            }

            /// The bytes of the text that are at fault.
            pub fn span(&self) -> Range<usize> {
                self.span.clone()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.message)
            }
        }

        impl core::error::Error for $name {}
    };
}

error_type!(
    /// A piece that cannot be made, or cannot be put on a board.
    PieceError,
    PieceErrorKind
);

/// The cause of a [`PieceError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceErrorKind {
    /// The letter is not from A to Z.
    BadLetter,
    /// The text is not Betza notation.
    BadBetza,
    /// The text has a part of Betza notation that is not implemented.
    Unsupported,
    /// A direction is `(0,0)`, or leaves every board.
    BadDirection,
    /// The piece has more than [`MAX_DIRECTIONS`](super::FairyPiece::MAX_DIRECTIONS).
    TooManyDirections,
    /// The board has another piece with this letter.
    LetterTaken,
    /// The board has no such square.
    OffBoard,
}

error_type!(
    /// A text that is not the FEN of a valid position of its game.
    FairyFenError,
    FairyFenErrorKind
);

/// The cause of a [`FairyFenError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FairyFenErrorKind {
    /// A letter is no piece of the game.
    UnknownPiece,
    /// The ranks are not those of the game's board.
    WrongSize,
    /// The pieces in hand cannot be read, or the game has none.
    BadPockets,
    /// The side to move is left out.
    MissingTurn,
    /// The side to move is not `w` or `b`.
    BadTurn,
    /// A castling right cannot be read, or its pieces are not in place.
    BadCastling,
    /// The en passant field cannot be read, or no piece can just have passed there.
    BadEnPassant,
    /// A clock or a check counter cannot be read.
    BadCounter,
    /// Text follows the last field.
    TrailingText,
    /// The text can be read, but a king is missing, doubled, or could be taken.
    Invalid,
}

error_type!(
    /// A move that cannot be read or cannot be played. It prints with the reason.
    FairyMoveError,
    FairyMoveErrorKind
);

/// The cause of a [`FairyMoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FairyMoveErrorKind {
    /// The text is not a move.
    Unreadable,
    /// Several legal moves fit the text.
    Ambiguous,
    /// The game has ended.
    GameOver,
    /// The board has no such square.
    OffBoard,
    /// The side to move has no such piece, or none where the move says.
    NoSuchPiece,
    /// The piece does not move that way.
    CannotReach,
    /// The piece may not stand on the target.
    OutsideRegion,
    /// The piece goes there only to capture, or only without capturing, or only over another.
    WrongManner,
    /// A piece stands in the way, or on the target.
    Blocked,
    /// The promotion is missing or is not allowed.
    Promotion,
    /// Castling is not allowed.
    Castling,
    /// The drop is not allowed.
    Drop,
    /// A royal piece of the mover's could be taken.
    Check,
    /// The move gives a check that the game forbids.
    GivesCheck,
    /// A capture or a drop must be made.
    Compulsory,
}

/// A definition that cannot be read, or is not played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinitionError {
    kind: DefinitionErrorKind,
    line: Option<usize>,
    span: Range<usize>,
    message: String,
}

/// The cause of a [`DefinitionError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DefinitionErrorKind {
    /// A line is no section, key or comment.
    Syntax,
    /// One of the limits of [`Definitions`](super::Definitions) is passed.
    TooLarge,
    /// No game has this name.
    UnknownGame,
    /// Two sections have this name.
    DefinedTwice,
    /// The parent is neither an earlier section nor built in.
    UnknownParent,
    /// A key, or this value of it, is not implemented.
    Unsupported,
    /// A value is not one that its key takes.
    BadValue,
}

impl DefinitionError {
    pub(super) fn new(
        kind: DefinitionErrorKind,
        line: Option<usize>,
        span: Range<usize>,
        message: impl fmt::Display,
    ) -> Self {
        Self { kind, line, span, message: message.to_string() }
    }

    /// The cause.
    pub fn kind(&self) -> DefinitionErrorKind {
        self.kind
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The bytes of the whole text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.message)
    }
}

impl core::error::Error for DefinitionError {}
