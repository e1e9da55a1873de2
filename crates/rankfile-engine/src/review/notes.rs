//! Writes a review into a game.
//!
//! What is added carries a `[%rankfile …]` command, which viewers hide, so that a later review
//! can tell it from what people or other programs wrote.

use rankfile::chess::Color;
use rankfile_pgn::commands::{Eval, Score};
use rankfile_pgn::{Node, NodeId, Tree};

use super::{Judgement, Review};

const MARK: &str = "[%rankfile";
/// After a note about a move that we also gave its glyph.
const WITH_GLYPH: &str = "glyph";
/// After a note about a move that had a glyph already.
const NOTE_ONLY: &str = "note";
/// On the first move of a variation.
const LINE: &str = "line";

impl Review {
    /// Writes the review into the tree of the game: `[%eval]`, the tags `WhiteAccuracy` and
    /// `BlackAccuracy`, and for each bad move a glyph, a note and the better line.
    ///
    /// What an earlier review wrote is replaced, and so is any other `[%eval]` of the main line.
    /// All else stays, and a move that has a glyph from `!!` to `??` gets no second one. If the
    /// tree has other moves than the game, it is annotated as far as they agree.
    pub fn annotate(&self, tree: &mut Tree) {
        let nodes: Vec<_> = tree.main_line().collect();
        let mut parent = tree.root();
        if *tree[parent].position() != self.game.start {
            return;
        }
        for ((node, reviewed), before) in nodes.into_iter().zip(&self.moves).zip(&self.evaluations)
        {
            if tree[node].played() != Some(reviewed.played) {
                break;
            }
            remove_note(&mut tree[node]);
            remove_lines(tree, parent);
            // `#0` would not say who has won.
            if let Some(score) = reviewed.score.filter(|&score| score != Score::Mate(0)) {
                tree[node].set_eval(Some(Eval::new(score, None)));
            }
            if let (Some(judgement), Some(best)) = (reviewed.judgement, reviewed.best) {
                let best = tree[parent].position().san(best);
                add_note(&mut tree[node], judgement, &best);
                add_line(tree, parent, &before.line);
            }
            parent = node;
        }
        for (side, name) in [(Color::White, "WhiteAccuracy"), (Color::Black, "BlackAccuracy")] {
            if let Some(accuracy) = self.summary(side, None).accuracy() {
                // The names are sound.
                let _ = tree.set_tag(name, &format!("{accuracy:.1}"));
            }
        }
    }
}

fn add_note(node: &mut Node, judgement: Judgement, best: &str) {
    let is_unmarked = !node.glyphs().iter().any(|glyph| (1..=6).contains(&glyph.number()));
    if is_unmarked {
        node.glyphs_mut().insert(0, judgement.glyph());
    }
    let kind = if is_unmarked { WITH_GLYPH } else { NOTE_ONLY };
    node.comments_mut().push(format!("{}. {best} was best. {MARK} {kind}]", judgement.title()));
}

/// Other programs may have joined the note to other comments, or broken it into lines.
fn remove_note(node: &mut Node) {
    let mut own_glyph = None;
    node.comments_mut().retain_mut(|comment| {
        let words: Vec<_> = comment.split_whitespace().collect();
        let found = words.windows(6).enumerate().find_map(|(at, words)| {
            let [title, _, "was", "best.", MARK, kind] = words else { return None };
            let is_titled = |it: &&Judgement| title.strip_suffix('.') == Some(it.title());
            Some((at, Judgement::ALL.iter().find(is_titled)?, kind.strip_suffix(']')?))
        });
        let Some((at, judgement, kind)) = found else { return true };
        own_glyph = own_glyph.or((kind == WITH_GLYPH).then(|| judgement.glyph()));
        *comment = [&words[..at], &words[at + 6..]].concat().join(" ");
        !comment.is_empty()
    });
    node.glyphs_mut().retain(|&glyph| Some(glyph) != own_glyph);
}

fn add_line(tree: &mut Tree, parent: NodeId, line: &[rankfile::chess::Move]) {
    if tree[parent].children().iter().any(|&child| tree[child].played() == line.first().copied()) {
        return;
    }
    let mut last = parent;
    for &played in line {
        let Ok(node) = tree.play(last, played) else { break };
        if last == parent {
            tree[node].comments_mut().push(format!("{MARK} {LINE}]"));
        }
        last = node;
    }
}

/// Removes our variations, but not one that someone has since written in.
fn remove_lines(tree: &mut Tree, parent: NodeId) {
    let is_ours = |&first: &NodeId| {
        let is_marked = matches!(tree[first].comments(), [only] if only.split_whitespace().eq([MARK, &format!("{LINE}]")]));
        let mut line =
            std::iter::successors(Some(first), |&node| tree[node].children().first().copied());
        is_marked
            && line.all(|id| {
                let node = &tree[id];
                (id == first || node.comments().is_empty())
                    && node.comments_before().is_empty()
                    && node.glyphs().is_empty()
                    && node.children().len() <= 1
            })
    };
    let ours: Vec<_> = tree[parent].children().iter().skip(1).copied().filter(is_ours).collect();
    ours.into_iter().for_each(|node| tree.remove(node));
}
