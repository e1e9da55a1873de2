//! The jobs that need a position with its hash, which the release lacks.

use std::hint::black_box;

use rankfile::chess::{HashedPosition, Move, Role};
use rankfile_benches::search::{Board, Facts};

pub fn hash_leaves(position: &HashedPosition, depth: u32) -> u64 {
    let mut nodes = 0;
    for &legal in &position.legal_moves() {
        let mut next = *position;
        next.play_unchecked(legal);
        black_box((&next, next.polyglot_key()));
        nodes += if depth == 1 { 1 } else { hash_leaves(&next, depth - 1) };
    }
    nodes
}

pub struct Searched(pub HashedPosition);

impl Board for Searched {
    type Move = Move;

    fn key(&self) -> u64 {
        self.0.polyglot_key()
    }

    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    fn pieces(&self, role: usize) -> [u64; 2] {
        let turn = self.0.turn();
        [turn, !turn].map(|color| self.0.placement().pieces(color, Role::ALL[role]).bits())
    }

    fn moves(&self, only_captures: bool, mut visit: impl FnMut(Move, Facts)) {
        let (placement, turn) = (self.0.placement(), self.0.turn());
        let moves = if only_captures { self.0.capturing_moves() } else { self.0.legal_moves() };
        for &legal in &moves {
            let (from, to) = (legal.from(), legal.to());
            let is_capture = placement.by_color(!turn).contains(to);
            let facts = Facts {
                from: from.index(),
                to: to.index(),
                role: legal.role().index(),
                victim: is_capture.then(|| placement.role_at(to)).flatten().map(Role::index),
                promotion: legal.promotion().map(Role::index),
            };
            visit(legal, facts);
        }
    }

    fn after(&self, legal: Move, _: bool) -> Self {
        let mut next = self.0;
        next.play_unchecked(legal);
        Self(next)
    }
}
