//! FEN, SAN and UCI on a board of any size.

use alloc::string::String;
use core::fmt;

use super::position::checker;
use super::{Minichess, MinichessRules};
use crate::chess::notation::fen_placement;
use crate::chess::notation::fen_read::{Fields, Places};
use crate::chess::notation::pattern::Pattern;
use crate::chess::notation::resolve::{self, MoveContext};
use crate::chess::{
    Cell, ChessBoard, ChessMove, Color, FenError, FenErrorKind, IllegalReason, Language, MoveError,
    Outcome, Role,
};
use crate::text::span_of;

impl Minichess {
    /// The position of a FEN of any size, in which a run of empty squares may have two digits.
    /// The position prints as such a FEN too.
    ///
    /// # Errors
    /// If the text is not the FEN of a valid position.
    pub fn from_fen(text: &str, rules: MinichessRules) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let placement = fields.placement()?;
        let layout = fen_placement::read(placement, text, None)?;
        let turn = fields.turn()?;
        if let Some(right) = fields.right().or_else(|| fields.right()) {
            return Err(fields.error(FenErrorKind::NoSuchRight, right));
        }
        let (halfmoves, fullmoves) = fields.counters()?;
        fields.finish()?;

        let board = layout.board();
        let places = Places::of_board(span_of(placement, text), layout);
        let mut position = Self::new(board, turn, rules).map_err(|error| places.locate(&error))?;
        position.position.set_counters(halfmoves, fullmoves.max(1));
        Ok(position)
    }

    /// The legal move that `text` names, in any of the ways that
    /// [`Position::parse_san`](crate::chess::Position::parse_san) reads.
    ///
    /// # Errors
    /// If the text names no legal move, or several.
    pub fn parse_san(&self, text: &str) -> Result<ChessMove, MoveError> {
        resolve::read(&MinichessContext(self), text, Language::English)
    }

    /// The legal move that a text such as `a2a3` or `b9b10q` names.
    ///
    /// # Errors
    /// If the text names no legal move.
    pub fn parse_uci(&self, text: &str) -> Result<ChessMove, MoveError> {
        resolve::read_uci(&MinichessContext(self), text)
    }

    /// The SAN of a legal move, with `+` or `#`.
    pub fn san(&self, legal: ChessMove) -> String {
        let (from, to) = legal.cells();
        self.position.chess_san(from, to, legal.promotion())
    }

    /// The piece that would give check after the mover's piece on `from` went to `to`.
    fn exposure(&self, from: Cell, to: Cell) -> Option<(Role, Cell)> {
        let mut board = self.board().clone();
        board.put(to, board.piece_on(from));
        board.put(from, None);
        checker(&board, self.turn())
    }
}

impl fmt::Display for Minichess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}

/// A position as the reader of moves sees it.
pub(super) struct MinichessContext<'a>(pub(super) &'a Minichess);

impl MoveContext for MinichessContext<'_> {
    type Move = ChessMove;

    fn turn(&self) -> Color {
        self.0.turn()
    }

    fn board(&self) -> ChessBoard {
        self.0.board().clone()
    }

    fn columns(&self) -> usize {
        self.0.board().columns()
    }

    fn promotions(&self) -> &[Role] {
        self.0.rules.promotions()
    }

    fn final_outcome(&self) -> Option<Outcome> {
        self.0.final_outcome()
    }

    fn name(&self, legal: ChessMove) -> String {
        self.0.san(legal)
    }

    fn matching_moves(&self, pattern: &Pattern, found: &mut impl FnMut(ChessMove)) {
        let Pattern::Normal(normal) = pattern else { return };
        let fits = |legal: &ChessMove| {
            let (from, to) = legal.cells();
            to == normal.to
                && normal.starts_on(from)
                && normal.allows(legal.piece().role())
                && legal.promotion() == normal.promotion
        };
        self.0.legal_moves().into_iter().filter(fits).for_each(found);
    }

    fn why_special_is_illegal(&self, _: &Pattern) -> Option<IllegalReason> {
        None
    }

    fn obstacle(&self, board: &ChessBoard, from: Cell, to: Cell) -> Option<IllegalReason> {
        board.obstacle(from, to, self.0.rules.double_step)
    }

    fn why_illegal(&self, from: Cell, to: Cell, _: Option<Role>) -> IllegalReason {
        let (Some((by, at)), Some(piece)) =
            (self.0.exposure(from, to), self.0.board().piece_on(from))
        else {
            return IllegalReason::OtherPosition;
        };
        match piece.role() {
            _ if self.0.is_check() => IllegalReason::LeavesKingInCheck { by, at },
            Role::King => IllegalReason::PutsKingInCheck { by, at },
            role => IllegalReason::Pinned { role, from, by, at },
        }
    }
}
