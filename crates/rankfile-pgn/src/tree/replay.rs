//! Shows a tree to a visitor, in the order of its PGN.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::{NodeId, Tree};
use crate::replay::variant_names;
use crate::{Comment, Diagnostic, GameResult, Record, Step, Visitor};

/// What is left to show. A list of these stands in for recursion.
enum Task {
    After(NodeId),
    Variation(NodeId),
    Close,
}

impl Record for Tree {
    fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        self.tag(name).map(Cow::Borrowed)
    }

    fn result(&self) -> GameResult {
        self.result()
    }

    fn replay(&self, visitor: &mut impl Visitor) -> Result<(), Diagnostic> {
        if self.visit(visitor).is_continue() {
            visitor.end(self[self.end()].position());
        }
        Ok(())
    }
}

impl Tree {
    pub(crate) fn visit(&self, visitor: &mut impl Visitor) -> ControlFlow<()> {
        let start = self[self.root()].position();
        let named = self.tag("Variant").and_then(variant_names::read);
        let is_chess960 = named.is_some_and(|rules| rules.is_chess960)
            || !start.setup().chess960_castling_rights().is_empty();
        visitor.start(start, is_chess960)?;
        self.visit_node(self.root(), visitor)?;
        let mut tasks = vec![Task::After(self.root())];
        while let Some(task) = tasks.pop() {
            match task {
                Task::After(node) => {
                    let Some((&main, others)) = self[node].children().split_first() else {
                        continue;
                    };
                    self.visit_node(main, visitor)?;
                    tasks.push(Task::After(main));
                    if visitor.enters_variations() {
                        tasks.extend(others.iter().rev().copied().map(Task::Variation));
                    }
                }
                Task::Variation(node) => {
                    visitor.begin_variation();
                    self.visit_node(node, visitor)?;
                    tasks.extend([Task::Close, Task::After(node)]);
                }
                Task::Close => visitor.end_variation(),
            }
        }
        ControlFlow::Continue(())
    }

    fn visit_node(&self, id: NodeId, visitor: &mut impl Visitor) -> ControlFlow<()> {
        let node = &self[id];
        node.comments_before().iter().for_each(|text| visitor.comment(Comment::new(text)));
        if let Some((parent, played)) = node.origin {
            visitor.step(Step::new(self[parent].position(), played, node.position()))?;
        }
        node.glyphs().iter().for_each(|&glyph| visitor.glyph(glyph));
        node.comments().iter().for_each(|text| visitor.comment(Comment::new(text)));
        ControlFlow::Continue(())
    }
}
