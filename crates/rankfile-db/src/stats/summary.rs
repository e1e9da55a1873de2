use std::sync::Arc;

use rankfile::chess::Color;
use rankfile_opening::Names;
use rankfile_pgn::{Classifier, Diagnostic, Filter, Record};

use crate::format::facts::Facts;

/// Takes from games what [`Statistics`](super::Statistics) counts. Threads can share one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Summarizer {
    filter: Filter,
    classifier: Arc<dyn Classifier>,
}

/// What is counted of one game.
#[derive(Clone, Debug)]
pub struct GameSummary {
    pub(super) facts: Facts,
    pub(super) plies: u64,
    pub(super) players: [Option<String>; 2],
    /// The side of the player whom the filter seeks.
    pub(super) sought_side: Option<Color>,
    /// Without its variation.
    pub(super) opening: Option<String>,
    pub(super) event: Option<String>,
    pub(super) round: Option<String>,
}

impl Summarizer {
    /// For games that have passed `filter`. If that seeks a player, the figures of the first such are added.
    pub fn new(filter: &Filter) -> Self {
        Self { filter: filter.clone(), classifier: Arc::new(Names::built_in()) }
    }

    /// Names openings with this, in place of the built-in list.
    pub fn classifier(self, classifier: Arc<dyn Classifier>) -> Self {
        Self { classifier, ..self }
    }

    /// Reads a game.
    ///
    /// # Errors
    ///
    /// The first error in its tags or its main line.
    pub fn summarize(&self, game: &impl Record) -> Result<GameSummary, Diagnostic> {
        let line = game.main_line_or_diagram()?;
        let named = self.classifier.classify(line.start(), line.moves());
        let text = |name| {
            let value = game.tag(name)?;
            Some(value.trim()).filter(|it| !matches!(*it, "" | "?" | "-")).map(String::from)
        };
        Ok(GameSummary {
            facts: Facts::of(game),
            plies: line.moves().len() as u64,
            players: ["White", "Black"].map(text),
            sought_side: self.filter.sought_side(game),
            opening: named.map(|(_, name)| name.split(':').next().unwrap_or(name).into()),
            event: text("Event"),
            round: text("Round"),
        })
    }
}
