//! FEN as python-chess writes it, which keeps some of what the rules crate would drop.

use rankfile::chess::{Bitboard, Color, File, Rank, Role, Setup, Square};

use super::geometry::back_rank;
use super::{Rules, State};

impl State {
    /// The first field, with `~` after each piece on `marked`.
    pub(crate) fn board_fen(&self, marked: Bitboard) -> String {
        if let Some(placement) = self.placement().filter(|_| marked.is_empty()) {
            return placement.to_string();
        }
        let mut text = String::new();
        for rank in Rank::ALL.into_iter().rev() {
            for square in File::ALL.map(|file| Square::new(file, rank)) {
                match (self.piece_at(square), text.bytes().last()) {
                    (Some(piece), _) => {
                        text.push(piece.letter());
                        text.extend(marked.contains(square).then_some('~'));
                    }
                    (None, Some(run @ b'1'..=b'7')) => {
                        text.pop();
                        text.push(char::from(run + 1));
                    }
                    (None, _) => text.push('1'),
                }
            }
            text.extend((rank != Rank::First).then_some('/'));
        }
        text
    }

    /// The castling field. In X-FEN an outermost rook is `K` or `Q`, and only another has its file.
    pub(crate) fn castling_fen(&self, is_shredder: bool) -> String {
        let (rights, mut text) = (self.clean_castling(), String::new());
        for color in Color::ALL {
            let rooks = self.pieces(color, Role::Rook) & back_rank(color);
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

    /// Takes a FEN of chess that is written just as the rules crate writes it, and no other.
    pub(crate) fn read_usual_fen(&mut self, text: &str) -> bool {
        let is_plain = self.rules == Rules::Chess && !text.contains(['[', '+']);
        let has_usual_rights = |setup: &Setup, color| {
            setup.placement().pieces(color, Role::King).len() == 1
                && (setup.castling_rights() & back_rank(color)).len() <= 2
        };
        let setup = Setup::from_fen(text).ok().filter(|setup| {
            is_plain
                && setup.fen() == text
                && Color::ALL.into_iter().all(|color| has_usual_rights(setup, color))
        });
        let Some(setup) = setup else { return false };
        self.set_placement(setup.placement(), setup.promoted());
        (self.turn, self.castling) = (setup.turn(), setup.castling_rights());
        (self.halfmoves, self.fullmoves) = (setup.halfmove_clock(), setup.fullmove_number().max(1));
        self.en_passant = setup.en_passant();
        true
    }

    /// Takes the first field of a FEN, or says what is wrong with it.
    pub(crate) fn read_board_fen(&mut self, text: &str) -> Result<(), String> {
        let ranks = text.split('/').count();
        if ranks != 8 {
            return Err(format!("expected 8 rows, found {ranks},"));
        }
        if let Some(stray) = text.chars().find(|&c| !"pnbrqkPNBRQK12345678/~".contains(c)) {
            return Err(format!("invalid character {stray:?}"));
        }
        let setup = Setup::from_fen(&format!("{text} w"))
            .map_err(|error| format!("{error}, at column {}", error.span().start + 1))?;
        self.set_placement(setup.placement(), setup.promoted());
        Ok(())
    }
}
