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

    /// Replays the main line without keeping its moves, and counts its warnings.
    ///
    /// # Errors
    ///
    /// The first error in the tags or the main line.
    pub fn check_main_line(&self) -> Result<usize, Diagnostic> {
        let mut warnings = MainLineWarnings(0);
        match self.replay(&mut warnings) {
            Ok(()) => Ok(warnings.0),
            Err(refusal) => Ok(self.fairy_line().unwrap_or(Err(refusal))?.warnings().len()),
        }
    }
}

struct MainLineWarnings(usize);

impl Visitor for MainLineWarnings {
    fn enters_variations(&self) -> bool {
        false
    }

    fn diagram(&mut self, _: &Setup) -> bool {
        true
    }

    fn warning(&mut self, _: Diagnostic) {
        self.0 += 1;
    }
}

/// A replay that only finds what is wrong.
struct Checker;

impl Visitor for Checker {
    fn diagram(&mut self, _: &Setup) -> bool {
        true
    }
}
