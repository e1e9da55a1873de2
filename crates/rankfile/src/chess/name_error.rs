use alloc::boxed::Box;
use core::fmt;
use core::ops::Range;

use crate::text::Quoted;

/// A text that is not the name of a square, a piece or the like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameError {
    kind: NameKind,
    text: Box<str>,
}

/// What a [`NameError`]'s text should have named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameKind {
    /// A [`File`](super::File).
    File,
    /// A [`Rank`](super::Rank).
    Rank,
    /// A [`Square`](super::Square).
    Square,
    /// A [`ChessSquare`](super::ChessSquare).
    ChessSquare,
    /// A [`Cell`](super::Cell).
    Cell,
    /// A [`Color`](super::Color).
    Color,
    /// A [`Role`](super::Role).
    Role,
    /// A [`Piece`](super::Piece).
    Piece,
    /// A [`Language`](super::Language).
    Language,
    /// A [`Variant`](super::variant::Variant).
    Variant,
}

impl NameError {
    pub(super) fn new(kind: NameKind, text: &str) -> Self {
        Self { kind, text: text.into() }
    }

    /// What the text should have named.
    pub fn kind(&self) -> NameKind {
        self.kind
    }

    /// The bytes of the text that are at fault: a name is wrong as a whole.
    pub fn span(&self) -> Range<usize> {
        0..self.text.len()
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = match self.kind {
            NameKind::File => "a file from a to h",
            NameKind::Rank => "a rank from 1 to 8",
            NameKind::Square => "a square from a1 to h8",
            NameKind::ChessSquare => "a square such as d4 or Qd4",
            NameKind::Cell => "a square from a1 to z26",
            NameKind::Color => "white or black",
            NameKind::Role => "one of K, Q, R, B, N and P",
            NameKind::Piece => "one of KQRBNP, kqrbnp and the piece symbols",
            NameKind::Language => {
                "English, German, French, Spanish, Italian, Dutch, Swedish, Portuguese, Polish, Czech, Hungarian or Russian"
            }
            NameKind::Variant => "a known variant",
        };
        write!(f, "`{}` is not {expected}", Quoted(&self.text))
    }
}

impl core::error::Error for NameError {}
