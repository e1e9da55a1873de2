//! Lets filters, the exporter and tables name openings.

use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::Classifier;

use super::{Names, Opening};

impl Classifier for Names {
    fn classify(&self, start: &VariantPosition, moves: &[Move]) -> Option<(&str, &str)> {
        self.of_line(*start, moves.iter().copied()).map(|opening| (opening.eco(), opening.name()))
    }

    fn names_matching(&self, text: &str) -> Vec<&str> {
        self.openings().iter().filter(|opening| opening.matches(text)).map(Opening::name).collect()
    }
}
