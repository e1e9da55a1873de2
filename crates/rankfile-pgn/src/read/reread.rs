//! Reads a game as an exporter would write it.

use rankfile::chess::Language;

use super::Reader;
use crate::{Diagnostic, ExportError, Exporter, Game, Transcript};

impl Exporter {
    /// The transcript of a game as it would be written, with what these options keep and add.
    ///
    /// # Errors
    ///
    /// The first error in its tags, or in a line that is kept.
    pub fn transcript(&self, game: &Game<'_>) -> Result<Transcript, Diagnostic> {
        let mut text = Vec::new();
        if let Err(ExportError::Faulty(fault)) = self.write_game(game, &mut text) {
            return Err(fault);
        }
        // It is now UTF-8 in English, and its tags name its rules.
        let options = game.options().language(Language::English).max_game_bytes(usize::MAX);
        let mut reader = Reader::with_options(&text[..], options);
        reader.next_game().ok().flatten().as_ref().unwrap_or(game).transcript()
    }
}
