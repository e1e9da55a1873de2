//! Finds the lines of a tree that lead to the same position.

use std::fmt::Write;
use std::iter;

use rankfile::chess::Color;
use rankfile_pgn::{NodeId, Tree};
use rustc_hash::FxHashMap;

const MARK: &str = "Transposes to the line ";

/// A line is named by no more than its last plies, lest the marks outgrow the tree.
const LONGEST_NAMED: usize = 60;

pub(super) fn is_mark(comment: &str) -> bool {
    comment.starts_with(MARK)
}

/// Comments on each move with which a line joins the one that most games take to its position.
/// `counts` has every node with its games, each before those that follow it.
pub(super) fn mark(tree: &mut Tree, counts: &[(NodeId, u32)]) {
    let key = |node: NodeId| tree[node].position().repetition_key();
    let mut usual = FxHashMap::default();
    for &(node, games) in counts {
        let best = usual.entry(key(node)).or_insert((node, games));
        if games > best.1 {
            *best = (node, games);
        }
    }
    let joins = |&(node, _): &(NodeId, u32)| {
        let target = usual[&key(node)].0;
        let had_joined = tree[node].parent().map(key) == tree[target].parent().map(key);
        let is_repetition = || way_back(tree, node).take(2 * LONGEST_NAMED).any(|it| it == target);
        (!had_joined && !is_repetition()).then_some((node, target))
    };
    for (node, target) in counts.iter().filter_map(joins).collect::<Vec<_>>() {
        let mark = format!("{MARK}{}", line_to(tree, target));
        tree[node].comments_mut().push(mark);
    }
}

fn way_back(tree: &Tree, from: NodeId) -> impl Iterator<Item = NodeId> {
    iter::successors(Some(from), |&node| tree[node].parent())
}

fn line_to(tree: &Tree, end: NodeId) -> String {
    let step = |node: NodeId| Some((tree[tree[node].parent()?].position(), tree[node].played()?));
    let steps: Vec<_> = way_back(tree, end).take(LONGEST_NAMED).filter_map(step).collect();
    let mut text = String::new();
    for (position, played) in steps.into_iter().rev() {
        let (number, san) = (position.fullmove_number(), position.san(played));
        let _ = match position.turn() {
            Color::White => write!(text, " {number}. {san}"),
            Color::Black if text.is_empty() => write!(text, " {number}... {san}"),
            Color::Black => write!(text, " {san}"),
        };
    }
    text.trim_start().into()
}
