//! The work that a person has put into a game: its variations and its written comments. A copy may
//! go only if the game that stays has all of them.

use rankfile::chess::Move;

use crate::facts::hash;

/// Gathers them from a replay. A node of the main line is known by its ply, and any other by a
/// hash of the way to it.
#[derive(Default)]
pub(super) struct Annotations {
    /// The present node, and the one before it.
    node: (u64, u64),
    /// Those of each line that waits for a variation to end.
    outer: Vec<(u64, u64)>,
    /// Each node of a variation with no text, and each comment with its node.
    entries: Vec<(u64, String)>,
    /// The comments at the start of a variation, which belong to its first move.
    early: Option<Vec<String>>,
}

impl Annotations {
    #[inline]
    pub(super) fn is_in_variation(&self) -> bool {
        !self.outer.is_empty()
    }

    #[inline]
    pub(super) fn step(&mut self, played: Move) {
        let parent = self.node.0;
        if !self.is_in_variation() {
            return self.node = (parent + 1, parent);
        }
        self.node = (hash((parent, played.encode())), parent);
        let texts = self.early.take().unwrap_or_default().into_iter().chain([String::new()]);
        self.entries.extend(texts.map(|text| (self.node.0, text)));
    }

    /// Takes the words of a comment, without its commands and its layout.
    pub(super) fn comment(&mut self, text: &str) {
        let mut parts = text.split("[%");
        let first = parts.next();
        let prose =
            first.into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |it| it.1)));
        let words = prose.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        match &mut self.early {
            Some(early) => early.push(words),
            None => self.entries.push((self.node.0, words)),
        }
    }

    pub(super) fn begin_variation(&mut self) {
        self.outer.push(self.node);
        (self.node.0, self.early) = (self.node.1, Some(Vec::new()));
    }

    pub(super) fn end_variation(&mut self) {
        (self.node, self.early) = (self.outer.pop().unwrap_or_default(), None);
    }

    /// A line for each node, in order: its number in 16 digits, and its words.
    pub(super) fn into_text(mut self) -> String {
        self.entries.sort_by_key(|&(node, _)| node);
        let line = |same: &[(u64, String)]| {
            let texts = same.iter().map(|(_, text)| text.as_str()).filter(|text| !text.is_empty());
            format!("{:016x}{}\n", same[0].0, texts.collect::<Vec<_>>().join(" "))
        };
        self.entries.chunk_by(|left, right| left.0 == right.0).map(line).collect()
    }
}

/// Whether `whole` has every node of `part`, with all of its words. Both are from [`Annotations::into_text`].
pub(super) fn holds_all(whole: &str, part: &str) -> bool {
    let mut own = whole.lines().filter_map(|line| line.split_at_checked(16));
    part.lines().filter_map(|line| line.split_at_checked(16)).all(|(node, words)| {
        own.find(|&(other, _)| other >= node)
            .is_some_and(|(other, text)| other == node && text.contains(words))
    })
}
