//! Builds a tree from a replay.

use std::mem;
use std::ops::ControlFlow;

use super::{NodeId, Tree};
use crate::{Comment, Diagnostic, Game, Glyph, Step, Visitor};

impl Game<'_> {
    /// The whole game, to read or edit.
    ///
    /// # Errors
    ///
    /// The first error in its tags or in any line.
    pub fn tree(&self) -> Result<Tree, Diagnostic> {
        Tree::read(self)
    }
}

impl Tree {
    fn read(game: &Game<'_>) -> Result<Self, Diagnostic> {
        let mut tree = Self::new(game.start()?);
        tree.tags = game.tags().map(|tag| (tag.name().into(), tag.value().into())).collect();
        tree.result = game.result();
        let last = tree.root();
        let mut builder = Builder {
            tree,
            last,
            place: Place::AfterMove,
            outer: Vec::new(),
            early_comments: Vec::new(),
            early_glyphs: Vec::new(),
        };
        game.replay(&mut builder)?;
        builder.end_line();
        Ok(builder.tree)
    }
}

#[derive(PartialEq)]
enum Place {
    AfterMove,
    StartOfVariation,
    AfterVariation,
}

struct Builder {
    tree: Tree,
    /// The node that the next move follows.
    last: NodeId,
    place: Place,
    /// The last node of each line that waits for a variation to end.
    outer: Vec<NodeId>,
    /// The annotations that wait for the next move.
    early_comments: Vec<String>,
    early_glyphs: Vec<Glyph>,
}

impl Builder {
    /// Gives the comments that no move came after to the last one.
    fn end_line(&mut self) {
        self.tree[self.last].comments_mut().append(&mut self.early_comments);
    }
}

impl Visitor for Builder {
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.last = self.tree.attach(self.last, step.played(), *step.after());
        *self.tree[self.last].comments_before_mut() = mem::take(&mut self.early_comments);
        *self.tree[self.last].glyphs_mut() = mem::take(&mut self.early_glyphs);
        self.place = Place::AfterMove;
        ControlFlow::Continue(())
    }

    fn comment(&mut self, comment: Comment<'_>) {
        let comments = if self.place == Place::AfterMove {
            self.tree[self.last].comments_mut()
        } else {
            &mut self.early_comments
        };
        comments.push(comment.text().into());
    }

    fn glyph(&mut self, glyph: Glyph) {
        let glyphs = if self.place == Place::StartOfVariation {
            &mut self.early_glyphs
        } else {
            self.tree[self.last].glyphs_mut()
        };
        glyphs.push(glyph);
    }

    fn begin_variation(&mut self) {
        self.outer.push(self.last);
        self.last = self.tree[self.last].parent().unwrap_or(self.last);
        self.place = Place::StartOfVariation;
    }

    fn end_variation(&mut self) {
        self.end_line();
        self.last = self.outer.pop().unwrap_or(self.last);
        self.place = Place::AfterVariation;
    }
}
