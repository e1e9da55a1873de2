use core::fmt;
use core::ops::Range;

use crate::chess::PositionErrorKind;

/// A text that is not a FEN or an EPD line, or not one of a valid position.
///
/// ```
/// use rankfile::chess::{FenErrorKind, Position};
///
/// let error = Position::from_fen("k7/8/8/3X4/8/8/8/K7 w - - 0 1").unwrap_err();
/// assert_eq!((error.kind(), error.span()), (FenErrorKind::UnknownPiece('X'), 8..9));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenError {
    kind: FenErrorKind,
    span: Range<usize>,
}

/// The cause of a [`FenError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenErrorKind {
    /// There is no text.
    Empty,
    /// This character is not a piece.
    UnknownPiece(char),
    /// A run of empty squares is 0, or is split into several digits.
    BadEmptyCount,
    /// A rank has more squares than the board is wide.
    RankTooLong,
    /// A rank has fewer squares than the board is wide.
    RankTooShort,
    /// There are this many ranks, which is not the board's height.
    WrongRankCount(usize),
    /// The board is larger than 26x26.
    TooLarge,
    /// The pockets are not a list of up to 64 piece letters.
    BadPockets,
    /// The side to move is left out.
    MissingTurn,
    /// The side to move is not `w` or `b`.
    BadTurn,
    /// The castling rights cannot be read.
    BadCastling,
    /// The en passant field is not a square or `-`.
    BadEnPassant,
    /// Castling or en passant is given for a game that has neither.
    NoSuchRight,
    /// The halfmove clock is not a number.
    BadHalfmoveClock,
    /// The move number is not a number.
    BadFullmoveNumber,
    /// The check counters are not like `3+3` or `+0+0`.
    BadCheckCounters,
    /// Text follows the last field.
    TrailingText,
    /// An EPD operation does not start with a name.
    BadOpcode,
    /// An EPD string has no closing quote.
    UnclosedString,
    /// The text can be read, but the position is not valid.
    Invalid(PositionErrorKind),
}

impl FenError {
    pub(crate) fn new(kind: FenErrorKind, span: Range<usize>) -> Self {
        Self { kind, span }
    }

    /// The cause.
    pub fn kind(&self) -> FenErrorKind {
        self.kind
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use FenErrorKind as Kind;
        f.write_str(match self.kind {
            Kind::UnknownPiece(letter) => {
                return write!(f, "unknown piece letter `{}`", letter.escape_debug());
            }
            Kind::WrongRankCount(1) => "the board has one rank; ranks are parted by `/`",
            Kind::WrongRankCount(count) => return write!(f, "the board has {count} ranks, not 8"),
            Kind::Invalid(fault) => return fault.fmt(f),
            Kind::Empty => "the FEN is empty",
            Kind::BadEmptyCount => "a run of empty squares is written as one number, from 1 up",
            Kind::RankTooLong => "the rank has too many squares",
            Kind::RankTooShort => "the rank has too few squares",
            Kind::TooLarge => "the board is larger than 26x26",
            Kind::BadPockets => {
                "bad pockets: expected up to 64 piece letters in brackets, as in [QNp]"
            }
            Kind::MissingTurn => "the side to move is missing: add ` w` or ` b`",
            Kind::BadTurn => "bad side to move: expected `w` or `b`",
            Kind::BadCastling => {
                "bad castling rights: expected `-`, or some of KQkq or the rooks' files, each once"
            }
            Kind::BadEnPassant => "bad en passant square: expected `-` or a square such as e3",
            Kind::NoSuchRight => "this game has no castling and no en passant: expected `-`",
            Kind::BadHalfmoveClock => "bad halfmove clock: expected a number from 0 to 4294967295",
            Kind::BadFullmoveNumber => "bad move number: expected a number from 0 to 4294967295",
            Kind::BadCheckCounters => {
                "bad check counters: expected those left, as 3+3, or those given, as +0+0"
            }
            Kind::TrailingText => "unexpected text after the position",
            Kind::BadOpcode => "bad EPD operation: expected a name such as `bm` or `id`",
            Kind::UnclosedString => "the string has no closing quote",
        })
    }
}

impl core::error::Error for FenError {}
