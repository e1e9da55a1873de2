use std::fmt;
use std::ops::Range;

use rankfile::chess::MoveError;
use rankfile::chess::variant::VariantPosition;

/// Whether a [`Diagnostic`] makes its game faulty. It prints as `warning` or `error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The game breaks the standard or contradicts itself, but is read as it was meant.
    Warning,
    /// The game is refused.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $severity:ident $name:literal,)*) => {
        /// The kind of a [`Diagnostic`]. It prints as a name, such as `illegal-move`, that
        /// never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            /// Every code, the errors first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Whether it is an error or a warning.
            pub const fn severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    /// The rules forbid a move.
    IllegalMove = Error "illegal-move",
    /// Several legal moves fit a move's text.
    AmbiguousMove = Error "ambiguous-move",
    /// Something among the moves is neither a move nor an annotation.
    UnreadableMove = Error "unreadable-move",
    /// A move has a piece letter of another language.
    UnknownPieceLetter = Error "unknown-piece-letter",
    /// A `{` has no `}`.
    UnclosedComment = Error "unclosed-comment",
    /// A `(` has no `)`.
    UnclosedVariation = Error "unclosed-variation",
    /// A `)` has no `(`, or a variation has no move to stand in for.
    MisplacedVariation = Error "misplaced-variation",
    /// The move numbers show that moves are missing at the start, or that two games have run together.
    MissingMoves = Error "missing-moves",
    /// A tag pair cannot be read.
    BadTag = Error "bad-tag",
    /// The `FEN` tag is not a valid position.
    InvalidFen = Error "invalid-fen",
    /// The `Variant` tag names no known rules.
    UnknownVariant = Error "unknown-variant",
    /// The input ends inside a tag or a move, or breaks off.
    Truncated = Error "truncated",
    /// The data is not text.
    NotText = Error "not-text",
    /// The text holds no game.
    NotPgn = Error "not-pgn",
    /// A game is over the limit of bytes or of tags.
    GameTooLarge = Error "game-too-large",
    /// Variations are nested over the limit.
    VariationTooDeep = Error "variation-too-deep",
    /// A move is not written in exact SAN.
    NonstandardMove = Warning "nonstandard-move",
    /// A side passes.
    NullMove = Warning "null-move",
    /// An evaluation sign, a result or a character is one that the standard does not have.
    NonstandardSign = Warning "nonstandard-sign",
    /// A tag pair has bare or curly quotes, a line break in its value, or is given twice.
    NonstandardTag = Warning "nonstandard-tag",
    /// A move number is not that of its move.
    WrongMoveNumber = Warning "wrong-move-number",
    /// The `FEN` tag lacks fields, or has rights that were dropped.
    RepairedFen = Warning "repaired-fen",
    /// `FEN`, `SetUp` or `Variant` is missing where another of them needs it.
    MissingTag = Warning "missing-tag",
    /// The moves end without a result.
    MissingResult = Warning "missing-result",
    /// The `Result` tag, the closing marker and the board do not all agree.
    ResultMismatch = Warning "result-mismatch",
    /// A comment holds a `{`, so a `}` may be missing before it.
    BraceInComment = Warning "brace-in-comment",
    /// Text between games is skipped.
    StrayText = Warning "stray-text",
    /// The game is not UTF-8, and seems not to be in the encoding that it is read in.
    DoubtfulEncoding = Warning "doubtful-encoding",
    /// The `FEN` tag is no valid position, but no move is played from it.
    DiagramOnly = Warning "diagram-only",
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A fault in a game, or a doubt about it, with its place and cause.
///
/// A game has at most one warning of each [`Code`], at the first place where it applies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(pub(crate) Box<Details>);

/// Boxed, so that a `Result` with a diagnostic stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Details {
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) game: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
    pub(crate) span: Range<u64>,
    pub(crate) occurrences: u64,
    pub(crate) refusal: Option<(MoveError, VariantPosition)>,
}

impl Diagnostic {
    /// The kind.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The same as [`code`](Self::code), by the name that it has on every other error.
    pub fn kind(&self) -> Code {
        self.0.code
    }

    /// Whether the game is refused.
    pub fn severity(&self) -> Severity {
        self.0.code.severity()
    }

    /// The cause, for people. It holds no control characters.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The number of the game, from 1.
    pub fn game(&self) -> u64 {
        self.0.game
    }

    /// The line where the fault starts, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The character in that line where the fault starts, from 1.
    pub fn column(&self) -> u64 {
        self.0.column
    }

    /// The bytes at fault, counted as [`Game::offset`](crate::Game::offset) is.
    pub fn span(&self) -> Range<u64> {
        self.0.span.clone()
    }

    /// How many places in the game have a warning of this code. An error has one.
    pub fn occurrences(&self) -> u64 {
        self.0.occurrences
    }

    /// Why a move was refused.
    pub fn move_error(&self) -> Option<&MoveError> {
        self.0.refusal.as_ref().map(|(error, _)| error)
    }

    /// The position in which a move was refused.
    pub fn position(&self) -> Option<&VariantPosition> {
        self.0.refusal.as_ref().map(|(_, position)| position)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { game, line, column, message, .. } = &*self.0;
        write!(f, "game {game}, line {line}, column {column}: {message}")
    }
}

impl std::error::Error for Diagnostic {}

/// A file's text as a message quotes it: shortened, with invisible characters spelled out.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let spell = |letter: char| match letter {
        '\'' | '"' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    let start: String = text.chars().take(LONGEST).map(spell).collect();
    format!("`{start}{}`", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
}
