//! Flipping and mirroring, from squares to positions.
//!
//! To flip is to reflect the board. To mirror is to flip it vertically and swap the colours, which
//! gives the other side the same game.

use super::moves::Kind;
use super::{Extras, Move, Placement, Position, Setup, State};
use crate::chess::{Bitboard, Color, Role, Square};

impl Square {
    /// The square on the same file and the opposite rank: a8 for a1.
    #[inline]
    #[must_use]
    pub const fn flip_vertical(self) -> Self {
        Self::from_bits(self.index() as u32 ^ 56)
    }

    /// The square on the same rank and the opposite file: h1 for a1.
    #[inline]
    #[must_use]
    pub const fn flip_horizontal(self) -> Self {
        Self::from_bits(self.index() as u32 ^ 7)
    }
}

impl Bitboard {
    /// The set with its ranks in reverse order.
    #[inline]
    #[must_use]
    pub const fn flip_vertical(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The set with its files in reverse order.
    #[inline]
    #[must_use]
    pub const fn flip_horizontal(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes())
    }
}

impl Placement {
    /// The pieces with the ranks in reverse order. They keep their colours.
    #[must_use]
    pub fn flip_vertical(&self) -> Self {
        self.map(Bitboard::flip_vertical, Color::White)
    }

    /// The pieces with the files in reverse order.
    #[must_use]
    pub fn flip_horizontal(&self) -> Self {
        self.map(Bitboard::flip_horizontal, Color::White)
    }

    /// The pieces flipped vertically, and with their colours swapped.
    #[must_use]
    pub fn mirror(&self) -> Self {
        self.map(Bitboard::flip_vertical, Color::Black)
    }

    /// The pieces on the squares that `flip` gives, with those of `white` as White's.
    fn map(&self, flip: impl Fn(Bitboard) -> Bitboard, white: Color) -> Self {
        Self::from_sets(
            Role::ALL.map(|role| flip(self.by_role(role)).0),
            flip(self.by_color(white)).0,
        )
    }
}

impl Move {
    /// The same move in the [mirrored](Position::mirror) position.
    #[must_use]
    pub fn mirror(self) -> Self {
        match self.kind() {
            Kind::NULL => self,
            Kind::DROP => Self::new(Kind::DROP, self.origin(), self.target().flip_vertical()),
            kind => Self::new(kind, self.origin().flip_vertical(), self.target().flip_vertical()),
        }
    }
}

impl State {
    fn mirror(&self) -> Self {
        Self {
            placement: self.placement.mirror(),
            castling: self.castling.flip_vertical(),
            turn: !self.turn,
            en_passant: self.en_passant.map(Square::flip_vertical),
            ..*self
        }
    }

    fn flip_horizontal(&self) -> Self {
        Self {
            placement: self.placement.flip_horizontal(),
            castling: Bitboard::EMPTY,
            en_passant: self.en_passant.map(Square::flip_horizontal),
            ..*self
        }
    }
}

impl Setup {
    /// As [`Position::mirror`]. The pockets and the check counters change sides too.
    #[must_use]
    pub fn mirror(&self) -> Self {
        let extras = Extras {
            pockets: self.extras.pockets.map(|[white, black]| [black, white]),
            promoted: self.extras.promoted.flip_vertical(),
            remaining_checks: self.extras.remaining_checks.map(|[white, black]| [black, white]),
        };
        Self { state: self.state.mirror(), extras }
    }

    /// As [`Position::flip_horizontal`].
    #[must_use]
    pub fn flip_horizontal(&self) -> Self {
        let extras = Extras { promoted: self.extras.promoted.flip_horizontal(), ..self.extras };
        Self { state: self.state.flip_horizontal(), extras }
    }
}

impl Position {
    /// The same position for the other side: the board is flipped vertically, and the colours,
    /// the turn and the rights are swapped. For a variant, mirror its [`Setup`].
    ///
    /// ```
    /// let position: rankfile::chess::Position = "4k3/8/8/8/8/8/P7/4K2R w K - 3 9".parse()?;
    /// assert_eq!(position.mirror().fen(), "4k2r/p7/8/8/8/8/8/4K3 b k - 3 9");
    /// assert_eq!(position.flip_horizontal().fen(), "3k4/8/8/8/8/8/7P/R2K4 w - - 3 9");
    /// # Ok::<(), rankfile::chess::FenError>(())
    /// ```
    #[must_use]
    pub fn mirror(&self) -> Self {
        Self(self.0.mirror())
    }

    /// The position with its files in reverse order. Castling is not symmetrical, so the rights
    /// to it are dropped.
    #[must_use]
    pub fn flip_horizontal(&self) -> Self {
        Self(self.0.flip_horizontal())
    }
}
