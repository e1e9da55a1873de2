//! Who attacks a square, and which moves leave a royal piece attacked.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{Action, FairyMove, State};
use crate::chess::Color;
use crate::fairy::definition::catalog::{Kind, Kinds};
use crate::fairy::piece::paths::{self, FACING, Step, holding};
use crate::fairy::region::{Region, Square, squares_of};
use crate::fairy::tables::Tables;

/// A piece that could take a royal one.
#[derive(Clone, Copy)]
pub(in crate::fairy) struct Check {
    pub(in crate::fairy) royal: Square,
    pub(in crate::fairy) by: Square,
}

impl State {
    /// Visits each piece of `by` with each path on which it would capture on `target`, if the
    /// path were open. `lands` may add [`FACING`].
    #[inline(always)]
    fn each_path<'a, T>(
        &self,
        tables: &'a Tables,
        (target, lands): (Square, u8),
        by: Color,
        mut visit: impl FnMut(Square, &'a [Step]) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let words = tables.attackers(target, by).iter().zip(&self.side(by).0);
        for (index, (aiming, own)) in words.enumerate() {
            for from in squares_of(index, aiming & own) {
                let table = tables.moves(self.at(from).kind(), by);
                if table.may_attack(from, target, tables.words) {
                    for path in paths::paths_to(table.all_steps(from), target, lands | holding(!by))
                    {
                        visit(from, path)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// A piece of `by` that could capture on `target`, with the piece on `lifted` off the board.
    /// If the target is for a king, the other king attacks it by facing it.
    #[inline]
    pub(in crate::fairy) fn attacker(
        &self,
        tables: &Tables,
        (target, kind): (Square, Kind),
        by: Color,
        lifted: Option<Square>,
    ) -> Option<Square> {
        let is_taken = |square| Some(square) != lifted && self.is_taken(square);
        let lands = if kind == Kind::KING { FACING } else { 0 };
        let visit = |from, path| match paths::is_open(path, is_taken) {
            true => ControlFlow::Break(from),
            false => ControlFlow::Continue(()),
        };
        self.each_path(tables, (target, lands), by, visit).break_value()
    }

    fn check_on(&self, tables: &Tables, royal: Square) -> Option<Check> {
        let man = self.at(royal);
        let by = self.attacker(tables, (royal, man.kind()), !man.color(), None)?;
        Some(Check { royal, by })
    }

    /// A check on the king of `color`.
    pub(in crate::fairy) fn king_check(&self, tables: &Tables, color: Color) -> Option<Check> {
        self.check_on(tables, self.king(color)?)
    }

    /// A check on the king of `color`, or on a piece that is royal because it is the last of its kind.
    pub(in crate::fairy) fn check(&self, tables: &Tables, color: Color) -> Option<Check> {
        self.king_check(tables, color).or_else(|| {
            self.pseudo_royals(tables, color).iter().find_map(|royal| self.check_on(tables, royal))
        })
    }

    /// The pieces that are royal because losing one would be extinction.
    pub(super) fn pseudo_royals(&self, tables: &Tables, color: Color) -> Region {
        let rules = &tables.rules;
        if !rules.extinction_pseudo_royal || rules.extinction_kinds == Kinds::ALL {
            return Region::EMPTY;
        }
        let is_scarce = |&kind: &Kind| self.count(color, kind) <= rules.extinction_count + 1;
        self.squares_of(color, rules.extinction_kinds.iter().filter(is_scarce).collect()).collect()
    }

    /// The check that a move would leave on its own side. `after` is the state after it.
    pub(in crate::fairy) fn exposure(
        &self,
        tables: &Tables,
        chosen: FairyMove,
        after: &Self,
    ) -> Option<Check> {
        let us = self.turn();
        if let check @ Some(_) = after.king_check(tables, us) {
            return check;
        }
        let rules = &tables.rules;
        // Taking a royal piece ends the game before any answer.
        if !rules.extinction_pseudo_royal || self.pseudo_royals(tables, !us).contains(chosen.to) {
            return None;
        }
        let mut royals = self.pseudo_royals(tables, us);
        let drops_one = matches!(chosen.action, Action::Drop { kind, .. } if rules.extinction_kinds.contains(kind));
        if drops_one || royals.contains(chosen.from) {
            royals.remove(chosen.from);
            royals.insert(chosen.to);
        }
        if let Action::Choose { kind, .. } = chosen.action
            && rules.extinction_kinds.contains(kind)
        {
            royals = after.pseudo_royals(tables, us);
        }
        royals
            .iter()
            .filter(|&royal| after.side(us).contains(royal))
            .find_map(|royal| after.check_on(tables, royal))
    }
}

/// What one move could open or close towards the mover's king. With it, most moves are known to
/// be legal without being tried.
pub(super) struct Guard<'a> {
    /// The attackers, and their paths, that give check or would after one move.
    threats: Vec<(Square, &'a [Step])>,
    /// The pieces that alone block one of those paths.
    pinned: Region,
    /// Whether any move can matter: the king is in check, or a hopper could gain or lose a hurdle.
    is_alert: bool,
}

impl<'a> Guard<'a> {
    #[inline]
    pub(super) fn new(state: &State, tables: &'a Tables) -> Self {
        let mut guard = Self { threats: Vec::new(), pinned: Region::EMPTY, is_alert: false };
        let Some(king) = state.king(state.turn()) else { return guard };
        let _ = state.each_path(tables, (king, FACING), !state.turn(), |from, path| {
            let before = path[..path.len() - 1].iter().map(|step| step.square);
            let mut blockers = before.filter(|&square| state.is_taken(square));
            match (path[0].beyond > 0, blockers.next(), blockers.next()) {
                (false, Some(only), None) => guard.pinned.insert(only),
                (false, None, _) => guard.is_alert = true,
                (true, ..) if blockers.next().is_none() => guard.is_alert = true,
                _ => return ControlFlow::<()>::Continue(()),
            }
            guard.threats.push((from, path));
            ControlFlow::Continue(())
        });
        guard
    }

    /// Whether the moves from a square need [`allows`](Self::allows).
    #[inline(always)]
    pub(super) fn watches(&self, from: Square) -> bool {
        self.is_alert || self.pinned.contains(from)
    }

    /// Whether the king is safe after another piece moves or is dropped.
    #[inline]
    pub(super) fn allows(&self, state: &State, chosen: FairyMove) -> bool {
        let is_taken =
            |square| square == chosen.to || (square != chosen.from && state.is_taken(square));
        !self
            .threats
            .iter()
            .any(|&(from, path)| from != chosen.to && paths::is_open(path, is_taken))
    }
}
