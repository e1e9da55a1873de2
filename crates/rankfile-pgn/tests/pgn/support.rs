use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rankfile_pgn::{Exporter, Game, ReadOptions, Reader};

pub const NEXT: &str = "[Event \"Next\"]\n[Site \"?\"]\n\n1. c4 *\n";

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Default::default()
    }
}

pub fn case_files() -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap();
    let mut paths: Vec<_> = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "pgn")
        .collect();
    paths.sort();
    paths
}

pub fn map_games_with<T>(
    pgn: &[u8],
    options: ReadOptions,
    mut map: impl FnMut(&Game<'_>) -> T,
) -> Vec<T> {
    let (mut reader, mut results) = (Reader::with_options(pgn, options), Vec::new());
    while let Some(game) = reader.next_game().unwrap() {
        results.push(map(&game));
    }
    results
}

pub fn map_games<T>(pgn: impl AsRef<[u8]>, map: impl FnMut(&Game<'_>) -> T) -> Vec<T> {
    map_games_with(pgn.as_ref(), ReadOptions::new(), map)
}

/// Each game's main line in UCI, or its error as `code line:column`.
pub fn outline(game: &Game<'_>) -> String {
    match game.tree().and_then(|_| game.main_line()) {
        Ok(line) => line.uci().map(String::from).collect::<Vec<_>>().join(" "),
        Err(error) => format!("{} {}:{}", error.code(), error.line(), error.column()),
    }
}

/// The sound games in export format.
pub fn export_with(exporter: &Exporter, pgn: impl AsRef<[u8]>) -> String {
    export_by(exporter, ReadOptions::new(), pgn)
}

/// The movetext of the first game of an export, on one line.
pub fn movetext(exported: &str) -> String {
    exported.split("\n\n").nth(1).unwrap_or("refused").replace('\n', " ")
}

pub fn export_by(exporter: &Exporter, options: ReadOptions, pgn: impl AsRef<[u8]>) -> String {
    let mut text = Vec::new();
    map_games_with(pgn.as_ref(), options, |game| exporter.write_game(game, &mut text).is_ok());
    String::from_utf8(text).unwrap()
}

pub fn export(pgn: impl AsRef<[u8]>) -> String {
    export_with(&Exporter::new(), pgn)
}

const NOISE: &[&[u8]] = &[
    b"{",
    b"}",
    b"(",
    b")",
    b"[",
    b"]",
    b"\"",
    b"\\",
    b"\n",
    b"\r",
    b"\r\n",
    b"\n\n",
    b" ",
    b";",
    b"%",
    b"\n%",
    b"*",
    b" 1-0 ",
    b"1.",
    b"$",
    b"\0",
    b"\xe9",
    b"\xef\xbb\xbf",
    b"\xe2\x99",
    b"[Event \"x\"]",
    b"\n\n[A \"b\"]\n",
    b" (1. e4) ",
    b" -- ",
    b"{a}",
    b"+-",
    b"=",
    b"e.p.",
    b"\x1a",
    b" resigns ",
    b"[/pgn]",
    b",",
    b" 5254 ",
    b" N ",
    b" +/- ",
];

/// Some of the cases joined together, and then damaged here and there.
pub fn any_collection(
    files: std::ops::Range<usize>,
    edits: usize,
) -> impl Strategy<Value = Vec<u8>> {
    let cases: Vec<_> = case_files()
        .iter()
        .map(|path| fs::read(path).unwrap())
        .filter(|bytes| !bytes.starts_with(b"\xff\xfe"))
        .collect();
    let edits =
        prop::collection::vec((any::<Index>(), 0..3_usize, prop::sample::select(NOISE)), 0..edits);
    (prop::collection::vec(prop::sample::select(cases), files), edits).prop_map(|(files, edits)| {
        let mut text = [b"\n".to_vec(), files.concat()].concat();
        for (at, removed, inserted) in edits {
            let at = 1 + at.index(text.len());
            text.splice(at..text.len().min(at + removed), inserted.iter().copied());
        }
        text
    })
}
