use alloc::vec::Vec;

use super::state::Right;
use super::{Action, FairyMove, State};
use crate::chess::{CastlingSide, Color};
use crate::fairy::definition::catalog::Kinds;
use crate::fairy::piece::paths::{self, EMPTY};
use crate::fairy::region::Square;
use crate::fairy::tables::Tables;

/// Why a side may not castle.
pub(in crate::fairy) enum CastlingBar {
    NoRight,
    Blocked(Square),
    Attacked { square: Square, by: Square },
}

/// The squares of a rank from one to another, both included, in that order.
fn span(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let (start, end) = (from.file(), to.file());
    let file = move |gone| if end > start { start + gone } else { start - gone };
    (0..=start.abs_diff(end)).map(move |gone| Square::new(file(gone), from.rank()))
}

/// Where the king and the rook land, if the board has those squares.
pub(super) fn landings(
    tables: &Tables,
    side: CastlingSide,
    rank: usize,
) -> Option<(Square, Square)> {
    let king = tables.rules.castling_files[side as usize];
    let rook = if side == CastlingSide::Kingside { king.checked_sub(1)? } else { king + 1 };
    (king.max(rook) < tables.rules.size.columns)
        .then(|| (Square::new(king, rank), Square::new(rook, rank)))
}

impl State {
    /// The pieces that a right in a FEN stands for: the rook on `rook_file`, or else the outermost.
    pub(in crate::fairy) fn find_right(
        &self,
        tables: &Tables,
        color: Color,
        side: CastlingSide,
        rook_file: Option<usize>,
    ) -> Option<Right> {
        let rules = &tables.rules;
        let from_top = rules.size.rows.checked_sub(rules.castling_rank + 1)?;
        let rank = color.pick(rules.castling_rank, from_top);
        landings(tables, side, rank).filter(|_| rules.castling)?;
        let on_rank =
            |kinds| self.squares_of(color, kinds).filter(move |square| square.rank() == rank);
        let kings = || on_rank(Kinds::only(rules.castling_king));
        let king =
            kings().find(|king| kings().count() == 1 || king.file() == rules.castling_king_file)?;
        let outermost = rules.castling_rook_files[side as usize];
        let mut rooks = on_rank(rules.castling_rooks)
            .filter(|rook| rook_file.is_none_or(|file| file == rook.file()));
        let rook = match side {
            CastlingSide::Kingside => {
                rooks.filter(|&rook| rook > king && rook.file() <= outermost).last()
            }
            CastlingSide::Queenside => rooks.find(|&rook| rook < king && rook.file() >= outermost),
        }?;
        Some(Right { king, rook })
    }

    #[inline]
    pub(super) fn add_castling(&self, tables: &Tables, moves: &mut Vec<FairyMove>) {
        if self.facts.castling[self.turn().index()] != [None; 2] {
            moves.extend(
                CastlingSide::ALL.into_iter().filter_map(|side| self.castling(tables, side).ok()),
            );
        }
    }

    /// Castling on one side, which may still leave the king in check where it lands.
    pub(in crate::fairy) fn castling(
        &self,
        tables: &Tables,
        side: CastlingSide,
    ) -> Result<FairyMove, CastlingBar> {
        let us = self.turn();
        let Right { king, rook } =
            self.facts.castling[us.index()][side as usize].ok_or(CastlingBar::NoRight)?;
        let (to, rook_to) = landings(tables, side, king.rank()).ok_or(CastlingBar::NoRight)?;
        let is_other = |&square: &Square| self.is_taken(square) && square != king && square != rook;
        if let Some(square) =
            span(king, to).find(is_other).or_else(|| span(rook, rook_to).find(is_other))
        {
            return Err(CastlingBar::Blocked(square));
        }
        let kind = self.at(king).kind();
        if Some(king) == self.king(us) || self.pseudo_royals(tables, us).contains(king) {
            for square in span(king, to) {
                if let Some(by) = self.attacker(tables, (square, kind), !us, None) {
                    return Err(CastlingBar::Attacked { square, by });
                }
            }
        }
        let is_plain_move = !self.is_taken(to)
            && paths::paths_to(tables.moves(kind, us).all_steps(king), to, EMPTY)
                .any(|path| paths::is_open(path, |square| self.is_taken(square)));
        let rook_file = (to == king || is_plain_move).then_some(rook.file() as u8);
        Ok(FairyMove { from: king, to, action: Action::Castle { side, rook_file } })
    }
}
