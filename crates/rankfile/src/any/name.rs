use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{GameError, GameErrorKind};
use crate::chess::variant::Variant;
use crate::fairy::FairyGame;
use crate::mnk::Mnk;
use crate::reversi::Reversi;

/// A game's rules, as a user names them: `chess`, `atomic`, `reversi:6` or `mnk:4,4,3`.
///
/// Those with sizes come only from parsing, which checks the sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameName {
    /// Chess, or one of its variants on 8x8.
    Chess(Variant),
    /// Chess with castling written as the king taking its rook.
    Chess960,
    /// Chess on any rectangle.
    Minichess,
    /// Gardner's chess on 5x5.
    Gardner,
    /// Los Alamos chess on 6x6.
    LosAlamos,
    /// A game from a definition.
    Fairy(FairyName),
    /// Reversi.
    #[non_exhaustive]
    Reversi {
        /// The side of the board that it starts on.
        size: usize,
    },
    /// Tic-tac-toe, gomoku and their kin.
    #[non_exhaustive]
    Mnk {
        /// The height of the board.
        rows: usize,
        /// The width of the board.
        columns: usize,
        /// How many stones in a line win.
        line_length: usize,
    },
}

/// Which [`FairyGame`] a [`GameName`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FairyName(FairySource);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FairySource {
    /// It is compiled only when it is played.
    BuiltIn(&'static str),
    Defined(&'static FairyGame),
}

impl FairyName {
    pub(super) fn game(self) -> FairyGame {
        match self.0 {
            FairySource::BuiltIn(name) => FairyGame::built_in(name).expect("a built-in name"),
            FairySource::Defined(game) => game.clone(),
        }
    }
}

/// The names of the games that are neither [`GameName::Chess`] nor [`GameName::Fairy`].
const NAMES: [(&str, GameName); 7] = [
    ("chess960", GameName::Chess960),
    ("minichess", GameName::Minichess),
    ("gardner", GameName::Gardner),
    ("los-alamos", GameName::LosAlamos),
    ("reversi", GameName::Reversi { size: 8 }),
    ("tic-tac-toe", GameName::Mnk { rows: 3, columns: 3, line_length: 3 }),
    ("gomoku", GameName::Mnk { rows: 15, columns: 15, line_length: 5 }),
];

impl GameName {
    /// Every game that has a name of its own.
    pub fn all() -> impl Iterator<Item = Self> {
        (Variant::ALL.iter().map(|&variant| Self::Chess(variant)))
            .chain(NAMES.map(|(_, game)| game))
            .chain((0..FairyGame::BUILT_IN.len()).map(Self::built_in))
    }

    /// Every name, and the patterns of those with sizes, parted by commas.
    #[doc(hidden)]
    pub fn list() -> String {
        let names: Vec<_> = Self::all().map(|game| game.to_string()).collect();
        names.join(", ") + ", reversi:SIZE, mnk:ROWS,COLUMNS,K"
    }

    /// A game from one's own definition. A name is `Copy`, so the game has to live on: put it in a
    /// `static`, or leak it.
    pub fn defined(game: &'static FairyGame) -> Self {
        Self::Fairy(FairyName(FairySource::Defined(game)))
    }

    /// The name of any game from a definition. One that is not built in is kept from now on, once.
    #[cfg(feature = "std")]
    pub fn of_fairy(game: &FairyGame) -> Self {
        use std::sync::{Mutex, PoisonError};
        static KEPT: Mutex<Vec<&'static FairyGame>> = Mutex::new(Vec::new());

        let built_in = FairyGame::built_in_index(game.name()).map(Self::built_in);
        if let Some(name) = built_in.filter(|name| name.fairy().as_ref() == Some(game)) {
            return name;
        }
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        Self::defined(kept.iter().copied().find(|&other| other == game).unwrap_or_else(|| {
            let lasting: &'static FairyGame = std::boxed::Box::leak(game.clone().into());
            kept.push(lasting);
            lasting
        }))
    }

    /// The rules, if they come from a definition.
    pub fn fairy(self) -> Option<FairyGame> {
        if let Self::Fairy(name) = self { Some(name.game()) } else { None }
    }

    fn built_in(index: usize) -> Self {
        Self::Fairy(FairyName(FairySource::BuiltIn(FairyGame::BUILT_IN[index])))
    }

    /// The rules of 8x8 chess, if the game is played by such.
    pub fn variant(self) -> Option<Variant> {
        match self {
            Self::Chess(variant) => Some(variant),
            Self::Chess960 => Some(Variant::Chess),
            _ => None,
        }
    }

    /// Whether this is [`Chess960`](Self::Chess960).
    pub fn is_chess960(self) -> bool {
        self == Self::Chess960
    }

    /// Whether it is played by placing stones or discs.
    pub fn has_stones(self) -> bool {
        matches!(self, Self::Reversi { .. } | Self::Mnk { .. })
    }
}

/// Reads a name whatever its case, spaces and hyphens.
impl FromStr for GameName {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let letters = |name: &str| {
            name.to_ascii_lowercase().replace(['-', '_', ' '], "").replace("othello", "reversi")
        };
        let error = |kind| GameError::new(kind, 0..text.len());
        let Some((family, sizes)) = text.split_once(':') else {
            let named = NAMES.iter().find(|(name, _)| letters(name) == letters(text));
            return (named.map(|&(_, game)| game).or(text.parse().ok().map(Self::Chess)))
                .or_else(|| FairyGame::built_in_index(text).map(Self::built_in))
                .ok_or_else(|| error(GameErrorKind::UnknownGame));
        };
        let sizes: Option<Vec<usize>> =
            sizes.split(',').map(|size| size.trim().parse().ok()).collect();
        match (letters(family).as_str(), sizes.as_deref()) {
            ("reversi", Some(&[size])) => Reversi::new(size).map(|_| Self::Reversi { size }),
            ("mnk", Some(&[rows, columns, line_length])) => Mnk::new(rows, columns, line_length)
                .map(|_| Self::Mnk { rows, columns, line_length }),
            _ => return Err(error(GameErrorKind::BadSizes)),
        }
        .map_err(|cause| error(GameErrorKind::Stones(cause)))
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, game)| game == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Fairy(FairyName(FairySource::BuiltIn(name)))) => f.write_str(name),
            (None, Self::Fairy(FairyName(FairySource::Defined(game)))) => f.write_str(game.name()),
            (None, Self::Reversi { size }) => write!(f, "reversi:{size}"),
            (None, Self::Mnk { rows, columns, line_length }) => {
                write!(f, "mnk:{rows},{columns},{line_length}")
            }
            (None, _) => f.write_str(self.variant().unwrap_or_default().name()),
        }
    }
}
