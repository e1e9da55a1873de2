//! The fields of a FEN, for boards that have no [`Setup`](crate::chess::Setup) too.

use alloc::format;
use alloc::string::{String, ToString};

use super::LenientBoard;
use crate::chess::notation::fen_placement;
use crate::chess::{Bitboard, Color, Role};

impl LenientBoard {
    /// The first field of the FEN, with `~` after each piece on `marked`.
    #[doc(hidden)]
    pub fn board_fen(&self, marked: Bitboard) -> String {
        if let Some(placement) = self.placement().filter(|_| marked.is_empty()) {
            return placement.to_string();
        }
        fen_placement::write(8, 8, |cell| {
            let square = cell.square()?;
            let mark = if marked.contains(square) { "~" } else { "" };
            Some(format!("{}{mark}", self.piece_at(square)?))
        })
    }

    /// The castling field of the FEN. In X-FEN an outermost rook is `K` or `Q`, and only another has its file.
    #[doc(hidden)]
    pub fn castling_fen(&self, is_shredder: bool) -> String {
        let (rights, mut text) = (self.clean_castling_rights(), String::new());
        for color in Color::ALL {
            let rooks = self.pieces(color, Role::Rook) & Bitboard::rank(color.back_rank());
            for rook in (rights & rooks).into_iter().rev() {
                let letter = match self.home_king(color).filter(|_| !is_shredder) {
                    Some(king) if rook > king && rooks.last() == Some(rook) => 'k',
                    Some(king) if rook < king && rooks.first() == Some(rook) => 'q',
                    _ => rook.file().char(),
                };
                text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
            }
        }
        if text.is_empty() { "-".into() } else { text }
    }
}
