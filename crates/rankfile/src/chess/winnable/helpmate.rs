//! A best-first search through all positions that can follow, for one in which the loser is mated.
//! If it runs out of positions, there is none.

use alloc::vec;
use alloc::vec::Vec;

use super::Winnability;
use super::guide::{self, GUIDES};
use super::mating_squares::mating_squares;
use super::mobility::Mobility;
use super::queue::Queue;
use super::seen::{Novelty, Seen};
use crate::chess::{Bitboard, Color, Move, Position};

const CORNERS: Bitboard = Bitboard::from_bits(0x8100_0000_0000_0081);

/// A position whose moves have been tried.
struct Expanded {
    position: Position,
    /// Its place among the nodes.
    node: u32,
    /// The squares where the king might still be mated.
    targets: Bitboard,
}

/// A position that was reached, as a move from an expanded one.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    played: Move,
    is_expanded: bool,
}

pub(super) struct HelpmateSearch {
    winner: Color,
    nodes: Vec<Node>,
    expanded: Vec<Expanded>,
    seen: Seen,
    queues: [(Queue, Novelty); GUIDES],
    turn: usize,
}

/// Whether it may have moves that [`Mobility`] knows nothing of.
fn has_special_moves(position: &Position) -> bool {
    position.en_passant().is_some() || !position.setup().castling_rights().is_empty()
}

/// Squares where `winner` might yet mate: the corners alone, if any will do. There are none if a
/// mate is proved impossible.
fn targets(position: &Position, winner: Color) -> Bitboard {
    if position.has_insufficient_material(winner) {
        Bitboard::EMPTY
    } else if has_special_moves(position) {
        CORNERS
    } else {
        let mobility = Mobility::of(position.placement());
        let among = |squares| mating_squares(&mobility, winner, squares).collect::<Bitboard>();
        Some(among(CORNERS)).filter(|it| !it.is_empty()).unwrap_or_else(|| among(!CORNERS))
    }
}

impl HelpmateSearch {
    pub(super) fn new(start: &Position, winner: Color) -> (Self, Winnability) {
        let root = Node { parent: 0, played: Move::NULL, is_expanded: true };
        let (expanded, seen, queues) = Default::default();
        let mut search = Self { winner, nodes: vec![root], expanded, seen, queues, turn: 0 };
        search.seen.insert(start);
        let answer = match start.is_checkmate() && start.turn() != winner {
            true => Winnability::Winnable(Vec::new()),
            false => search.expand(*start, 0, targets(start, winner)),
        };
        (search, answer)
    }

    /// The positions that were reached.
    pub(super) fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Tries the moves of one more position. The guides choose it in turn.
    pub(super) fn step(&mut self) -> Winnability {
        self.turn = (self.turn + 1) % GUIDES;
        let queue = &mut self.queues[self.turn].0;
        let Some(index) =
            core::iter::from_fn(|| queue.pop()).find(|&it| !self.nodes[it as usize].is_expanded)
        else {
            return Winnability::Unwinnable;
        };
        let node = &mut self.nodes[index as usize];
        node.is_expanded = true;
        let parent = &self.expanded[node.parent as usize];
        let mut position = parent.position;
        position.play_unchecked(node.played);
        // Only a move that cannot be taken back can put a mate out of reach.
        let is_final = position.halfmove_clock() == 0
            || parent.position.is_check()
            || has_special_moves(&parent.position);
        let targets = if is_final { targets(&position, self.winner) } else { parent.targets };
        self.expand(position, index, targets)
    }

    fn expand(&mut self, position: Position, node: u32, targets: Bitboard) -> Winnability {
        if targets.is_empty() {
            return Winnability::Unknown;
        }
        let parent = self.expanded.len() as u32;
        self.expanded.push(Expanded { position, node, targets });
        for played in position.legal_moves() {
            let mut child = position;
            child.play_unchecked(played);
            if !self.seen.insert(&child) {
                continue;
            }
            let index = self.nodes.len() as u32;
            self.nodes.push(Node { parent, played, is_expanded: false });
            if position.turn() == self.winner && child.is_checkmate() {
                return Winnability::Winnable(self.line_to(index));
            }
            let estimates = guide::estimates(child.placement(), self.winner, targets);
            for ((queue, novelty), estimate) in self.queues.iter_mut().zip(estimates) {
                queue.push(novelty.priority(estimate, child.placement(), self.winner), index);
            }
        }
        Winnability::Unknown
    }

    fn line_to(&self, mut index: u32) -> Vec<Move> {
        let mut line = Vec::new();
        while index != 0 {
            let node = self.nodes[index as usize];
            line.push(node.played);
            index = self.expanded[node.parent as usize].node;
        }
        line.reverse();
        line
    }
}
