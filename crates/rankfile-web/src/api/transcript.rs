//! An annotated game as the page holds it: its rules, its start, its tags and a flat list of parts.

use rankfile::any::{GameName, GameOrDiagram};
use rankfile::chess::variant::Variant;
use rankfile_pgn::{Glyph, Part, Transcript};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::position::scene_json;
use crate::refusal::{Refusal, Result};
use crate::state::State;

const MOST_PARTS: usize = 200_000;

#[derive(Deserialize, Serialize)]
pub(super) struct Written {
    rules: String,
    start: String,
    tags: Vec<(String, String)>,
    parts: Vec<WrittenPart>,
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum WrittenPart {
    Move {
        code: String,
        #[serde(default)]
        name: String,
    },
    Comment {
        text: String,
    },
    Glyph {
        number: u8,
    },
    Open,
    Close,
}

impl Written {
    pub(super) fn read(&self, state: &State) -> Result<Transcript> {
        if self.parts.len() > MOST_PARTS {
            return Err(Refusal::bad(format!("a game has at most {MOST_PARTS} moves and notes")));
        }
        let mut game = Transcript::new(state.game_name(&self.rules)?.read_line(&self.start)?);
        self.tags.iter().for_each(|(name, value)| game.add_tag(name, value));
        for part in &self.parts {
            match part {
                WrittenPart::Move { code, .. } => game.play(code)?,
                WrittenPart::Comment { text } => game.add_comment(text),
                WrittenPart::Glyph { number } => game.add_glyph(Glyph::new(*number)),
                WrittenPart::Open if game.begin_variation() => {}
                WrittenPart::Close if game.end_variation() => {}
                _ => return Err(Refusal::bad("a variation starts or ends where none can")),
            }
        }
        Ok(game)
    }
}

/// `{"game": …}`, or `{"diagram": …}` for one that is no position of any game.
pub(super) fn to_json(game: &Transcript) -> Value {
    let GameOrDiagram::Game(start) = game.start() else {
        let notes = game.parts().iter().filter_map(|part| match part {
            Part::Comment(note) => Some(note.prose()),
            _ => None,
        });
        let notes: Vec<_> = game.tag("Event").map(String::from).into_iter().chain(notes).collect();
        return json!({"diagram": scene_json(&game.start().scene()), "notes": notes});
    };
    let part = |part: &Part| match part {
        Part::Move(ply) => WrittenPart::Move { code: ply.uci().into(), name: ply.san().into() },
        Part::Comment(note) => WrittenPart::Comment { text: note.text().into() },
        Part::Glyph(glyph) => WrittenPart::Glyph { number: glyph.number() },
        Part::Open => WrittenPart::Open,
        _ => WrittenPart::Close,
    };
    // The page has only the name and the start to make the game of, and they must give the same
    // codes for castling.
    let rules = match start.name() {
        GameName::Chess(Variant::Chess) if start.is_chess960() => GameName::Chess960,
        name => name,
    };
    let (tags, parts) = (game.tags().to_vec(), game.parts().iter().map(part).collect());
    json!({"game": Written { rules: rules.to_string(), start: start.to_string(), tags, parts }})
}
