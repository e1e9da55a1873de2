//! The legal moves.

use alloc::vec::Vec;

use super::attacks::Guard;
use super::state::{Man, Past};
use super::{Action, FairyMove, State};
use crate::fairy::definition::catalog::Kind;
use crate::fairy::piece::paths::{self, EMPTY, holding};
use crate::fairy::region::{Region, Square, squares_of};
use crate::fairy::tables::Tables;

/// Keeps those of `moves[start..]` that pass.
#[inline(always)]
fn retain_from(moves: &mut Vec<FairyMove>, start: usize, mut keep: impl FnMut(FairyMove) -> bool) {
    let mut kept = start;
    for index in start..moves.len() {
        let candidate = moves[index];
        moves[kept] = candidate;
        kept += usize::from(keep(candidate));
    }
    moves.truncate(kept);
}

impl State {
    /// Fills `moves` with the legal ones.
    pub(in crate::fairy) fn generate(&self, tables: &Tables, moves: &mut Vec<FairyMove>) {
        moves.clear();
        if tables.has_early_ends && self.early_end(tables).is_some() {
            return;
        }
        let (rules, us) = (&tables.rules, self.turn());
        let guard = (!tables.needs_trial_moves).then(|| Guard::new(self, tables));
        for (index, &word) in self.side(us).0[..tables.words].iter().enumerate() {
            for from in squares_of(index, word) {
                let start = moves.len();
                self.add_moves_from(tables, from, moves);
                let Some(guard) = &guard else { continue };
                if Some(from) == self.king(us) {
                    retain_from(moves, start, |step| {
                        self.attacker(tables, (step.to, Kind::KING), !us, Some(from)).is_none()
                    });
                } else if guard.watches(from) {
                    retain_from(moves, start, |candidate| guard.allows(self, candidate));
                }
            }
        }

        let mut untried = if guard.is_some() { moves.len() } else { 0 };
        if rules.piece_drops {
            let start = moves.len();
            self.add_drops(tables, moves);
            let is_plain = rules.drop_checks && !self.hand(us).kinds().contains(Kind::KING);
            if let Some(guard) = guard.as_ref().filter(|_| is_plain) {
                retain_from(moves, start, |drop| guard.allows(self, drop));
                untried = moves.len();
            }
        }
        self.add_en_passant(tables, moves);
        self.add_castling(tables, moves);
        if untried < moves.len() {
            let mut after = self.clone();
            retain_from(moves, untried, |candidate| {
                after.copy_from(self);
                after.move_pieces(tables, candidate);
                self.exposure(tables, candidate, &after).is_none()
                    && !after.has_forbidden_check(tables, candidate)
            });
        }

        if rules.must_drop && self.hand(us).kinds().0 & rules.must_drop_kinds.0 != 0 {
            moves.retain(|legal| {
                matches!(legal.action, Action::Drop { kind, .. } if rules.must_drop_kinds.contains(kind))
            });
        }
        if rules.must_capture && moves.iter().any(|&legal| self.is_capture(legal)) {
            moves.retain(|&legal| self.is_capture(legal));
        }
    }

    pub(in crate::fairy) fn legal_moves(&self, tables: &Tables) -> Vec<FairyMove> {
        let mut moves = Vec::with_capacity(64);
        self.generate(tables, &mut moves);
        moves
    }

    /// Whether `played`, which led here, gave a check that the game forbids.
    pub(in crate::fairy) fn has_forbidden_check(&self, tables: &Tables, played: FairyMove) -> bool {
        let is_drop = matches!(played.action, Action::Drop { .. });
        (!tables.rules.checking || (is_drop && !tables.rules.drop_checks))
            && self.king_check(tables, self.turn()).is_some()
    }

    pub(in crate::fairy) fn is_capture(&self, legal: FairyMove) -> bool {
        legal.action == Action::EnPassant || self.side(!self.turn()).contains(legal.to)
    }

    /// Adds the moves of one piece, but for castling and en passant, whether or not they are safe.
    #[inline(always)]
    pub(in crate::fairy) fn add_moves_from(
        &self,
        tables: &Tables,
        from: Square,
        moves: &mut Vec<FairyMove>,
    ) {
        let (man, start) = (self.at(from), moves.len());
        let steps = tables.moves(man.kind(), self.turn()).steps(from);
        let holds = |square| self.at(square).holds();
        for leap in steps.leaps {
            if holds(leap.square) & leap.lands != 0 {
                moves.push(FairyMove { from, to: leap.square, action: Action::Plain });
            }
        }
        for line in paths::lines(steps.lines) {
            paths::walk(line, holds, |to| {
                moves.push(FairyMove { from, to, action: Action::Plain })
            });
        }
        for line in paths::lines(steps.first_moves) {
            paths::walk(line, holds, |to| {
                moves.push(FairyMove { from, to, action: Action::FirstStep })
            });
        }
        if steps.may_repeat {
            remove_repeats(moves, start);
        }
        if steps.may_change || (tables.rules.piece_demotion && man.past() != Past::Itself) {
            self.add_changes(tables, man, moves, start);
        }
    }

    /// Turns `moves[start..]`, which are moves of `man`, into their promotions and demotions, and
    /// keeps each plain move only where that is allowed.
    #[inline(never)]
    fn add_changes(&self, tables: &Tables, man: Man, moves: &mut Vec<FairyMove>, start: usize) {
        let (rules, us, kind) = (&tables.rules, self.turn(), man.kind());
        let zone = &rules.promotion_region[us.index()];
        let is_pawn = rules.promotion_pawns[us.index()].contains(kind);
        let was_promoted = matches!(man.past(), Past::Piece(_));
        let promotes = (rules.of(kind).promotes_to)
            .is_some_and(|promoted| !was_promoted && self.has_room_for(tables, promoted));
        let demotes = rules.piece_demotion && was_promoted;

        let end = moves.len();
        for index in start..end {
            let plain = moves[index];
            let chooses = is_pawn && zone.contains(plain.to);
            if chooses {
                let choices = rules.promotion_choices[us.index()].iter().rev();
                moves.extend(choices.filter(|&kind| self.has_room_for(tables, kind)).map(|kind| {
                    let letter = tables.piece(kind).letter as u8;
                    FairyMove { action: Action::Choose { kind, letter }, ..plain }
                }));
            }
            let may_turn = (zone.contains(plain.to)
                || (kind != Kind::PAWN && zone.contains(plain.from)))
                && (!rules.piece_promotion_on_capture || self.is_taken(plain.to));
            let turns = may_turn && (promotes || demotes);
            if turns {
                let action = if promotes { Action::Promote } else { Action::Demote };
                moves.push(FairyMove { action, ..plain });
            }
            let is_barred = (chooses && rules.mandatory_pawn_promotion)
                || (turns && rules.mandatory_piece_promotion && kind != Kind::PAWN)
                || (rules.immobility_illegal && tables.moves(kind, us).is_stuck(plain.to));
            if !is_barred {
                moves.push(plain);
            }
        }
        moves.drain(start..end);
    }

    /// Whether a promotion may give the side to move another piece of this kind.
    pub(in crate::fairy) fn has_room_for(&self, tables: &Tables, kind: Kind) -> bool {
        let limit = if kind == Kind::KING { Some(1) } else { tables.rules.of(kind).limit };
        limit.is_none_or(|limit| self.count(self.turn(), kind) < limit)
    }

    #[inline]
    pub(in crate::fairy) fn add_en_passant(&self, tables: &Tables, moves: &mut Vec<FairyMove>) {
        let Some(passed) = &self.facts.en_passant else { return };
        let us = self.turn();
        let is_taken = |square| self.is_taken(square);
        for from in self.squares_of(us, tables.rules.en_passant_kinds[us.index()]) {
            let steps = tables.moves(self.at(from).kind(), us).all_steps(from);
            let reaches = |to, lands| {
                paths::paths_to(steps, to, lands).any(|path| paths::is_open(path, is_taken))
            };
            // A move that can be made without capturing is made so.
            let captures =
                |&to: &Square| !is_taken(to) && reaches(to, holding(!us)) && !reaches(to, EMPTY);
            let targets = passed.squares.iter().filter(captures);
            moves.extend(targets.map(|to| FairyMove { from, to, action: Action::EnPassant }));
        }
    }

    /// The leaves of the tree of legal moves.
    pub(super) fn count_leaves(&self, tables: &Tables, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = self.legal_moves(tables);
        if depth == 1 {
            return moves.len() as u64;
        }
        let (mut after, mut replies) = (self.clone(), Vec::with_capacity(128));
        let count = |&legal: &FairyMove| {
            after.copy_from(self);
            after.play(tables, legal);
            if depth > 2 {
                return after.count_leaves(tables, depth - 1);
            }
            after.generate(tables, &mut replies);
            replies.len() as u64
        };
        moves.iter().map(count).sum()
    }
}

/// Keeps the first of the moves to each square.
#[inline(never)]
fn remove_repeats(moves: &mut Vec<FairyMove>, start: usize) {
    let mut seen = Region::EMPTY;
    retain_from(moves, start, |candidate| {
        let is_new = !seen.contains(candidate.to);
        seen.insert(candidate.to);
        is_new
    });
}
