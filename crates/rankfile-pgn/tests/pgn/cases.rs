//! The model-labelled files of `cases/`, each with its right result beside it.

use std::fs;

use rankfile_pgn::{Code, Game, ReadOptions};
use serde_json::Value;

use crate::support::{case_files, map_games_with, outline};

fn code_of(cause: &str) -> Code {
    let starts = [
        ("ambiguous", Code::AmbiguousMove),
        ("illegal", Code::IllegalMove),
        ("promotion", Code::IllegalMove),
        ("FEN", Code::InvalidFen),
        ("side not to move", Code::InvalidFen),
        ("unknown piece", Code::UnknownPieceLetter),
        ("unknown variant", Code::UnknownVariant),
        ("file ends", Code::Truncated),
        ("comment", Code::UnclosedComment),
        ("variation", Code::UnclosedVariation),
    ];
    starts.into_iter().find(|(start, _)| cause.starts_with(start)).expect(cause).1
}

fn assert_game(game: &Game<'_>, expected: &Value, name: &str) {
    if let Some(cause) = expected["error"]["cause"].as_str() {
        for error in [
            game.main_line().expect_err(name),
            game.tree().expect_err(name),
            game.check().pop().expect(name),
        ] {
            assert_eq!(
                (error.code(), error.line()),
                (code_of(cause), expected["error"]["line"].as_u64().unwrap()),
                "{name}"
            );
        }
        return;
    }
    assert_eq!(outline(game), expected["uci"], "{name}");
    assert_eq!(game.main_line().unwrap().end().to_string(), expected["fen"], "{name}");
    for (tag, value) in expected["tags"].as_object().unwrap() {
        assert_eq!(game.tag(tag).as_deref(), value.as_str(), "{name}");
    }
}

#[test]
fn every_case_holds_with_each_kind_of_line_break() {
    assert!(case_files().len() >= 85);
    for path in case_files() {
        let (name, bytes) = (path.display().to_string(), fs::read(&path).unwrap());
        let expected: Value =
            serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        let options = (expected["encoding"].as_str())
            .map_or(ReadOptions::new(), |label| ReadOptions::new().encoding(label).unwrap());
        let expected = expected["games"].as_array().unwrap();
        let mut spellings = vec![bytes.clone()];
        if !bytes.contains(&b'\r') {
            let lines: Vec<_> = bytes.split(|&byte| byte == b'\n').collect();
            spellings.extend([lines.join(&b"\r\n"[..]), lines.join(&b"\r"[..])]);
        }
        for bytes in spellings {
            let games = map_games_with(&bytes, options, |game| {
                assert_game(game, expected.get(game.number() as usize - 1).expect(&name), &name)
            });
            assert_eq!(games.len(), expected.len(), "{name}");
        }
    }
}
