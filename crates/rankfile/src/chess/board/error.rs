use core::fmt;
use core::ops::Range;

use crate::grid::BoardPosition;

/// A board or a square that cannot exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError {
    kind: BoardErrorKind,
}

/// The cause of a [`BoardError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardErrorKind {
    /// These rows and columns are not both from 1 to 26.
    BadSize(usize, usize),
    /// The board has no such square.
    OffBoard(BoardPosition),
}

impl BoardError {
    /// The cause.
    pub fn kind(&self) -> BoardErrorKind {
        self.kind
    }
}

impl From<BoardErrorKind> for BoardError {
    fn from(kind: BoardErrorKind) -> Self {
        Self { kind }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            BoardErrorKind::BadSize(rows, columns) => {
                write!(f, "a board is from 1x1 to 26x26, not {rows}x{columns}")
            }
            BoardErrorKind::OffBoard(position) => write!(f, "{position} is off the board"),
        }
    }
}

impl core::error::Error for BoardError {}

/// A text that is not a diagram.
///
/// ```
/// let error = "K..\n.x.\n".parse::<rankfile::chess::ChessBoard>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiagramError {
    kind: DiagramErrorKind,
    span: Range<usize>,
    line: usize,
    column: usize,
}

/// The cause of a [`DiagramError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagramErrorKind {
    /// There is no row.
    Empty,
    /// This character is neither a piece nor an empty square.
    UnknownPiece(char),
    /// This character is none of the pieces that a board of fairy pieces was given.
    UndefinedPiece(char),
    /// A row's length differs from that of the others.
    #[non_exhaustive]
    RaggedRow {
        /// The squares in this row.
        found: usize,
        /// The squares in the others.
        expected: usize,
    },
    /// A square between tabs is blank, so those at the ends of the rows cannot be counted.
    BlankSquare,
    /// There are more than 26 rows or columns.
    TooLarge,
    /// The rank or file labels do not fit the board.
    BadLabel,
    /// Another diagram follows after a blank line.
    SecondDiagram,
}

impl DiagramError {
    pub(super) fn new(kind: DiagramErrorKind, span: Range<usize>, text: &str) -> Self {
        let before = text[..span.start].trim_start_matches('\u{feff}');
        let lines = crate::text::lines(before).count() + usize::from(before.ends_with('\r'));
        let on_this_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        Self { kind, span, line: lines, column: on_this_line.chars().count() + 1 }
    }

    /// The cause.
    pub fn kind(&self) -> DiagramErrorKind {
        self.kind
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line where the fault starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character in that line where the fault starts, from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for DiagramErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => write!(f, "the diagram has no rows"),
            Self::UnknownPiece(letter) => write!(
                f,
                "unknown piece letter `{}`: expected one of KQRBNP, kqrbnp, or `.` for an empty square",
                letter.escape_debug()
            ),
            Self::UndefinedPiece(letter) => write!(
                f,
                "unknown piece letter `{}`: expected that of a defined piece, or `.` for an empty square",
                letter.escape_debug()
            ),
            Self::RaggedRow { found, expected } => {
                write!(f, "this row has {found} squares, but the board is {expected} wide")
            }
            Self::BlankSquare => write!(f, "a square is blank here: write `.` for an empty one"),
            Self::TooLarge => write!(f, "the board is larger than 26x26"),
            Self::BadLabel => write!(f, "this label does not fit the board's ranks and files"),
            Self::SecondDiagram => write!(f, "a second diagram follows the blank line"),
        }
    }
}

impl fmt::Display for DiagramError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.kind)
    }
}

impl core::error::Error for DiagramError {}
