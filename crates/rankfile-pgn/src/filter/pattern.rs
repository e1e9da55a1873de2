//! Patterns such as `Pd4 !Pc* !Pe*`.

use std::str::FromStr;

use rankfile::chess::{Bitboard, File, Piece, Placement, Rank};

use super::FilterError;

#[derive(Clone, Debug)]
pub(super) struct Pattern(Vec<Term>);

#[derive(Clone, Copy, Debug)]
struct Term {
    piece: Piece,
    squares: Bitboard,
    is_forbidden: bool,
}

impl Pattern {
    #[inline]
    pub(super) fn fits(&self, placement: &Placement) -> bool {
        self.0.iter().all(|Term { piece, squares, is_forbidden }| {
            placement.pieces(piece.color(), piece.role()).intersects(*squares) != *is_forbidden
        })
    }

    /// Each piece that must stand on one of some squares.
    pub(super) fn wanted(&self) -> impl Iterator<Item = (Piece, Bitboard)> {
        self.0.iter().filter(|term| !term.is_forbidden).map(|term| (term.piece, term.squares))
    }

    /// The same pattern with the colours swapped, as the other side sees the board.
    pub(super) fn swapped(&self) -> Self {
        let swap = |term: &Term| Term {
            piece: Piece::new(!term.piece.color(), term.piece.role()),
            squares: upside_down(term.squares),
            ..*term
        };
        Self(self.0.iter().map(swap).collect())
    }
}

pub(super) fn upside_down(squares: Bitboard) -> Bitboard {
    Bitboard::from_bits(squares.bits().swap_bytes())
}

impl Term {
    fn parse(text: &str) -> Option<Self> {
        let mut signs = text.chars().peekable();
        let is_forbidden = signs.next_if_eq(&'!').is_some();
        let piece = Piece::from_letter(signs.next()?)?;
        let files = match signs.next()? {
            '*' => Bitboard::FULL,
            file => Bitboard::file(File::from_char(file)?),
        };
        let ranks = match signs.next()? {
            '*' => Bitboard::FULL,
            rank => Bitboard::rank(Rank::from_char(rank)?),
        };
        signs.next().is_none().then_some(Self { piece, squares: files & ranks, is_forbidden })
    }
}

impl FromStr for Pattern {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Self, FilterError> {
        const EXAMPLE: &str = "\"Pd4 nf6 !Pc* r*2\", with capitals for White";
        let term = |term: &str| {
            Term::parse(term).ok_or_else(|| {
                FilterError::new(term, "is not a piece, a file or * and a rank or *", EXAMPLE)
            })
        };
        let terms = text.split(|sign: char| sign == ',' || sign.is_whitespace());
        match terms.filter(|term| !term.is_empty()).map(term).collect::<Result<Vec<_>, _>>()? {
            terms if terms.is_empty() => Err(FilterError::new(text, "has no term", EXAMPLE)),
            terms => Ok(Self(terms)),
        }
    }
}
