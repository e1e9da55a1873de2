use std::ops::Range;

use crate::{Code, Diagnostic, Game};

/// After this many errors in variations, the game is not looked at further.
const MOST_ERRORS: usize = 20;

/// The diagnostics of one game that do not end its replay.
#[derive(Default)]
pub(crate) struct Diagnostics {
    diagnostics: Vec<Diagnostic>,
    /// How many more errors in variations are noted rather than returned.
    room_for_errors: usize,
    /// The parts of the movetext that the errors spoil, in order.
    pub(super) cuts: Vec<Range<usize>>,
}

impl Diagnostics {
    pub(crate) fn collecting_errors() -> Self {
        Self { room_for_errors: MOST_ERRORS, ..Self::default() }
    }

    /// Notes the first warning of each code, and counts the others.
    #[cold]
    pub(crate) fn warn(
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

    pub(crate) fn extend(&mut self, warning: Option<Diagnostic>) {
        self.diagnostics.extend(warning);
    }

    /// Notes a spoiled part, which may take in earlier ones.
    pub(super) fn cut(&mut self, part: Range<usize>) {
        self.cuts.retain(|earlier| earlier.end <= part.start);
        self.cuts.push(part);
    }

    /// Notes an error that the replay can go on after, or gives it back.
    pub(crate) fn tolerate(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        self.room_for_errors = self.room_for_errors.checked_sub(1).ok_or_else(|| error.clone())?;
        self.diagnostics.push(error);
        Ok(())
    }

    /// Adds the error that ended the replay. What was noted beyond its place may be its result.
    pub(crate) fn add_last_error(&mut self, error: Diagnostic) {
        let is_consequence = |noted: &Diagnostic| {
            noted.span().start >= error.span().start && noted.code() != Code::StrayText
        };
        self.diagnostics.retain(|noted| !is_consequence(noted));
        self.diagnostics.push(error);
    }

    #[inline]
    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span().start);
        self.diagnostics
    }
}
