//! Putting a piece from the hand on the board.

use alloc::vec::Vec;

use super::{Action, FairyMove, State};
use crate::fairy::definition::catalog::{Kind, Kinds};
use crate::fairy::region::Square;
use crate::fairy::tables::Tables;

/// Why a piece may not be dropped on an empty square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::fairy) enum DropBar {
    OutsideRegion,
    PawnInZone,
    PawnOnFirstRank,
    Doubled,
    Stuck,
}

impl State {
    pub(super) fn add_drops(&self, tables: &Tables, moves: &mut Vec<FairyMove>) {
        for kind in self.hand(self.turn()).kinds().iter() {
            let letter = tables.piece(kind).letter as u8;
            let full_files = self.full_files(tables, kind);
            let promoted = tables.rules.of(kind).promotes_to.filter(|_| tables.rules.drop_promoted);
            for to in tables.rules.size.squares().filter(|&to| !self.is_taken(to)) {
                for (lands_as, is_promoted) in [(Some(kind), false), (promoted, true)] {
                    if lands_as
                        .is_some_and(|form| self.drop_bar(tables, form, to, full_files).is_none())
                    {
                        moves.push(FairyMove {
                            from: to,
                            to,
                            action: Action::Drop { kind, letter, is_promoted },
                        });
                    }
                }
            }
        }
    }

    /// A bit for each file that has as many of the mover's pieces of this kind as it may.
    pub(in crate::fairy) fn full_files(&self, tables: &Tables, kind: Kind) -> u32 {
        let rules = &tables.rules;
        if !rules.drop_no_doubled.contains(kind) {
            return 0;
        }
        let mut counts = [0; 32];
        self.squares_of(self.turn(), Kinds::only(kind))
            .for_each(|square| counts[square.file()] += 1);
        let is_full = |&file: &usize| counts[file] >= rules.drop_no_doubled_count;
        (0..rules.size.columns).filter(is_full).map(|file| 1 << file).sum()
    }

    #[inline]
    pub(in crate::fairy) fn drop_bar(
        &self,
        tables: &Tables,
        kind: Kind,
        to: Square,
        full_files: u32,
    ) -> Option<DropBar> {
        let (rules, us) = (&tables.rules, self.turn());
        let is_pawn = kind == Kind::PAWN;
        let mobility = rules.of(kind).mobility[us.index()].as_ref();
        Some(
            if !rules.drop_region[us.index()].contains(to)
                || mobility.is_some_and(|own| !own.contains(to))
            {
                DropBar::OutsideRegion
            } else if is_pawn
                && !rules.promotion_zone_pawn_drops
                && rules.promotion_region[us.index()].contains(to)
            {
                DropBar::PawnInZone
            } else if is_pawn
                && !rules.first_rank_pawn_drops
                && to.rank() == us.pick(0, rules.size.rows - 1)
            {
                DropBar::PawnOnFirstRank
            } else if full_files >> to.file() & 1 != 0 {
                DropBar::Doubled
            } else if rules.immobility_illegal && tables.moves(kind, us).is_stuck(to) {
                DropBar::Stuck
            } else {
                return None;
            },
        )
    }
}
