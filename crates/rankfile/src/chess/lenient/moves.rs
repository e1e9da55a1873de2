use alloc::vec::Vec;
use core::fmt;

use crate::chess::{Move, Role, Square};

/// A move of a [`LenientBoard`](super::LenientBoard): two squares that need not make sense on
/// any board. It prints as UCI.
// From the lowest bits up it holds the target, the origin, the promotion and the drop.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LenientMove(u32);

impl LenientMove {
    /// The move that only passes the turn.
    pub const NULL: Self = Self(0);

    /// Any move. A drop has the same square as its origin and its target.
    #[inline]
    pub fn new(from: Square, to: Square, promotion: Option<Role>, drop: Option<Role>) -> Self {
        let number = |role: Option<Role>| role.map_or(0, |role| role.index() + 1);
        Self((to.index() | from.index() << 6 | number(promotion) << 12 | number(drop) << 15) as u32)
    }

    /// A move that neither promotes nor drops.
    #[inline]
    pub fn between(from: Square, to: Square) -> Self {
        Self::new(from, to, None, None)
    }

    /// A position's move. In Chess960 the king castles by taking its rook.
    #[inline]
    pub fn from_move(played: Move, is_chess960: bool) -> Self {
        if played == Move::NULL {
            return Self::NULL;
        }
        let to = played.castling_rook().filter(|_| is_chess960).unwrap_or(played.to());
        Self::new(played.from(), to, played.promotion(), played.is_drop().then(|| played.role()))
    }

    /// Reads UCI to the letter.
    pub fn from_uci(text: &str) -> Option<Self> {
        let square = |at: usize| Square::from_name(text.as_bytes()[at], text.as_bytes()[at + 1]);
        let role = |letter: u8| Role::from_letter(letter.into());
        Some(match *text.as_bytes() {
            [b'0', b'0', b'0', b'0'] => Self::NULL,
            [letter, b'@', _, _] => Self::new(square(2)?, square(2)?, None, Some(role(letter)?)),
            [_, _, _, _] => Self::between(square(0)?, square(2)?),
            [_, _, _, _, letter @ b'a'..=b'z'] => {
                Self::new(square(0)?, square(2)?, Some(role(letter)?), None)
            }
            _ => return None,
        })
    }

    /// The origin.
    #[inline]
    pub fn from(self) -> Square {
        Square::from_bits(self.0 >> 6)
    }

    /// The target.
    #[inline]
    pub fn to(self) -> Square {
        Square::from_bits(self.0)
    }

    /// What the piece becomes.
    #[inline]
    pub fn promotion(self) -> Option<Role> {
        role_of(self.0 as usize >> 12 & 7)
    }

    /// The kind of piece that is dropped.
    #[inline]
    pub fn drop(self) -> Option<Role> {
        role_of(self.0 as usize >> 15 & 7)
    }

    /// The private layout, for the Python package to keep in an atomic.
    #[doc(hidden)]
    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[doc(hidden)]
    #[inline]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

#[inline]
fn role_of(number: usize) -> Option<Role> {
    Role::ALL.get(number.wrapping_sub(1)).copied()
}

impl fmt::Debug for LenientMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for LenientMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (self.from(), self.to());
        match (self.drop(), self.promotion()) {
            (Some(role), _) => write!(f, "{}@{to}", role.letter().to_ascii_uppercase()),
            (_, Some(role)) => write!(f, "{from}{to}{}", role.letter().to_ascii_lowercase()),
            _ if *self == Self::NULL => f.write_str("0000"),
            _ => write!(f, "{from}{to}"),
        }
    }
}

/// The groups that python-chess lists moves in, from the last to the first.
#[derive(Clone, Copy)]
pub(super) enum Group {
    Drop,
    EnPassant,
    DoubleStep,
    Step,
    PawnCapture,
    Castling,
    Piece,
    KingOutOfCheck,
}

/// A generated move. Of two, python-chess lists the greater first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(u64);

impl Ranked {
    /// `target` is the square that orders the moves of one piece: the target, or a castling rook.
    #[inline]
    pub(super) fn new(group: Group, played: LenientMove, target: Square) -> Self {
        let place = match played.drop() {
            // Drops alone come in rising order.
            Some(role) => 0xffff - (role.index() << 6 | target.index()),
            None => played.from().index() << 6 | target.index(),
        };
        Self((group as u64) << 48 | (place as u64) << 32 | u64::from(played.0))
    }

    #[inline]
    pub(super) fn get(self) -> LenientMove {
        LenientMove(self.0 as u32)
    }

    pub(super) fn is_castling(self) -> bool {
        self.0 >> 48 == Group::Castling as u64
    }

    pub(super) fn out_of_check(self) -> Self {
        Self::new(Group::KingOutOfCheck, self.get(), self.get().to())
    }
}

#[inline]
pub(super) fn in_order(mut moves: Vec<Ranked>) -> impl ExactSizeIterator<Item = LenientMove> {
    moves.sort_unstable();
    moves.into_iter().rev().map(Ranked::get)
}
