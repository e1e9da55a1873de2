//! What changes during a game. Its methods take the game's tables beside it.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use crate::chess::Color;
use crate::fairy::definition::catalog::{Kind, Kinds};
use crate::fairy::piece::paths::{EMPTY, holding};
use crate::fairy::region::{RANK_STRIDE, Region, Size, Square};

/// What stands on a square: three bits for [`holding`] or [`EMPTY`], six for the kind, and the
/// rest for its [`Past`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::fairy) struct Man(u16);

/// What a piece was before, which is what it is again in a hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::fairy) enum Past {
    Itself,
    /// It was a pawn, and has `~` after its letter in a FEN.
    Pawn,
    /// It was promoted as in shogi, and is written as `+` and the letter of this kind.
    Piece(Kind),
}

impl Man {
    pub(in crate::fairy) const NONE: Self = Self(EMPTY as u16);

    pub(in crate::fairy) fn new(color: Color, kind: Kind, past: Past) -> Self {
        let past = match past {
            Past::Itself => 0,
            Past::Pawn => 1,
            Past::Piece(kind) => 2 + u16::from(kind.0),
        };
        Self(u16::from(holding(color)) | u16::from(kind.0) << 3 | past << 9)
    }

    #[inline(always)]
    pub(in crate::fairy) fn holds(self) -> u8 {
        self.0 as u8 & 7
    }

    pub(in crate::fairy) fn color(self) -> Color {
        if self.holds() == holding(Color::White) { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub(in crate::fairy) fn kind(self) -> Kind {
        Kind((self.0 >> 3) as u8 & 63)
    }

    #[inline(always)]
    pub(in crate::fairy) fn past(self) -> Past {
        match (self.0 >> 9) as u8 {
            0 => Past::Itself,
            1 => Past::Pawn,
            kind => Past::Piece(Kind(kind - 2)),
        }
    }
}

/// One side's pieces in hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::fairy) struct Hand {
    counts: [u16; Kind::COUNT],
    kinds: Kinds,
}

impl Hand {
    pub(in crate::fairy) fn kinds(&self) -> Kinds {
        self.kinds
    }

    pub(in crate::fairy) fn count(&self, kind: Kind) -> usize {
        self.counts[kind.index()].into()
    }

    pub(in crate::fairy) fn len(&self) -> usize {
        self.kinds.iter().map(|kind| self.count(kind)).sum()
    }

    pub(in crate::fairy) fn add(&mut self, kind: Kind, change: i16) {
        let count = &mut self.counts[kind.index()];
        *count = count.saturating_add_signed(change);
        self.kinds.0 = self.kinds.0 & !(1 << kind.0) | u64::from(*count > 0) << kind.0;
    }
}

/// A piece that has just stepped twice or more, and where it may be taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::fairy) struct EnPassant {
    pub(in crate::fairy) victim: Square,
    /// The squares that a FEN lists. The victim's own is among them, unless it is a plain pawn.
    pub(in crate::fairy) squares: Region,
}

/// The king and the rook of a right to castle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::fairy) struct Right {
    pub(in crate::fairy) king: Square,
    pub(in crate::fairy) rook: Square,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::fairy) struct State {
    /// By [`Square::index`].
    men: Vec<Man>,
    pub(in crate::fairy) facts: Box<Facts>,
}

/// The rest of a state, which is copied in one piece. Arrays are by colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::fairy) struct Facts {
    pub(in crate::fairy) sides: [Region; 2],
    pub(in crate::fairy) kings: [Option<Square>; 2],
    pub(in crate::fairy) hands: [Hand; 2],
    pub(in crate::fairy) turn: Color,
    /// Kingside and queenside.
    pub(in crate::fairy) castling: [[Option<Right>; 2]; 2],
    pub(in crate::fairy) en_passant: Option<EnPassant>,
    /// The checks that each side must still give, where they are counted.
    pub(in crate::fairy) checks_left: [u16; 2],
    /// Whether the last move was a mate by a dropped pawn, where that loses.
    pub(in crate::fairy) is_pawn_drop_mate: bool,
    pub(in crate::fairy) halfmoves: u32,
    pub(in crate::fairy) fullmoves: u32,
}

impl State {
    pub(in crate::fairy) fn empty(size: Size) -> Self {
        let facts = Facts {
            sides: [Region::EMPTY; 2],
            kings: [None; 2],
            hands: [Hand { counts: [0; Kind::COUNT], kinds: Kinds::NONE }; 2],
            turn: Color::White,
            castling: [[None; 2]; 2],
            en_passant: None,
            checks_left: [0; 2],
            is_pawn_drop_mate: false,
            halfmoves: 0,
            fullmoves: 1,
        };
        Self { men: vec![Man::NONE; size.rows * RANK_STRIDE], facts: facts.into() }
    }

    /// Becomes a state of the same game, without allocating.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.men.copy_from_slice(&other.men);
        *self.facts = *other.facts;
    }

    /// Whether a repetition rule takes the two for the same position.
    pub(in crate::fairy) fn repeats(&self, other: &Self) -> bool {
        let (halfmoves, fullmoves) = (self.facts.halfmoves, self.facts.fullmoves);
        self.men == other.men && *self.facts == Facts { halfmoves, fullmoves, ..*other.facts }
    }

    /// A key of all but the counters, which no move depends on.
    pub(in crate::fairy) fn transposition_key(&self) -> u128 {
        crate::game::wide_key(&(&self.men, Facts { halfmoves: 0, fullmoves: 0, ..*self.facts }))
    }

    #[inline(always)]
    pub(in crate::fairy) fn turn(&self) -> Color {
        self.facts.turn
    }

    #[inline(always)]
    pub(in crate::fairy) fn at(&self, square: Square) -> Man {
        self.men[square.index()]
    }

    pub(in crate::fairy) fn man(&self, square: Square) -> Option<Man> {
        self.men.get(square.index()).copied().filter(|&man| man != Man::NONE)
    }

    #[inline(always)]
    pub(in crate::fairy) fn is_taken(&self, square: Square) -> bool {
        self.at(square) != Man::NONE
    }

    #[inline(always)]
    pub(in crate::fairy) fn side(&self, color: Color) -> &Region {
        &self.facts.sides[color.index()]
    }

    #[inline(always)]
    pub(in crate::fairy) fn king(&self, color: Color) -> Option<Square> {
        self.facts.kings[color.index()]
    }

    pub(in crate::fairy) fn hand(&self, color: Color) -> &Hand {
        &self.facts.hands[color.index()]
    }

    /// Where one side's pieces of these kinds stand.
    pub(in crate::fairy) fn squares_of(
        &self,
        color: Color,
        kinds: Kinds,
    ) -> impl Iterator<Item = Square> {
        self.side(color).iter().filter(move |&square| kinds.contains(self.at(square).kind()))
    }

    pub(in crate::fairy) fn count(&self, color: Color, kind: Kind) -> usize {
        self.squares_of(color, Kinds::only(kind)).count()
    }

    /// Puts a piece on an empty square.
    #[inline]
    pub(in crate::fairy) fn put(&mut self, square: Square, man: Man) {
        self.men[square.index()] = man;
        self.facts.sides[man.color().index()].insert(square);
        if man.kind() == Kind::KING {
            self.facts.kings[man.color().index()] = Some(square);
        }
    }

    #[inline]
    pub(super) fn take(&mut self, square: Square) -> Option<Man> {
        let man = self.man(square)?;
        self.men[square.index()] = Man::NONE;
        self.facts.sides[man.color().index()].remove(square);
        if man.kind() == Kind::KING {
            self.facts.kings[man.color().index()] = None;
        }
        Some(man)
    }
}
