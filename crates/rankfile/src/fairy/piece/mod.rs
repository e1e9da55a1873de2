//! A piece as data, and the squares that its moves cover.

mod betza;
mod movement;
pub(super) mod paths;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub use movement::Movement;
pub(super) use movement::{Gait, Manner, Origin};

use super::region::{Region, Square};
use super::{PieceError, PieceErrorKind as Kind};
use crate::chess::{Cell, ChessBoard, Color};
use crate::grid::BoardDirection;

/// A kind of piece: a letter, a name, a symbol for each colour, and its moves.
///
/// ```
/// use rankfile::fairy::{FairyPiece, Movement};
/// use rankfile::grid::BoardDirection;
///
/// let cannon = FairyPiece::from_betza('C', "cannon", "mRcpR")?;
/// let lance = FairyPiece::new('L', "lance", [Movement::ride([BoardDirection::NORTH])])?;
/// assert_eq!(lance, FairyPiece::from_betza('L', "lance", "fR")?);
/// assert_eq!(cannon.name(), "cannon");
/// # Ok::<(), rankfile::fairy::PieceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FairyPiece {
    pub(super) letter: char,
    pub(super) name: String,
    pub(super) symbols: Option<[char; 2]>,
    pub(super) gaits: Vec<Gait>,
    /// Where each colour's piece may end a move.
    pub(super) regions: [Region; 2],
    /// Whether it is written as `+` and the letter of what it was, as in shogi.
    pub(super) is_promoted: bool,
}

impl FairyPiece {
    /// The most directions of one piece, over all its movements. A queen has 8.
    pub const MAX_DIRECTIONS: usize = 128;

    /// A piece with these movements.
    ///
    /// # Errors
    /// If the letter is not from A to Z, a direction is `(0,0)` or longer than any board, or
    /// there are too many directions.
    pub fn new(
        letter: char,
        name: &str,
        movements: impl IntoIterator<Item = Movement>,
    ) -> Result<Self, PieceError> {
        Self::of_gaits(letter, name, movements.into_iter().flat_map(Movement::gaits).collect())
    }

    /// A piece that moves as a text in Betza notation says, such as `N`, `mRcpR` or `fmWfcF`.
    ///
    /// # Errors
    /// As [`new`](Self::new), and if the text cannot be read. The span is then a place in it.
    pub fn from_betza(letter: char, name: &str, betza: &str) -> Result<Self, PieceError> {
        Self::of_gaits(letter, name, betza::read(betza)?)
    }

    fn of_gaits(letter: char, name: &str, gaits: Vec<Gait>) -> Result<Self, PieceError> {
        let refuse = |kind, message: String| Err(PieceError::new(kind, 0..0, message));
        if !letter.is_ascii_alphabetic() {
            let letter = letter.escape_debug();
            return refuse(Kind::BadLetter, format!("`{letter}` is not a letter from A to Z"));
        }
        if gaits.len() > Self::MAX_DIRECTIONS {
            let message = format!("a piece has at most {} directions", Self::MAX_DIRECTIONS);
            return refuse(Kind::TooManyDirections, message);
        }
        let is_step = |step: BoardDirection| {
            let length = step.row_change().unsigned_abs().max(step.column_change().unsigned_abs());
            (1..ChessBoard::MAX_SIDE as u32).contains(&length)
        };
        if let Some(gait) = gaits.iter().find(|gait| !is_step(gait.direction)) {
            let message = format!("{} is not a step of 1 to 25 squares", gait.direction);
            return refuse(Kind::BadDirection, message);
        }
        Ok(Self {
            letter: letter.to_ascii_uppercase(),
            name: name.into(),
            symbols: None,
            gaits,
            regions: [Region::ALL; 2],
            is_promoted: false,
        })
    }

    /// The same piece with a symbol for each colour. Without them its letter serves.
    #[must_use]
    pub fn with_symbols(self, white: char, black: char) -> Self {
        Self { symbols: Some([white, black]), ..self }
    }

    /// The same piece, which for one colour may end its moves only on these squares.
    #[must_use]
    pub fn confined(mut self, color: Color, region: impl IntoIterator<Item = Cell>) -> Self {
        self.regions[color.index()] = region.into_iter().map(Square::from).collect();
        self
    }

    /// The capital letter. A piece that is promoted as in shogi keeps the letter that it had.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// The name, as it stands in a sentence.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The symbol of one colour's piece, or its letter: a capital for White.
    pub fn symbol(&self, color: Color) -> char {
        self.symbols.map_or(self.letter_of(color), |symbols| symbols[color.index()])
    }

    /// Whether it is promoted as in shogi, and so has `+` before its letter in a FEN or a diagram.
    pub fn is_promoted(&self) -> bool {
        self.is_promoted
    }

    pub(super) fn letter_of(&self, color: Color) -> char {
        color.pick(self.letter, self.letter.to_ascii_lowercase())
    }
}
