//! Making a move.

use super::castling::landings;
use super::state::{EnPassant, Man, Past};
use super::{Action, FairyMove, State};
use crate::chess::{CastlingSide, Color};
use crate::fairy::definition::catalog::{Kind, Kinds};
use crate::fairy::piece::paths::{self, EMPTY, holding};
use crate::fairy::region::{Region, Square};
use crate::fairy::tables::Tables;

impl State {
    /// Plays a legal move.
    #[inline]
    pub(in crate::fairy) fn play(&mut self, tables: &Tables, legal: FairyMove) {
        let (rules, us) = (&tables.rules, self.turn());
        self.move_pieces(tables, legal);
        if rules.check_counting && self.king_check(tables, !us).is_some() {
            let left = &mut self.facts.checks_left[us.index()];
            *left = left.saturating_sub(1);
        }
        self.facts.is_pawn_drop_mate = rules.pawn_drop_mate_illegal
            && matches!(legal.action, Action::Drop { kind: Kind::SHOGI_PAWN, .. })
            && self.king_check(tables, !us).is_some_and(|check| check.by == legal.to)
            && self.legal_moves(tables).is_empty();
    }

    /// All of [`play`](Self::play) that does not depend on checks.
    pub(in crate::fairy) fn move_pieces(&mut self, tables: &Tables, legal: FairyMove) {
        let (us, passed) = (self.turn(), self.facts.en_passant.take());
        let is_progress = match legal.action {
            Action::Drop { kind, is_promoted, .. } => {
                self.facts.hands[us.index()].add(kind, -1);
                let promoted = tables.rules.of(kind).promotes_to.filter(|_| is_promoted);
                let (kind, past) =
                    promoted.map_or((kind, Past::Itself), |form| (form, Past::Piece(kind)));
                self.put(legal.to, Man::new(us, kind, past));
                true
            }
            Action::Castle { side, .. } => {
                self.castle(tables, side);
                false
            }
            Action::EnPassant => {
                self.carry(tables, legal, passed.map_or(legal.to, |passed| passed.victim))
            }
            _ => self.carry(tables, legal, legal.to),
        };
        let facts = &mut self.facts;
        for right in facts.castling.as_flattened_mut() {
            right.take_if(|right| {
                [right.king, right.rook].iter().any(|&at| at == legal.from || at == legal.to)
            });
        }
        facts.halfmoves = if is_progress { 0 } else { facts.halfmoves.saturating_add(1) };
        facts.fullmoves = facts.fullmoves.saturating_add(us.pick(0, 1));
        facts.turn = !us;
    }

    /// Moves a piece and captures on `victim`. Says whether that resets the clock.
    #[inline]
    fn carry(&mut self, tables: &Tables, legal: FairyMove, victim: Square) -> bool {
        let (rules, us) = (&tables.rules, self.turn());
        let Some(man) = self.take(legal.from) else { return false };
        let captured = self.take(victim);
        if let Some(captured) = captured.filter(|_| rules.captures_to_hand) {
            self.facts.hands[us.index()].add(kind_in_hand(tables, captured), 1);
        }
        let kind = man.kind();
        let arrives = match (legal.action, rules.of(kind).promotes_to, man.past()) {
            (Action::Choose { kind, .. }, ..) => {
                let is_tracked = rules.captures_to_hand && !rules.drop_loop;
                Man::new(us, kind, if is_tracked { Past::Pawn } else { Past::Itself })
            }
            (Action::Promote, Some(promoted), _) => Man::new(us, promoted, Past::Piece(kind)),
            (Action::Demote, _, Past::Piece(before)) => Man::new(us, before, Past::Itself),
            _ => man,
        };
        self.put(legal.to, arrives);
        if legal.action == Action::FirstStep && captured.is_none() {
            self.facts.en_passant = self.passage(tables, legal.from, legal.to);
        }
        let can_return = || {
            paths::paths_to(tables.moves(kind, us).all_steps(legal.to), legal.from, EMPTY)
                .next()
                .is_some()
        };
        captured.is_some()
            || kind == Kind::PAWN
            || matches!(legal.action, Action::Choose { .. })
            || (legal.action == Action::Promote && !rules.piece_demotion)
            || (rules.n_move_kinds[us.index()].contains(kind) && !can_return())
    }

    fn castle(&mut self, tables: &Tables, side: CastlingSide) {
        let us = self.turn();
        let Some(right) = self.facts.castling[us.index()][side as usize] else { return };
        let Some((king_to, rook_to)) = landings(tables, side, right.king.rank()) else { return };
        for (man, to) in [(self.take(right.king), king_to), (self.take(right.rook), rook_to)] {
            man.into_iter().for_each(|man| self.put(to, man));
        }
        if tables.rules.opposite_castling {
            self.facts.castling[(!us).index()][side as usize] = None;
        }
    }

    /// Where the piece that has just made a first step to `to` may be taken en passant.
    fn passage(&self, tables: &Tables, from: Square, to: Square) -> Option<EnPassant> {
        let (us, is_pawn) = (self.turn(), self.at(to).kind() == Kind::PAWN);
        let region = &tables.rules.en_passant_region[(!us).index()];
        let squares: Region = from
            .between(to)
            .chain((!is_pawn).then_some(to))
            .filter(|&at| region.contains(at))
            .collect();
        let passage = EnPassant { victim: to, squares };
        self.is_worth_noting(tables, &passage, !us).then_some(passage)
    }

    /// Whether a FEN has the squares. After a plain pawn, it has them only if a pawn of `taker`
    /// attacks one, or other pieces capture en passant too.
    pub(in crate::fairy) fn is_worth_noting(
        &self,
        tables: &Tables,
        passage: &EnPassant,
        taker: Color,
    ) -> bool {
        let pawns = Kinds::only(Kind::PAWN);
        let takers = tables.rules.en_passant_kinds[taker.index()].0 & tables.kinds.0;
        let is_attacked = |target: Square| {
            let diagonal = |file| {
                Some(Square::new(file, target.rank().checked_add_signed(taker.pick(-1, 1))?))
            };
            let files = [target.file().checked_sub(1), Some(target.file() + 1)];
            (files.into_iter().filter_map(|file| self.man(diagonal(file?)?)))
                .any(|man| man.holds() == holding(taker) && man.kind() == Kind::PAWN)
        };
        let is_always_noted =
            self.at(passage.victim).kind() != Kind::PAWN || takers & !pawns.0 != 0;
        passage.squares.iter().any(|target| is_always_noted || is_attacked(target))
    }
}

/// What a captured piece is in the hand.
fn kind_in_hand(tables: &Tables, captured: Man) -> Kind {
    let pawns = tables.rules.promotion_pawns[captured.color().index()];
    match captured.past() {
        Past::Piece(before) if !tables.rules.drop_loop => before,
        Past::Pawn => Kinds(pawns.0 & tables.kinds.0).iter().next().unwrap_or(captured.kind()),
        _ => captured.kind(),
    }
}
