use core::fmt;
use core::ops::Range;

use super::GameName;
use crate::chess::{DiagramError, FenError, MoveError, PositionError};
use crate::fairy::{FairyFenError, FairyMoveError};
use crate::stones::{PlaceError, StonesError};

/// A text that names no game, or no position or move of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameError {
    // Boxed, to keep every `Result` small.
    kind: alloc::boxed::Box<GameErrorKind>,
    span: Range<usize>,
}

/// The cause of a [`GameError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameErrorKind {
    /// No game has this name.
    UnknownGame,
    /// What follows the `:` of a name is not the sizes of its game.
    BadSizes,
    /// The number of a Chess960 start is over 959.
    BadStartNumber,
    /// A FEN or EPD line cannot be read.
    Fen(FenError),
    /// A diagram of chess pieces cannot be read.
    Diagram(DiagramError),
    /// A diagram can be read, but is no valid position.
    InvalidDiagram(PositionError),
    /// A board of stones cannot be read or cannot exist.
    Stones(StonesError),
    /// A diagram does not say whose turn it is, and the game needs to know.
    MissingTurn,
    /// This game is not played on a board with these rows and columns.
    WrongSize(GameName, (usize, usize)),
    /// A move of chess cannot be read or played.
    Move(MoveError),
    /// A move with a stone cannot be read or played.
    Place(PlaceError),
    /// A FEN of a game from a definition cannot be read, or it or a diagram is no valid position.
    FairyFen(FairyFenError),
    /// A move of such a game cannot be read or played.
    FairyMove(FairyMoveError),
    /// The text of a [`SavedGame`](super::SavedGame) has this fault.
    SavedGame(&'static str),
}

impl GameError {
    pub(super) fn new(kind: GameErrorKind, span: Range<usize>) -> Self {
        Self { kind: kind.into(), span }
    }

    /// The same error at another place.
    pub(super) fn at(self, span: Range<usize>) -> Self {
        Self { span, ..self }
    }

    /// The same error in a longer text, where the faulty one starts at `offset`.
    #[must_use]
    #[doc(hidden)]
    pub fn shifted(self, offset: usize) -> Self {
        let span = offset + self.span.start..offset + self.span.end;
        self.at(span)
    }

    /// The cause.
    pub fn kind(&self) -> &GameErrorKind {
        &self.kind
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

macro_rules! causes {
    ($($kind:ident($cause:ty)),*) => {$(
        impl From<$cause> for GameError {
            fn from(cause: $cause) -> Self {
                let span = cause.span();
                Self::new(GameErrorKind::$kind(cause), span)
            }
        }
    )*};
}

causes!(
    Fen(FenError),
    Diagram(DiagramError),
    Stones(StonesError),
    Move(MoveError),
    Place(PlaceError),
    FairyFen(FairyFenError),
    FairyMove(FairyMoveError)
);

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use GameErrorKind as Kind;
        match self.kind() {
            Kind::UnknownGame => write!(f, "the games are {}", GameName::list()),
            Kind::BadSizes => write!(f, "sizes are given as in reversi:6 or mnk:4,4,3"),
            Kind::BadStartNumber => write!(f, "the starts of Chess960 are numbered from 0 to 959"),
            Kind::Fen(cause) => write!(f, "bad FEN: {cause}"),
            Kind::Diagram(cause) => write!(f, "bad diagram: {}", cause.kind()),
            Kind::InvalidDiagram(cause) => {
                write!(f, "the diagram is not a valid position: {cause}")
            }
            Kind::Stones(cause) => write!(f, "bad board: {cause}"),
            Kind::MissingTurn => write!(f, "a diagram has no side to move"),
            Kind::WrongSize(game, (rows, columns)) => {
                let own = game.start().board().size();
                write!(f, "{game} is played on {}x{}, not {rows}x{columns}", own.0, own.1)
            }
            Kind::Move(cause) => cause.fmt(f),
            Kind::Place(cause) => cause.fmt(f),
            Kind::FairyFen(cause) => write!(f, "bad position: {cause}"),
            Kind::FairyMove(cause) => cause.fmt(f),
            Kind::SavedGame(cause) => f.write_str(cause),
        }
    }
}

impl core::error::Error for GameError {}
