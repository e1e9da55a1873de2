//! Plays through one game: its start, then its movetext.

pub(crate) mod definition;
mod diagnostics;
mod main_line;
mod plain;
mod plan;
mod record;
pub(crate) mod start;
pub(crate) mod variant_names;
pub(crate) mod verdict;
mod visitor;
mod walker;

use rankfile::chess::variant::VariantPosition;

pub(crate) use self::diagnostics::Diagnostics;
pub use self::main_line::MainLine;
pub use self::record::{Classifier, Record};
pub use self::visitor::{Comment, Step, Visitor};
pub(crate) use self::visitor::{CommentText, ExactText};
use self::walker::Walker;
use crate::{Diagnostic, Game};

impl Game<'_> {
    /// The position that the game starts from, by its `Variant` and `FEN` tags.
    ///
    /// # Errors
    ///
    /// If the tags cannot be read, or give no valid position.
    pub fn start(&self) -> Result<VariantPosition, Diagnostic> {
        let start = start::read(self, &mut Diagnostics::default())?;
        start.diagram.map_or(Ok(start.position), |diagram| Err(diagram.1))
    }

    /// The moves of the main line. It does not look inside variations.
    ///
    /// # Errors
    ///
    /// The first error in the tags or the main line.
    pub fn main_line(&self) -> Result<MainLine, Diagnostic> {
        MainLine::read(self, false)
    }

    /// Plays through the game and shows each part to `visitor`.
    ///
    /// # Errors
    ///
    /// The first error in what was replayed. The visitor has then seen all before it.
    #[inline]
    pub fn replay(&self, visitor: &mut impl Visitor) -> Result<(), Diagnostic> {
        let mut diagnostics = Diagnostics::default();
        let (language, cuts) = plan::language_and_cuts(self)?;
        Walker::run(self, language, cuts, visitor, &mut diagnostics)?;
        diagnostics.finish().into_iter().for_each(|warning| visitor.warning(warning));
        Ok(())
    }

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
        match plan::language_and_cuts(self) {
            Ok((language, _)) => Walker::run_past_errors(self, language, visitor).finish(),
            Err(error) => vec![error],
        }
    }
}
