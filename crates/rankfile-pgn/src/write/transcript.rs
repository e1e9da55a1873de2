//! Writes a transcript as PGN.

use std::borrow::Cow;

use rankfile::any::GameOrDiagram;
use rankfile::chess::variant::Variant;
use rankfile::game::Player;

use super::Exporter;
use super::fairy::{Movetext, describe};
use super::tags::TagSection;
use crate::{GameResult, Part, Transcript, fairy};

impl Transcript {
    /// The game in the standard's export format, if PGN has its rules: those of chess, its
    /// variants on 8x8, and the games from definitions.
    pub fn to_pgn(&self) -> Option<String> {
        let pairs = self.tags().iter();
        let pairs =
            pairs.map(|(name, value)| (Cow::from(name.as_bytes()), value.as_bytes().into()));
        let mut section = TagSection(pairs.collect());
        let result = section.get("Result").and_then(GameResult::parse).unwrap_or_default();
        section.set_result(result, result);
        if let GameOrDiagram::Game(game) = self.start() {
            if let Some(history) = game.chess_history() {
                section.describe(history.start());
                if game.is_chess960() && history.start().variant() == Variant::Chess {
                    section.set_chess960();
                }
            } else {
                describe(&mut section, game.fairy_history()?.start());
            }
        }
        let (options, mut text) = (Exporter::new(), Vec::new());
        section.write(None, &mut text);

        let mut movetext = Movetext::new(&options, &mut text);
        for part in self.parts() {
            match part {
                Part::Move(ply) => {
                    movetext.add_move(ply.number, ply.mover == Player::First, ply.san());
                }
                Part::Comment(note) => movetext.add(fairy::Part::Comment(note.text().into())),
                Part::Glyph(glyph) => movetext.add(fairy::Part::Glyph(*glyph)),
                Part::Open => movetext.add(fairy::Part::Open),
                Part::Close => movetext.add(fairy::Part::Close),
            }
        }
        (0..self.open_variations()).for_each(|_| movetext.add(fairy::Part::Close));
        movetext.finish(result);
        Some(String::from_utf8_lossy(&text).into_owned())
    }
}
