use alloc::string::ToString;
use core::fmt;
use core::str::FromStr;

use super::{File, NameError, NameKind, Rank, Role, Square};

/// A square and the kind of piece on it, if any: `d4` or `Qd4`.
///
/// These are ordered by square, from a1 to h8, and then by piece, with the empty square first.
///
/// ```
/// use rankfile::chess::{ChessSquare, File, Role};
///
/// let square: ChessSquare = "Qd4".parse()?;
/// assert_eq!((square.file(), square.piece()), (File::D, Some(Role::Queen)));
/// assert_eq!(square, ChessSquare::from_chars('d', '4', Some(Role::Queen))?);
/// assert!(ChessSquare::from_name("d9", None).is_err());
/// # Ok::<(), rankfile::chess::NameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChessSquare {
    square: Square,
    piece: Option<Role>,
}

impl ChessSquare {
    /// The square where `file` and `rank` cross, holding `piece`.
    pub const fn new(file: File, rank: Rank, piece: Option<Role>) -> Self {
        Self { square: Square::new(file, rank), piece }
    }

    /// The square on a file from `a` to `h` and a rank from `1` to `8`, holding `piece`.
    ///
    /// # Errors
    /// If there is no such file or rank.
    pub fn from_chars(file: char, rank: char, piece: Option<Role>) -> Result<Self, NameError> {
        Ok(Self::new(file.to_string().parse()?, rank.to_string().parse()?, piece))
    }

    /// The square with a name such as `d4`, holding `piece`.
    ///
    /// # Errors
    /// If there is no such square.
    pub fn from_name(name: &str, piece: Option<Role>) -> Result<Self, NameError> {
        Ok(Self { square: name.parse()?, piece })
    }

    /// The square without its piece.
    pub const fn square(self) -> Square {
        self.square
    }

    /// The file.
    pub const fn file(self) -> File {
        self.square.file()
    }

    /// The rank.
    pub const fn rank(self) -> Rank {
        self.square.rank()
    }

    /// The kind of piece on the square.
    pub const fn piece(self) -> Option<Role> {
        self.piece
    }
}

/// The empty square.
impl From<Square> for ChessSquare {
    fn from(square: Square) -> Self {
        Self { square, piece: None }
    }
}

impl fmt::Display for ChessSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(role) = self.piece {
            write!(f, "{role}")?;
        }
        write!(f, "{}", self.square)
    }
}

impl FromStr for ChessSquare {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let piece =
            text.chars().next().filter(char::is_ascii_uppercase).and_then(Role::from_letter);
        Self::from_name(&text[usize::from(piece.is_some())..], piece)
            .map_err(|_| NameError::new(NameKind::ChessSquare, text))
    }
}
