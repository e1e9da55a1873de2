use std::fmt;

use rankfile::chess::{Move, Role, Square};

use crate::chess::arguments::{piece_type, role_of};

/// A move as python-chess has it: two squares that need not make sense on any board.
/// From the lowest bits up it holds the target, the origin, the promotion and the drop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ply(pub(crate) u32);

impl Ply {
    pub(crate) const NULL: Self = Self(0);

    #[inline]
    pub(crate) fn new(
        from: Square,
        to: Square,
        promotion: Option<Role>,
        drop: Option<Role>,
    ) -> Self {
        let number = |role: Option<Role>| role.map_or(0, piece_type);
        Self((to.index() | from.index() << 6 | number(promotion) << 12 | number(drop) << 15) as u32)
    }

    #[inline]
    pub(crate) fn plain(from: Square, to: Square) -> Self {
        Self::new(from, to, None, None)
    }

    /// In Chess960 the king castles by taking its rook.
    #[inline]
    pub(crate) fn of(played: Move, is_chess960: bool) -> Self {
        if played == Move::NULL {
            return Self::NULL;
        }
        let to = played.castling_rook().filter(|_| is_chess960).unwrap_or(played.to());
        Self::new(played.from(), to, played.promotion(), played.is_drop().then(|| played.role()))
    }

    /// Reads UCI to the letter.
    pub(crate) fn from_uci(text: &str) -> Option<Self> {
        let square = |at: usize| {
            let (file, rank) = (text.as_bytes()[at], text.as_bytes()[at + 1]);
            let is_square = (b'a'..=b'h').contains(&file) && (b'1'..=b'8').contains(&rank);
            is_square.then(|| Square::from_index(usize::from(file - b'a' + 8 * (rank - b'1'))))?
        };
        let role = |letter: u8| role_of(b"pnbrqk".iter().position(|&known| known == letter)? + 1);
        Some(match *text.as_bytes() {
            [b'0', b'0', b'0', b'0'] => Self::NULL,
            [letter, b'@', _, _] => {
                Self::new(square(2)?, square(2)?, None, Some(role(letter.to_ascii_lowercase())?))
            }
            [_, _, _, _] => Self::plain(square(0)?, square(2)?),
            [_, _, _, _, letter] => Self::new(square(0)?, square(2)?, Some(role(letter)?), None),
            _ => return None,
        })
    }

    #[inline]
    pub(crate) fn from(self) -> Square {
        Square::from_index(self.0 as usize >> 6 & 63).unwrap_or(Square::A1)
    }

    #[inline]
    pub(crate) fn to(self) -> Square {
        Square::from_index(self.0 as usize & 63).unwrap_or(Square::A1)
    }

    #[inline]
    pub(crate) fn promotion(self) -> Option<Role> {
        role_of(self.0 as usize >> 12 & 7)
    }

    #[inline]
    pub(crate) fn drop(self) -> Option<Role> {
        role_of(self.0 as usize >> 15 & 7)
    }
}

impl fmt::Display for Ply {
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
pub(crate) struct Listed(u64);

impl Listed {
    /// `aim` is the square that orders the moves of one piece: the target, or a castling rook.
    #[inline]
    pub(super) fn new(group: Group, ply: Ply, aim: Square) -> Self {
        let place = match ply.drop() {
            // Drops alone come in rising order.
            Some(role) => 0xffff - (role.index() << 6 | aim.index()),
            None => ply.from().index() << 6 | aim.index(),
        };
        Self((group as u64) << 48 | (place as u64) << 32 | u64::from(ply.0))
    }

    #[inline]
    pub(crate) fn ply(self) -> Ply {
        Ply(self.0 as u32)
    }

    pub(crate) fn is_castling(self) -> bool {
        self.0 >> 48 == Group::Castling as u64
    }

    pub(crate) fn is_en_passant(self) -> bool {
        self.0 >> 48 == Group::EnPassant as u64
    }

    pub(super) fn out_of_check(self) -> Self {
        Self::new(Group::KingOutOfCheck, self.ply(), self.ply().to())
    }
}
