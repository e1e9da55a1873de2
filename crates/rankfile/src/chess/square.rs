use core::fmt;
use core::str::FromStr;

use super::{File, NameError, NameKind, Rank};
use crate::grid::BoardPosition;

/// A square of the 8x8 board. They are numbered and ordered a1 = 0, h1 = 7, h8 = 63.
///
/// ```
/// use rankfile::chess::{File, Rank, Square};
///
/// let square: Square = "d4".parse()?;
/// assert_eq!(square, Square::D4);
/// assert_eq!((square.file(), square.rank()), (File::D, Rank::Fourth));
/// # Ok::<(), rankfile::chess::NameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! named_squares {
    ($($name:ident)*) => {
        impl Square {$(
            #[doc = concat!("The square ", stringify!($name), ".")]
            pub const $name: Self = {
                let name = stringify!($name).as_bytes();
                Self(name[0] - b'A' + 8 * (name[1] - b'1'))
            };
        )*}
    };
}

named_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square where `file` and `rank` cross.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self(file as u8 + 8 * rank as u8)
    }

    /// The square numbered `index`, from 0 to 63.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square at a grid position, where a8 is `(0,0)`.
    pub const fn from_position(position: BoardPosition) -> Option<Self> {
        if !position.in_square(8) {
            return None;
        }
        Some(Self((position.column() + 8 * (7 - position.row())) as u8))
    }

    /// Every square, from a1 to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..64).map(Self)
    }

    /// The number, from 0 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but lets the compiler drop bounds checks.
        (self.0 & 63) as usize
    }

    /// The file.
    #[inline]
    pub const fn file(self) -> File {
        File::ALL[self.file_index()]
    }

    /// The rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.rank_index()]
    }

    /// The grid position, where a8 is `(0,0)`.
    pub const fn position(self) -> BoardPosition {
        BoardPosition::new(7 - self.rank_index() as i32, self.file_index() as i32)
    }

    /// Whether it is a light square, as h1 is.
    pub const fn is_light(self) -> bool {
        (self.file_index() + self.rank_index()) % 2 == 1
    }

    #[inline]
    pub(crate) const fn file_index(self) -> usize {
        self.index() & 7
    }

    #[inline]
    pub(crate) const fn rank_index(self) -> usize {
        self.index() >> 3
    }

    /// The square numbered by the low six bits.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self((bits & 63) as u8)
    }

    /// The square `offset` numbers further on, which the caller knows to exist.
    #[inline]
    pub(crate) const fn offset(self, offset: i32) -> Self {
        Self::from_bits((self.0 as i32 + offset) as u32)
    }

    /// The square on this one's rank and on `file`.
    #[inline]
    pub(crate) const fn with_file(self, file: File) -> Self {
        Self(self.0 & 56 | file as u8)
    }

    /// The two characters of the name.
    #[inline]
    pub(crate) const fn name(self) -> [u8; 2] {
        [b'a' + self.file_index() as u8, b'1' + self.rank_index() as u8]
    }

    #[inline]
    pub(crate) const fn from_name(file: u8, rank: u8) -> Option<Self> {
        let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        if file | rank < 8 { Some(Self(file + 8 * rank)) } else { None }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let square = match *text.as_bytes() {
            [file, rank] => Self::from_name(file, rank),
            _ => None,
        };
        square.ok_or_else(|| NameError::new(NameKind::Square, text))
    }
}
