//! What goes in comes out.

use std::fs;
use std::path::Path;

use rankfile::chess::Language;
use rankfile::chess::variant::Variant;
use rankfile_db::Stage;
use rankfile_pgn::ReadOptions;

use crate::support::{exported, for_each_game, import_with, new_path, text_of};

fn assert_kept(files: &[Vec<u8>], options: ReadOptions) {
    let ((_folder, path), mut expected) = (new_path(), String::new());
    let mut writer = rankfile_db::Writer::create(&path).unwrap();
    let mut staged = Vec::new();
    for pgn in files {
        for_each_game(pgn, options, |game| expected += &exported(game));
        staged.push(crate::support::stage(Stage::new(&path).options(options), pgn));
    }
    writer.commit(staged, false).unwrap();
    writer.compact().unwrap();
    let found = text_of(&path);
    found
        .split("\n\n")
        .zip(expected.split("\n\n"))
        .for_each(|(found, expected)| assert_eq!(found, expected));
    assert!(found == expected && !found.is_empty());
}

/// Each different file once.
fn files_in(folder: &Path) -> Vec<Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .filter(|it| it.extension().is_some_and(|it| it == "pgn"))
        .map(|it| fs::read(it).unwrap())
        .collect();
    files.sort();
    files.dedup();
    files
}

#[test]
fn tags_of_any_length_are_told_apart() {
    let game = |length: usize, last| {
        let text = "a".repeat(length) + last;
        format!("[{text} \"{text}\"]\n[Site \"{text}\"]\n\n*\n\n")
    };
    let games =
        (0..20).chain(125..131).flat_map(|length| ["a", "b", "a"].map(|it| game(length, it)));
    assert_kept(&[games.collect::<String>().into()], ReadOptions::new());
}

#[test]
fn every_case_of_the_reader_comes_back() {
    let cases =
        files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../rankfile-pgn/tests/cases"));
    assert_kept(&cases, ReadOptions::new());
    assert_kept(
        &cases,
        ReadOptions::new().salvage(true).languages([Language::English, Language::Spanish]),
    );
}

#[test]
fn the_rules_that_an_option_names_are_kept() {
    let pgn = "1. e4 d5 2. exd5 * [Variant \"Standard\"] 1. d4 * [FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"] 1. O-O *";
    for options in [ReadOptions::new().variant(Variant::Atomic), ReadOptions::new().chess960(true)]
    {
        assert_kept(&[pgn.into()], options);
    }
}

#[test]
fn odd_games_come_back() {
    let games = [
        "*\n\n{only words} *\n\n1. e4 -- 2. d4 (2. -- a6) -- *\n\n".into(),
        "[FEN \"8/8/8/3N4/8/8/8/8 w - - 0 1\"]\n\n{a diagram} $1 *\n\n".into(),
        "[ECO \"A00\"]\n[ECO \"B00\"]\n[eco \"C00\"]\n[Site \"a\tb \\\\\"]\n\n1. e4 ; a } brace\n*"
            .into(),
        format!("1. e4 {}{} *", "(1. d4 ".repeat(900), ")".repeat(900)),
        format!("{} {{{}}} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(20_000), "word ".repeat(100_000)),
    ];
    assert_kept(&games.map(String::into_bytes), ReadOptions::new());
}

#[test]
fn notes_are_found_across_blocks() {
    let (_folder, path) = new_path();
    let game = |number| {
        format!(
            "[Round \"{number}\"]\n\n1. e4 {} *\n\n",
            if number % 3 == 0 { format!("{{{number:0900}}}") } else { "".into() }
        )
    };
    let (pgn, mut expected) = ((0..600).map(game).collect::<String>(), String::new());
    import_with(&path, Stage::new(&path).segment_games(250), &pgn, false);
    for_each_game(&pgn, ReadOptions::new(), |game| expected += &exported(game));
    assert_eq!(text_of(&path), expected);
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn public_games_come_back() {
    let corpus = std::env::var("RANKFILE_CORPUS").unwrap();
    let folders = ["annotated", "chess960", "engine", "lichess", "mates", "otb", "variants"];
    let files = folders.map(|name| files_in(&Path::new(&corpus).join(format!("pgn-{name}"))));
    assert_kept(&files.concat(), ReadOptions::new());
}
