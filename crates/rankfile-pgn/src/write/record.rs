//! What another store of games needs to give them back as PGN that is read as the same games.

use std::io::Write;

use super::movetext::MovetextWriter;
use super::tags::{TagSection, write_pair};
use super::{ExportError, Exporter};
use crate::replay::{Diagnostics, start};
use crate::{Diagnostic, Game, Record};

impl Game<'_> {
    /// The tag pairs, with a `Variant` tag where only the reader's options have named the rules.
    ///
    /// # Errors
    ///
    /// If the tags cannot be read, or give no valid position.
    #[doc(hidden)]
    pub fn standalone_tags(&self) -> Result<Vec<(String, String)>, Diagnostic> {
        let start = start::read(self, &mut Diagnostics::default())?;
        let mut section = TagSection::of_game(self);
        section.set_variant(start.position.variant());
        if start.is_chess960 && self.options().is_chess960 {
            section.set_chess960();
        }
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(section.0.iter().map(|(name, value)| (text(name), text(value))).collect())
    }
}

impl Exporter {
    /// Writes exactly these tags, in their order, and then the moves of a game. A game with no tags
    /// gets `[Event "?"]`, which keeps it apart from the one before.
    ///
    /// # Errors
    ///
    /// If the output fails, or if the game is faulty. Of a faulty game nothing is written.
    pub fn write_record<'a>(
        &self,
        tags: impl IntoIterator<Item = (&'a str, &'a str)>,
        game: &impl Record,
        out: &mut dyn Write,
    ) -> Result<(), ExportError> {
        let mut text = Vec::with_capacity(1024);
        for (name, value) in tags {
            write_pair(name.as_bytes(), value.as_bytes(), &mut text);
        }
        if text.is_empty() {
            write_pair(b"Event", b"?", &mut text);
        }
        text.push(b'\n');
        let mut writer = MovetextWriter::new(self, &mut text, out, false);
        game.replay(&mut writer)?;
        Ok(writer.finish(&[], game.result()).map(drop)?)
    }
}
