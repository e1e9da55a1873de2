use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;

use super::NodeId;
use crate::Glyph;
use crate::commands::{self, Eval, Mark};

/// A position in a [`Tree`](super::Tree), with the move that leads to it and its annotations.
#[derive(Clone, Debug)]
pub struct Node {
    pub(super) origin: Option<(NodeId, Move)>,
    pub(super) children: Vec<NodeId>,
    position: VariantPosition,
    comments_before: Vec<String>,
    comments: Vec<String>,
    glyphs: Vec<Glyph>,
}

impl Node {
    pub(super) fn new(origin: Option<(NodeId, Move)>, position: VariantPosition) -> Self {
        Self {
            origin,
            children: Vec::new(),
            position,
            comments_before: Vec::new(),
            comments: Vec::new(),
            glyphs: Vec::new(),
        }
    }

    /// The node before this one. The root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The move that leads here. The root has none.
    pub fn played(&self) -> Option<Move> {
        self.origin.map(|(_, played)| played)
    }

    /// The position after that move.
    pub fn position(&self) -> &VariantPosition {
        &self.position
    }

    /// The moves from here: the main one, then its variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The comments after the move. The root's stand before the first move.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The comments after the move, to change.
    pub fn comments_mut(&mut self) -> &mut Vec<String> {
        &mut self.comments
    }

    /// The comments before the move: at the start of a variation, or after the end of one.
    pub fn comments_before(&self) -> &[String] {
        &self.comments_before
    }

    /// The comments before the move, to change.
    pub fn comments_before_mut(&mut self) -> &mut Vec<String> {
        &mut self.comments_before
    }

    /// The glyphs.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.glyphs
    }

    /// The glyphs, to change.
    pub fn glyphs_mut(&mut self) -> &mut Vec<Glyph> {
        &mut self.glyphs
    }

    /// The seconds left after the move, by [`commands::clock`].
    pub fn clock(&self) -> Option<f64> {
        self.comments.iter().rev().find_map(|comment| commands::clock(comment))
    }

    /// Sets or removes `[%clk]`.
    pub fn set_clock(&mut self, seconds: Option<f64>) {
        self.set_command("clk", seconds.map(commands::format_seconds));
    }

    /// The seconds that the move took, by [`commands::elapsed`].
    pub fn elapsed(&self) -> Option<f64> {
        self.comments.iter().rev().find_map(|comment| commands::elapsed(comment))
    }

    /// Sets or removes `[%emt]`.
    pub fn set_elapsed(&mut self, seconds: Option<f64>) {
        self.set_command("emt", seconds.map(commands::format_seconds));
    }

    /// The evaluation, by [`commands::eval`].
    pub fn eval(&self) -> Option<Eval> {
        self.comments.iter().rev().find_map(|comment| commands::eval(comment))
    }

    /// Sets or removes `[%eval]`.
    pub fn set_eval(&mut self, eval: Option<Eval>) {
        self.set_command("eval", eval.map(|eval| eval.to_string()));
    }

    /// The marked squares and the arrows, by [`commands::marks`].
    pub fn marks(&self) -> Vec<Mark> {
        self.comments.iter().flat_map(|comment| commands::marks(comment)).collect()
    }

    /// Replaces `[%csl]` and `[%cal]`.
    pub fn set_marks(&mut self, marks: &[Mark]) {
        for (name, is_square) in [("csl", true), ("cal", false)] {
            let listed = marks.iter().filter(|mark| (mark.from() == mark.to()) == is_square);
            let list = listed.map(Mark::to_string).collect::<Vec<_>>().join(",");
            self.set_command(name, Some(list).filter(|list| !list.is_empty()));
        }
    }

    /// Removes each command of this name, and adds one with `value` to the last comment.
    fn set_command(&mut self, name: &str, value: Option<String>) {
        self.comments.retain_mut(|comment| {
            let found: Vec<_> = commands::find(comment, name).map(|(span, _)| span).collect();
            for span in found.iter().rev() {
                let (before, after) =
                    (comment[..span.start].trim_end(), comment[span.end..].trim_start());
                *comment = format!(
                    "{before}{}{after}",
                    if before.is_empty() || after.is_empty() { "" } else { " " }
                );
            }
            found.is_empty() || !comment.is_empty()
        });
        let Some(value) = value else { return };
        match self.comments.last_mut() {
            Some(last) if !last.is_empty() => *last += &format!(" [%{name} {value}]"),
            _ => self.comments.push(format!("[%{name} {value}]")),
        }
    }
}
