use core::fmt::{self, Write};
use core::str::FromStr;

use super::position::attacks;
use super::{Bitboard, Square};
use super::{Color, NameError, NameKind};
use crate::text::only_char;

/// A kind of piece, written as one of `K Q R B N P`.
///
/// ```
/// use rankfile::chess::Role;
///
/// assert_eq!("N".parse(), Ok(Role::Knight));
/// assert_eq!(Role::Knight.name(), "knight");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// `P`
    Pawn,
    /// `N`
    Knight,
    /// `B`
    Bishop,
    /// `R`
    Rook,
    /// `Q`
    Queen,
    /// `K`
    King,
}

impl Role {
    /// Every role, from pawn to king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn may become in chess, best first.
    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// The place in [`ALL`](Self::ALL), to index tables with.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The upper-case letter.
    #[inline]
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// The role of a letter in either case.
    #[inline]
    pub const fn from_letter(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            'P' => Self::Pawn,
            'N' => Self::Knight,
            'B' => Self::Bishop,
            'R' => Self::Rook,
            'Q' => Self::Queen,
            'K' => Self::King,
            _ => return None,
        })
    }

    /// The usual value, in hundredths of a pawn. A king, which is never traded, has none.
    pub(crate) const fn value(self) -> i32 {
        [100, 310, 325, 500, 930, 0][self.index()]
    }

    /// How early a search tries this piece's move: big captures by small pieces first.
    pub(crate) fn urgency(self, captured: Option<Self>, promotion: Option<Self>) -> i32 {
        captured.map_or(0, |victim| 10 * victim.value() - self.value())
            + promotion.map_or(0, Self::value)
    }

    /// The English name, in lower case.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

impl FromStr for Role {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        only_char(text)
            .and_then(Self::from_letter)
            .ok_or_else(|| NameError::new(NameKind::Role, text))
    }
}

/// A role with a colour, written as its letter: upper case for White.
///
/// ```
/// use rankfile::chess::{Color, Piece, Role};
///
/// let piece = Piece::new(Color::Black, Role::Queen);
/// assert_eq!((piece.letter(), piece.symbol()), ('q', '♛'));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    color: Color,
    role: Role,
}

const SYMBOLS: [[char; 6]; 2] = [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];

impl Piece {
    /// The piece of this colour and role.
    #[inline]
    pub const fn new(color: Color, role: Role) -> Self {
        Self { color, role }
    }

    /// The piece of a letter: upper case for White, lower case for Black.
    #[inline]
    pub const fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        match Role::from_letter(letter) {
            Some(role) => Some(Self::new(color, role)),
            None => None,
        }
    }

    /// The piece of a Unicode chess symbol.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::all().find(|piece| piece.symbol() == symbol)
    }

    /// Whose piece it is.
    #[inline]
    pub const fn color(self) -> Color {
        self.color
    }

    /// What kind of piece it is.
    #[inline]
    pub const fn role(self) -> Role {
        self.role
    }

    /// The letter: upper case for White, lower case for Black.
    #[inline]
    pub const fn letter(self) -> char {
        let letter = self.role.letter();
        self.color.pick(letter, letter.to_ascii_lowercase())
    }

    /// The Unicode chess symbol.
    pub const fn symbol(self) -> char {
        SYMBOLS[self.color.index()][self.role.index()]
    }

    /// The twelve pieces, White's first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Self::new(color, role)))
    }

    pub(crate) fn from_letter_or_symbol(character: char) -> Option<Self> {
        Self::from_letter(character).or_else(|| Self::from_symbol(character))
    }

    /// The squares that it attacks from `square`, up to and including the first of `occupied`
    /// in each direction.
    ///
    /// ```
    /// use rankfile::chess::{Bitboard, Color, Piece, Role, Square};
    ///
    /// let rook = Piece::new(Color::White, Role::Rook);
    /// assert_eq!(rook.attacks(Square::A1, Bitboard::EMPTY).len(), 14);
    /// assert_eq!(rook.attacks(Square::A1, Square::A2.into()).len(), 8);
    /// ```
    #[inline]
    pub fn attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::of(self, square, occupied)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// Reads a letter or a Unicode symbol.
impl FromStr for Piece {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        only_char(text)
            .and_then(Self::from_letter_or_symbol)
            .ok_or_else(|| NameError::new(NameKind::Piece, text))
    }
}
