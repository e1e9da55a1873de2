use std::ops::Range;

use crate::{Code, Diagnostic, Game};

/// After this many errors in variations, the game is not looked at further.
const MOST_ERRORS: usize = 20;

/// The diagnostics of one game that do not end its replay.
#[derive(Default)]
pub(crate) struct Notes {
    diagnostics: Vec<Diagnostic>,
    /// How many more errors in variations are noted rather than returned.
    room_for_errors: usize,
}

impl Notes {
    pub(super) fn collecting_errors() -> Self {
        Self { diagnostics: Vec::new(), room_for_errors: MOST_ERRORS }
    }

    /// Notes the first warning of each code, and counts the others.
    #[cold]
    pub(super) fn warn(
        &mut self,
        game: &Game<'_>,
        code: Code,
        span: Range<usize>,
        message: impl FnOnce() -> String,
    ) {
        match self.diagnostics.iter_mut().find(|earlier| earlier.code() == code) {
            Some(earlier) => earlier.0.occurrences += 1,
            None => self.diagnostics.push(game.diagnostic(code, span, message())),
        }
    }

    /// Notes an error that the replay can go on after, or gives it back.
    pub(super) fn tolerate(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        self.room_for_errors = self.room_for_errors.checked_sub(1).ok_or_else(|| error.clone())?;
        self.diagnostics.push(error);
        Ok(())
    }

    /// Adds the error that ended the replay. What was noted beyond its place may be its result.
    pub(super) fn add_last_error(&mut self, error: Diagnostic) {
        let is_consequence = |noted: &Diagnostic| {
            noted.span().start >= error.span().start && noted.code() != Code::StrayText
        };
        self.diagnostics.retain(|noted| !is_consequence(noted));
        self.diagnostics.push(error);
    }

    #[inline]
    pub(super) fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span().start);
        self.diagnostics
    }
}
