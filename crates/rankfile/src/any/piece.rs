//! A piece or a stone of any game.

use alloc::format;
use alloc::string::{String, ToString};

use crate::chess::{Color, Piece};
use crate::fairy::FairyPiece;
use crate::game::Player;

/// What stands on a square of an [`AnyBoard`](super::AnyBoard), or is held in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnyPiece {
    /// Whose it is.
    pub owner: Player,
    /// As a diagram has it: `N`, `q`, `+P`, or `X` and `O` for stones.
    pub letter: String,
    /// As it is spoken: `white knight`, `black disc` or `x`.
    pub name: String,
    /// What it looks like.
    pub look: Look,
}

/// How an [`AnyPiece`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// As this piece of chess.
    Chess(Piece),
    /// By its letter.
    Letter,
    /// As a black or a white disc.
    Disc,
    /// As a cross or a nought.
    Mark,
}

impl From<Piece> for AnyPiece {
    fn from(piece: Piece) -> Self {
        Self {
            owner: piece.color().into(),
            letter: piece.letter().to_string(),
            name: format!("{} {}", piece.color(), piece.role().name()),
            look: Look::Chess(piece),
        }
    }
}

impl AnyPiece {
    /// One side's piece of a kind.
    pub fn fairy(color: Color, piece: &FairyPiece) -> Self {
        let (plus, letter) = (if piece.is_promoted() { "+" } else { "" }, piece.letter());
        let usual = Piece::from_symbol(piece.symbol(color)).filter(|_| !piece.is_promoted());
        Self {
            owner: color.into(),
            letter: format!("{plus}{}", color.pick(letter, letter.to_ascii_lowercase())),
            name: format!("{color} {}", piece.name()),
            look: usual.map_or(Look::Letter, |usual| Look::Chess(Piece::new(color, usual.role()))),
        }
    }

    pub(super) fn stone(owner: Player, look: Look) -> Self {
        let (letter, disc) = if owner == Player::First { ("X", "black") } else { ("O", "white") };
        let name = if look == Look::Disc { format!("{disc} disc") } else { letter.to_lowercase() };
        Self { owner, letter: letter.into(), name, look }
    }
}
