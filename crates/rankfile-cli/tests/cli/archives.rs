use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{FAULTY, Folder, feed};

const GAMES: usize = 6000;

/// Games that differ, so that they do not compress to nothing.
fn games() -> Vec<u8> {
    (0..GAMES as u64)
        .map(|number| {
            format!(
                "[Event \"{:x}\"]\n\n1. e4 e5 *\n\n",
                number.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            )
        })
        .collect::<String>()
        .into()
}

fn zstd(text: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(text).unwrap();
    let skippable = b"\x50\x2a\x4d\x18\x04\0\0\0skip".to_vec();
    [skippable, encoder.finish().unwrap()].concat()
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(text: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The games twice over in each format: as two frames or streams, or as two members.
fn archives() -> [Vec<u8>; 4] {
    let text = games();
    let zipped = zip(&[
        ("README.txt", b"Our games"),
        ("a.pgn", &text),
        ("__MACOSX/._a.pgn", b"\0\x05"),
        ("old/B.PGN", &text),
    ]);
    [zstd(&text).repeat(2), gzip(&text).repeat(2), bzip2(&text).repeat(2), zipped]
}

#[test]
fn formats_are_known_by_content_in_files_and_pipes() {
    for archive in archives() {
        let expected = format!("{} games, 0 faulty, 0 warnings\n", 2 * GAMES);
        assert_eq!(Folder::with("games.pgn", &archive).run("check games.pgn").ok(), expected);
        assert_eq!(feed("check -", &archive).ok(), expected);
    }
    assert_eq!(
        feed("check - --json", zip(&[("club/games", FAULTY.as_bytes())])).json()[0]["file"],
        "<stdin>:club/games"
    );
}

#[test]
fn a_truncated_archive_is_an_error_after_the_games_before_the_cut() {
    for archive in archives() {
        let cut = &archive[..archive.len() * 9 / 10];
        let converted = feed("convert - --to uci", cut);
        converted.fails(1, "truncated or damaged");
        assert!((GAMES + 1..2 * GAMES).contains(&converted.out.lines().count()));
        assert!(converted.out.lines().all(|line| line == "e2e4 e7e5"));
        let checked = feed("check - --json", cut);
        assert!(
            checked.code == 1
                && checked.json().iter().any(|line| line["code"] == "damaged-archive")
        );
    }
}
