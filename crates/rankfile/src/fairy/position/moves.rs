use core::fmt::{self, Write};

use crate::chess::{CastlingSide, Cell};
use crate::fairy::definition::catalog::Kind;
use crate::fairy::region::Square;

/// A move of a [`FairyPosition`](super::FairyPosition) or a [`FairyBoard`](crate::fairy::FairyBoard).
///
/// It prints in UCI as Fairy-Stockfish writes it: `a9a10`, `e7e8q`, `P@c3`, and `d4d5+` for a
/// promotion as in shogi.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(8))] // To be written with one store.
pub struct FairyMove {
    /// For a drop, the same as `to`.
    pub(in crate::fairy) from: Square,
    pub(in crate::fairy) to: Square,
    pub(in crate::fairy) action: Action,
}

/// What a move does. Letters are capitals, as bytes, so that a move prints without its game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::fairy) enum Action {
    Plain,
    /// A step that only a first move can make, after which the piece may be taken en passant.
    FirstStep,
    EnPassant,
    /// UCI has the rook's square for the target if `rook_file` is given, since the king's own
    /// could be that of another move.
    Castle {
        side: CastlingSide,
        rook_file: Option<u8>,
    },
    /// A pawn becomes the piece of its choice.
    Choose {
        kind: Kind,
        letter: u8,
    },
    Promote,
    Demote,
    /// `kind` leaves the hand, and is turned over on the way if it `is_promoted`.
    Drop {
        kind: Kind,
        letter: u8,
        is_promoted: bool,
    },
}

impl FairyMove {
    /// Where the piece stands. A drop has no such square.
    pub fn from(self) -> Option<Cell> {
        (!matches!(self.action, Action::Drop { .. })).then(|| self.from.cell())
    }

    /// Where it lands. In castling that is the king's square.
    pub fn to(self) -> Cell {
        self.to.cell()
    }

    /// The capital letter of the piece that a pawn chooses to become.
    pub fn promotion(self) -> Option<char> {
        if let Action::Choose { letter, .. } = self.action { Some(letter.into()) } else { None }
    }

    /// The target as UCI has it.
    pub(in crate::fairy) fn written_target(self) -> Square {
        match self.action {
            Action::Castle { rook_file: Some(file), .. } => {
                Square::new(file.into(), self.to.rank())
            }
            _ => self.to,
        }
    }
}

impl fmt::Display for FairyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Action::Drop { letter, is_promoted, .. } = self.action {
            let sign = if is_promoted { "+" } else { "" };
            return write!(f, "{sign}{}@{}", char::from(letter), self.to);
        }
        write!(f, "{}{}", self.from, self.written_target())?;
        match self.action {
            Action::Choose { letter, .. } => f.write_char(letter.to_ascii_lowercase().into()),
            Action::Promote => f.write_char('+'),
            Action::Demote => f.write_char('-'),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for FairyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
