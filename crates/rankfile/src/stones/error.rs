use alloc::boxed::Box;
use alloc::string::ToString;
use core::fmt;
use core::ops::Range;

use crate::game::Player;
use crate::text::Quoted;

/// A board of stones that cannot be read or cannot exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StonesError {
    kind: StonesErrorKind,
    span: Range<usize>,
}

/// The cause of a [`StonesError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StonesErrorKind {
    /// This character is neither a stone nor an empty cell.
    UnknownCell(char),
    /// A row is not as long as the first.
    RaggedRow,
    /// A row's number is out of its order.
    BadLabel,
    /// The board has these rows and columns, which the game does not allow.
    BadSize(usize, usize),
    /// An OBF board has this many cells, which is not the square of an even number.
    BadCellCount(usize),
    /// The length of a winning line is 0, or longer than the board.
    BadLineLength(usize),
    /// The side to move is missing, or is not `X` or `O`.
    BadTurn,
    /// The sides cannot have taken turns to place these stones.
    UnevenStones,
    /// This side has a winning line, but the game went on.
    PastTheEnd(Player),
}

impl StonesError {
    pub(crate) fn new(kind: StonesErrorKind, span: Range<usize>) -> Self {
        Self { kind, span }
    }

    /// The cause.
    pub fn kind(&self) -> StonesErrorKind {
        self.kind
    }

    /// The bytes of the text that are at fault; none if the board is wrong as a whole.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl From<StonesErrorKind> for StonesError {
    fn from(kind: StonesErrorKind) -> Self {
        Self::new(kind, 0..0)
    }
}

impl fmt::Display for StonesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use StonesErrorKind as Kind;
        match self.kind {
            Kind::UnknownCell(cell) => write!(
                f,
                "unknown cell `{}`: expected X, O, or . or - for an empty one",
                cell.escape_debug()
            ),
            Kind::RaggedRow => write!(f, "this row is not as long as the first"),
            Kind::BadLabel => write!(f, "this number is not that of its row"),
            Kind::BadSize(rows, columns) => {
                let sizes =
                    "a board is up to 26x26, and in Reversi square with an even side from 4";
                write!(f, "the game cannot be played on {rows}x{columns}: {sizes}")
            }
            Kind::BadCellCount(cells) => {
                write!(f, "the board has {cells} cells; one of 8x8 has 64")
            }
            Kind::BadLineLength(length) => write!(f, "a line of {length} does not fit the board"),
            Kind::BadTurn => write!(f, "expected the side to move, X or O, after the board"),
            Kind::UnevenStones => {
                write!(f, "the sides cannot have taken turns to place these stones")
            }
            Kind::PastTheEnd(player) => {
                write!(f, "{} had won before the last move", super::letter(Some(player)))
            }
        }
    }
}

impl core::error::Error for StonesError {}

/// A move with a stone that cannot be read or cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceError {
    kind: PlaceErrorKind,
    text: Box<str>,
    start: usize,
}

/// The cause of a [`PlaceError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceErrorKind {
    /// The text is not a move.
    Unreadable,
    /// The board has no such cell.
    OffBoard,
    /// The cell is taken.
    Occupied,
    /// The game has ended.
    GameOver,
    /// Reversi: the disc would turn none over.
    FlipsNothing,
    /// Reversi: a side that can move may not pass.
    MustMove,
    /// Reversi: the side to move has no move, and must pass.
    MustPass,
}

impl PlaceError {
    pub(crate) fn new(kind: PlaceErrorKind, text: impl fmt::Display) -> Self {
        Self { kind, text: text.to_string().into(), start: 0 }
    }

    /// The same error for a move that is written as `text`, from `start` in a longer one.
    pub(crate) fn written(self, text: &str, start: usize) -> Self {
        Self { text: text.into(), start, ..self }
    }

    /// The cause.
    pub fn kind(&self) -> PlaceErrorKind {
        self.kind
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Quoted(&self.text);
        let reason = match self.kind {
            PlaceErrorKind::Unreadable => {
                return write!(f, "`{text}` is not a move such as c3 or (2,2)");
            }
            PlaceErrorKind::OffBoard => "the board has no such cell",
            PlaceErrorKind::Occupied => "the cell is taken",
            PlaceErrorKind::GameOver => "the game is over",
            PlaceErrorKind::FlipsNothing => "it would turn no disc over",
            PlaceErrorKind::MustMove => "a side that can move may not pass",
            PlaceErrorKind::MustPass => "the side to move has no move, and must pass",
        };
        write!(f, "illegal move {text}: {reason}")
    }
}

impl core::error::Error for PlaceError {}
