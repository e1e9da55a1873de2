//! All that is wrong with a game, whatever its rules.

use rankfile::chess::Setup;

use crate::fairy::{replay, rules};
use crate::replay::Diagnostics;
use crate::{Code, Diagnostic, Game, Visitor};

impl Game<'_> {
    /// Replays the game and every variation, and returns all that is wrong, in order.
    pub fn check(&self) -> Vec<Diagnostic> {
        let found = self.salvage(&mut Checker);
        let is_unknown = found.iter().any(|found| found.code() == Code::UnknownVariant);
        let Some(Ok(rules)) = is_unknown.then(|| rules(self)).flatten() else { return found };
        let mut diagnostics = Diagnostics::collecting_errors();
        if let Err(error) = replay(self, &rules, true, &mut diagnostics, &mut |_| {}) {
            diagnostics.add_last_error(error);
        }
        diagnostics.finish()
    }
}

/// A replay that only finds what is wrong.
struct Checker;

impl Visitor for Checker {
    fn diagram(&mut self, _: &Setup) -> bool {
        true
    }
}
