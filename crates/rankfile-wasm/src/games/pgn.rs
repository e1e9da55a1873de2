//! Games of PGN as flat lists of parts, which `js/src/games/read-pgn.ts` nests. A part is a list
//! whose first item says what it is.

use std::cell::RefCell;
use std::io::Cursor;

use rankfile::any::GameOrDiagram;
use rankfile::fairy::Definitions;
use rankfile_pgn::{Game, Glyph, Part, ReadOptions, Reader, Transcript};
use serde_json::{Map, Value, json};

use super::json::{self, items, text};
use super::slots::READERS;
use super::{answer_json, read_definitions, start_game};
use crate::exchange::{Fault, export};

/// A reader needs its definitions to live on, so each text is kept from now on, once.
fn lasting_definitions(text: &str) -> Result<&'static Definitions, Fault> {
    type Kept = Vec<(String, &'static Definitions)>;
    thread_local! {
        static KEPT: RefCell<Kept> = const { RefCell::new(Vec::new()) };
    }
    KEPT.with_borrow_mut(|kept| {
        if let Some(&(_, known)) = kept.iter().find(|(other, _)| other == text) {
            return Ok(known);
        }
        let lasting: &'static Definitions = Box::leak(read_definitions(text)?.into());
        kept.push((text.into(), lasting));
        Ok(lasting)
    })
}

fn describe_part(part: &Part) -> Value {
    match part {
        Part::Move(ply) => json!(["move", ply.san(), ply.uci(), ply.after.to_string()]),
        Part::Comment(note) => json!(["comment", note.text()]),
        Part::Glyph(glyph) => json!(["nag", glyph.number()]),
        Part::Open => json!(["open"]),
        Part::Close => json!(["close"]),
        _ => json!(["other"]),
    }
}

fn describe(game: &Game<'_>) -> Value {
    let transcript = match game.transcript() {
        Ok(transcript) => transcript,
        Err(error) => return json!({"fault": json::diagnostic(&error)}),
    };
    let (name, start) = match transcript.start() {
        GameOrDiagram::Game(start) => (start.name().to_string(), start.to_string()),
        GameOrDiagram::Diagram(_) => ("chess".into(), game.tag("FEN").unwrap_or_default().into()),
    };
    let tags = transcript.tags().iter().map(|(name, value)| (name.clone(), value.as_str().into()));
    json!({
        "game": name,
        "start": start,
        "tags": tags.collect::<Map<_, _>>(),
        "warnings": game.check().iter().map(json::diagnostic).collect::<Value>(),
        "parts": transcript.parts().iter().map(describe_part).collect::<Value>(),
    })
}

fn add_part(transcript: &mut Transcript, part: &Value) -> Result<(), Fault> {
    match (text(&part[0]), &part[1]) {
        ("move", written) => {
            let written = if written == "--" { Transcript::NULL_MOVE } else { text(written) };
            transcript.play(written)?;
        }
        ("comment", comment) => transcript.add_comment(text(comment)),
        ("nag", number) => {
            transcript.add_glyph(Glyph::new(number.as_u64().unwrap_or_default() as u8))
        }
        ("open", _) => drop(transcript.begin_variation()),
        _ => drop(transcript.end_variation()),
    }
    Ok(())
}

export!(
    /// Fills a slot with a reader that is past so many games. The arguments are the PGN, the
    /// label of an encoding, and definitions.
    fn open_reader(slot: usize, games: u32) -> i32 {
        answer_json(|arguments| {
            let mut options = ReadOptions::new();
            let (label, definitions) = (arguments.text(1), arguments.text(2));
            if !label.is_empty() {
                options = options.encoding(label).ok_or(format!("unknown encoding {label:?}"))?;
            }
            if !definitions.is_empty() {
                options = options.definitions(lasting_definitions(definitions)?);
            }
            let mut reader = Reader::with_options(Cursor::new(arguments.take(0)), options);
            for _ in 0..games {
                reader.next_game()?;
            }
            READERS.with(|readers| readers.set(slot, Some(reader)));
            Ok(Value::Null)
        })
    }

    /// The next game, its fault, or `null` at the end.
    fn next_game(slot: usize) -> i32 {
        answer_json(|_| {
            READERS.with(|readers| {
                readers.with(slot, |reader| {
                    Ok(reader.next_game()?.map_or(Value::Null, |game| describe(&game)))
                })
            })
        })
    }

    /// Lets go of a reader and its text.
    fn close_reader(slot: usize) -> i32 {
        READERS.with(|readers| readers.set(slot, None));
        answer_json(|_| Ok(Value::Null))
    }

    /// A game as PGN. The arguments are a name, a position, definitions, the tags and the parts.
    fn write_pgn() -> i32 {
        answer_json(|arguments| {
            let start = start_game(arguments.text(0), arguments.text(1), arguments.text(2))?;
            let (name, mut transcript) = (start.name(), Transcript::new(start));
            for tag in items(&serde_json::from_str(arguments.text(3))?) {
                let known = transcript.tags().len();
                transcript.add_tag(text(&tag[0]), text(&tag[1]));
                if transcript.tags().len() == known {
                    return Err(
                        format!("a tag's name is letters, digits and _, not {}", tag[0]).into()
                    );
                }
            }
            for part in items(&serde_json::from_str(arguments.text(4))?) {
                add_part(&mut transcript, part)?;
            }
            Ok(transcript
                .to_pgn()
                .ok_or_else(|| format!("PGN cannot hold a game of {name}"))?
                .into())
        })
    }
);
