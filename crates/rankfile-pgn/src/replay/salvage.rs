use super::{Notes, Visitor, Walker};
use crate::{Diagnostic, Game};

impl Game<'_> {
    /// As [`replay`](Self::replay), but an error inside a variation ends only that variation.
    /// Returns the errors and warnings, as [`check`](Self::check) does.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use rankfile_pgn::{Reader, Step, Visitor};
    ///
    /// struct Moves(Vec<String>);
    ///
    /// impl Visitor for Moves {
    ///     fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
    ///         self.0.push(step.san().into());
    ///         ControlFlow::Continue(())
    ///     }
    /// }
    ///
    /// let mut moves = Moves(Vec::new());
    /// let mut reader = Reader::new("1. e4 (1. d4 Ke7 2. c4) e5 *".as_bytes());
    /// assert_eq!(reader.next_game()?.unwrap().salvage(&mut moves).len(), 1);
    /// assert_eq!(moves.0, ["e4", "d4", "e5"]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn salvage(&self, visitor: &mut impl Visitor) -> Vec<Diagnostic> {
        let mut notes = Notes::collecting_errors();
        if let Err(error) = Walker::run(self, visitor, &mut notes) {
            notes.add_last_error(error);
        }
        notes.finish()
    }
}
