use core::fmt;
use core::ops::Not;
use core::str::FromStr;

use super::{NameError, NameKind, Rank};
use crate::game::Player;

/// White or Black, written `white` and `black`. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The side that starts on ranks 1 and 2, and moves first.
    White,
    /// The side that starts on ranks 7 and 8.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White and 1 for Black, to index tables with.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The rank that this side's king starts on.
    #[inline]
    pub const fn back_rank(self) -> Rank {
        self.pick(Rank::First, Rank::Eighth)
    }

    #[inline]
    pub(crate) const fn pick<T: Copy>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    /// The name as it stands in a sentence.
    pub(crate) const fn side(self) -> &'static str {
        self.pick("White", "Black")
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl From<Color> for Player {
    fn from(color: Color) -> Self {
        color.pick(Self::First, Self::Second)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("white", "black"))
    }
}

/// Reads `white`, `black`, `w` or `b`, in either case.
impl FromStr for Color {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        match text.to_ascii_lowercase().as_str() {
            "white" | "w" => Ok(Self::White),
            "black" | "b" => Ok(Self::Black),
            _ => Err(NameError::new(NameKind::Color, text)),
        }
    }
}
