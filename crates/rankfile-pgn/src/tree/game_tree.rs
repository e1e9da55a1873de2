use std::iter;
use std::ops::{Index, IndexMut};

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{History, Move, MoveError, Rules};

use super::{Node, TagNameError};
use crate::GameResult;
use crate::syntax::tag_pair;

/// A game with its tags, comments, glyphs and variations. It prints as PGN.
///
/// The nodes lie in one list, so no depth or length overflows the stack. Index the tree with
/// a [`NodeId`] to get at one.
///
/// ```
/// use rankfile::chess::Position;
/// use rankfile_pgn::{Glyph, Tree};
///
/// let mut tree = Tree::new(Position::default());
/// tree.set_tag("Event", "Lesson")?;
/// let e4 = tree.play_san(tree.root(), "e4")?;
/// tree.play_san(e4, "e5")?;
/// let sicilian = tree.play_san(e4, "c5")?;
/// tree[sicilian].glyphs_mut().push(Glyph::GOOD_MOVE);
/// tree[e4].set_clock(Some(300.0));
/// assert!(tree.to_string().ends_with("1. e4 { [%clk 0:05:00] } 1... e5 (1... c5 $1) *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) tags: Vec<(String, String)>,
    nodes: Vec<Node>,
    pub(super) result: GameResult,
}

/// The name of a [`Node`] in its tree. With another tree it means some other node, or panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl Tree {
    /// A game with no tags and no moves.
    pub fn new(start: impl Into<VariantPosition>) -> Self {
        Self {
            tags: Vec::new(),
            nodes: vec![Node::new(None, start.into())],
            result: GameResult::Unknown,
        }
    }

    /// The moves of a game that was played, and its result if it has ended.
    pub fn from_history<P: Rules + Into<VariantPosition>>(history: &History<P>) -> Self {
        let mut tree = Self::new(*history.start());
        let steps = history.moves().iter().zip(history.positions().skip(1));
        steps.fold(tree.root(), |parent, (&played, &after)| {
            tree.attach(parent, played, after.into())
        });
        tree.result = history.outcome().map_or(GameResult::Unknown, GameResult::from);
        tree
    }

    /// The tags, in order. The start position, not these, decides how `FEN`, `SetUp` and
    /// `Variant` are written.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the tag of this name, whatever its case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tag_index(name).map(|index| self.tags[index].1.as_str())
    }

    /// Adds a tag or changes its value. Setting `Result` to a result sets the game's.
    ///
    /// # Errors
    ///
    /// If PGN allows no such name.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagNameError> {
        if !tag_pair::is_name(name.as_bytes()) {
            return Err(TagNameError(name.into()));
        }
        if name.eq_ignore_ascii_case("Result") {
            self.result = GameResult::parse(value).unwrap_or(self.result);
        }
        match self.tag_index(name) {
            Some(index) => self.tags[index].1 = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
        Ok(())
    }

    /// Removes a tag, and returns its value.
    pub fn remove_tag(&mut self, name: &str) -> Option<String> {
        self.tag_index(name).map(|index| self.tags.remove(index).1)
    }

    fn tag_index(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    /// The result.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// Sets the result, and the `Result` tag if there is one.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
        if let Some(index) = self.tag_index("Result") {
            self.tags[index].1 = result.to_string();
        }
    }

    /// The node of the start position.
    pub fn root(&self) -> NodeId {
        NodeId(0)
    }

    /// The node of each move of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(self.root()), |&node| self[node].children().first().copied()).skip(1)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(self.root())
    }

    /// Adds a legal move or [`Move::NULL`] after `parent`: as the main move if it is the
    /// first, and otherwise as the last variation.
    ///
    /// # Errors
    ///
    /// If the move is illegal there.
    pub fn play(&mut self, parent: NodeId, chosen: Move) -> Result<NodeId, MoveError> {
        let mut position = *self[parent].position();
        if chosen == Move::NULL { position.pass() } else { position.play(chosen) }?;
        Ok(self.attach(parent, chosen, position))
    }

    /// As [`play`](Self::play), with the move as text.
    ///
    /// # Errors
    ///
    /// If the text names no legal move there, or several.
    pub fn play_san(&mut self, parent: NodeId, text: &str) -> Result<NodeId, MoveError> {
        self.play(parent, self[parent].position().parse_san(text)?)
    }

    /// Makes a variation the main move from its parent.
    pub fn promote(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent() {
            self[parent].children.sort_by_key(|&child| child != node);
        }
    }

    /// Cuts a move, and all that follows it, out of the game. Its id stays usable.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent() {
            self[parent].children.retain(|&child| child != node);
        }
    }

    pub(super) fn attach(
        &mut self,
        parent: NodeId,
        played: Move,
        after: VariantPosition,
    ) -> NodeId {
        let node = NodeId(self.nodes.len());
        self.nodes.push(Node::new(Some((parent, played)), after));
        self[parent].children.push(node);
        node
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0]
    }
}
