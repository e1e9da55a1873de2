//! The way in for [`Minichess`](crate::chess::Minichess), whose pieces and moves are those of chess.

use alloc::string::String;

use super::state::{Man, Past};
use super::{Action, FairyMove, FairyPosition, State};
use crate::chess::{Cell, Color, Piece, Role};
use crate::fairy::FairyGame;
use crate::fairy::definition::catalog::Kind;

/// The catalog starts with the pieces of chess, in their own order.
fn kind_of(role: Role) -> Kind {
    if role == Role::King { Kind::KING } else { Kind(role.index() as u8) }
}

impl FairyGame {
    /// A position that is known to be valid.
    pub(crate) fn with_chess_pieces(
        self,
        pieces: impl Iterator<Item = (Cell, Piece)>,
        turn: Color,
    ) -> FairyPosition {
        let mut state = State::empty(self.tables().rules.size);
        for (cell, piece) in pieces {
            state.put(cell.into(), Man::new(piece.color(), kind_of(piece.role()), Past::Itself));
        }
        state.facts.turn = turn;
        FairyPosition::new(self, state)
    }
}

impl FairyPosition {
    pub(crate) fn set_counters(&mut self, halfmoves: u32, fullmoves: u32) {
        (self.state.facts.halfmoves, self.state.facts.fullmoves) = (halfmoves, fullmoves);
    }

    /// Plays a move of a game with no en passant. One that does not fit the board does nothing.
    pub(crate) fn play_chess_move(&mut self, from: Cell, to: Cell, promotion: Option<Role>) {
        self.chess_move(from, to, promotion)
            .into_iter()
            .for_each(|legal| self.play_unchecked(legal));
    }

    /// The SAN of such a move.
    pub(crate) fn chess_san(&self, from: Cell, to: Cell, promotion: Option<Role>) -> String {
        self.chess_move(from, to, promotion)
            .map_or_else(|| alloc::format!("{from}{to}"), |legal| self.san(legal))
    }

    fn chess_move(&self, from: Cell, to: Cell, promotion: Option<Role>) -> Option<FairyMove> {
        let choose =
            |role: Role| Action::Choose { kind: kind_of(role), letter: role.letter() as u8 };
        let fits = self.state.side(self.turn()).contains(from.into())
            && self.tables().rules.size.contains(to.into());
        fits.then(|| FairyMove {
            from: from.into(),
            to: to.into(),
            action: promotion.map_or(Action::Plain, choose),
        })
    }
}
