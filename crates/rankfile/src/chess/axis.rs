//! Files and ranks: the two axes of the 8x8 board.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{NameError, NameKind};
use crate::text::only_char;

macro_rules! axis {
    ($name:ident, $first:literal, [$($variant:ident),*]) => {
        impl $name {
            /// All eight, in order.
            pub const ALL: [Self; 8] = [$(Self::$variant),*];

            /// The one at `index`, from 0 to 7.
            #[inline]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < 8 { Some(Self::ALL[index]) } else { None }
            }

            /// The place in [`ALL`](Self::ALL).
            #[inline]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The one that `character` names.
            #[inline]
            pub const fn from_char(character: char) -> Option<Self> {
                Self::from_index((character as usize).wrapping_sub($first as usize))
            }

            /// The character that names it.
            #[inline]
            pub const fn char(self) -> char {
                ($first + self as u8) as char
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_char(self.char())
            }
        }

        impl FromStr for $name {
            type Err = NameError;

            fn from_str(text: &str) -> Result<Self, NameError> {
                only_char(text)
                    .and_then(Self::from_char)
                    .ok_or_else(|| NameError::new(NameKind::$name, text))
            }
        }
    };
}

/// A column of the board, from `a` on White's left to `h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum File {
    /// `a`
    A,
    /// `b`
    B,
    /// `c`
    C,
    /// `d`
    D,
    /// `e`
    E,
    /// `f`
    F,
    /// `g`
    G,
    /// `h`
    H,
}

axis!(File, b'a', [A, B, C, D, E, F, G, H]);

/// A row of the board, from `1` on White's side to `8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// `1`
    First,
    /// `2`
    Second,
    /// `3`
    Third,
    /// `4`
    Fourth,
    /// `5`
    Fifth,
    /// `6`
    Sixth,
    /// `7`
    Seventh,
    /// `8`
    Eighth,
}

axis!(Rank, b'1', [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth]);
