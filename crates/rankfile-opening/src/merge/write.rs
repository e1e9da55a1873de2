//! Turns what a merger has gathered into trees.

use std::cmp::Reverse;

use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::Tree;

use super::{MOST_WRITTEN, MergeError, MergeErrorKind, Merger, transpositions};

impl Merger {
    /// A tree for each position that enough games start from, in the order that they came in.
    ///
    /// # Errors
    ///
    /// In place of a tree of over 2 million moves.
    pub fn trees(&self) -> impl Iterator<Item = Result<Tree, MergeError>> {
        let roots = self.roots.iter().filter(|&&(_, root)| self.is_kept(root));
        roots.map(|&(start, root)| self.tree(start, root))
    }

    fn games_at(&self, place: u32) -> u32 {
        self.branches[place as usize].count.games
    }

    fn is_kept(&self, place: u32) -> bool {
        u64::from(self.games_at(place)) >= self.min_games
    }

    fn kept_replies(&self, parent: u32) -> impl Iterator<Item = u32> {
        self.replies(parent).filter(|&place| self.is_kept(place))
    }

    fn is_too_large(&self, root: u32) -> bool {
        let mut pending = vec![root];
        let mut places = std::iter::from_fn(|| {
            pending.pop().inspect(|&it| pending.extend(self.kept_replies(it)))
        });
        places.nth(MOST_WRITTEN + 1).is_some()
    }

    fn tree(&self, start: VariantPosition, root: u32) -> Result<Tree, MergeError> {
        if self.is_too_large(root) {
            return Err(MergeError(MergeErrorKind::TooManyWritten));
        }
        let mut tree = Tree::new(start);
        tree.set_tag("Event", "Merged games").expect("`Event` is a tag's name");
        let (mut pending, mut counts) = (vec![(root, tree.root(), true)], Vec::new());
        while let Some((place, node, is_at_fork)) = pending.pop() {
            let count = self.branches[place as usize].count;
            counts.push((node, count.games));
            if let Some(notes) = self.notes.get(&place) {
                notes.write(&mut tree[node]);
            }
            // Once a game is alone, there is nothing more to count.
            if count.games > 1 || is_at_fork {
                tree[node].comments_mut().push(count.to_string());
            }
            let mut replies: Vec<_> = self.kept_replies(place).collect();
            replies.sort_by_key(|&reply| Reverse(self.games_at(reply)));
            let waiting = pending.len();
            for reply in replies {
                let played = self.branches[reply as usize].played;
                let child = tree.play(node, played).expect("it was played here in a game");
                pending.push((reply, child, count.games > 1));
            }
            pending[waiting..].reverse();
        }
        transpositions::mark(&mut tree, &counts);
        Ok(tree)
    }
}
