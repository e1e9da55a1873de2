use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{FAULTY, Folder, SOUND, feed};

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
    zip_with(members, SimpleFileOptions::default())
}

fn zip_with(members: &[(&str, &[u8])], options: SimpleFileOptions) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, options).unwrap();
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

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(old) {
            bytes[at..][..new.len()].copy_from_slice(new);
        }
    }
    bytes
}

fn count_in(archive: &[u8]) -> usize {
    feed("find - --count", archive).ok().trim().parse().unwrap()
}

#[test]
fn padding_and_the_mark_of_a_split_archive_are_passed_over() {
    let text = SOUND.as_bytes();
    for stream in [zstd(text), gzip(text), bzip2(text)] {
        assert_eq!(count_in(&[stream, vec![0; 512]].concat().repeat(2)), 2);
    }
    let mut marked = Cursor::new(b"PK\x07\x08".to_vec());
    marked.set_position(4);
    let mut archive = zip::ZipWriter::new(marked);
    archive.start_file("a.pgn", SimpleFileOptions::default()).unwrap();
    archive.write_all(text).unwrap();
    assert_eq!(count_in(&archive.finish().unwrap().into_inner()), 1);
}

#[test]
fn two_members_of_one_name_are_both_read() {
    let archive = zip(&[("one.pgn", b"1. e4 *"), ("two.pgn", b"1. d4 *")]);
    assert_eq!(
        feed("convert - --to uci", replaced(archive, b"two.pgn", b"one.pgn")).ok(),
        "e2e4\nd2d4\n"
    );
}

#[test]
fn a_method_that_is_not_read_is_not_called_damage() {
    let mut archive = zip(&[("a.pgn", SOUND.as_bytes())]);
    let listed = archive.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    (archive[8], archive[listed + 10]) = (14, 14);
    let run = feed("check -", archive);
    run.fails(2, "LZMA, which is unsupported");
    assert!(!run.err.contains("damaged"));
}

#[test]
fn members_are_salvaged_from_zip64_and_from_a_streamed_archive() {
    let members = [("a.pgn", &b"1. e4 *"[..]), ("b.pgn", b"1. d4 *")];
    let without_list = |archive: Vec<u8>| {
        let listed = archive.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        let run = feed("convert - --to uci", &archive[..listed]);
        run.fails(1, "truncated or damaged");
        run.out
    };
    for method in [zip::CompressionMethod::Stored, zip::CompressionMethod::Deflated] {
        let options = SimpleFileOptions::default().large_file(true).compression_method(method);
        assert_eq!(without_list(zip_with(&members, options)), "e2e4\nd2d4\n");
    }
    let mut streamed = zip::ZipWriter::new_stream(Vec::new());
    streamed.start_file("a.pgn", SimpleFileOptions::default()).unwrap();
    streamed.write_all(members[0].1).unwrap();
    assert_eq!(without_list(streamed.finish().unwrap().into_inner()), "e2e4\n");
}

#[test]
fn wrong_bytes_are_reported_with_the_first_game_that_may_be_wrong() {
    let text = games();
    let right = feed("convert - --to jsonl", text.repeat(2)).ok();
    for sound in [gzip(&text).repeat(2), bzip2(&text.repeat(2))] {
        for tenths in [2, 4, 7, 9] {
            let mut archive = sound.clone();
            archive[sound.len() * tenths / 10] ^= 0x10;
            let run = feed("convert - --to jsonl", archive);
            run.fails(1, "truncated or damaged");
            let named = run.err.split("from game ").nth(1).and_then(|it| it.split(' ').next());
            let trusted =
                named.map_or(run.out.lines().count(), |it| it.parse::<usize>().unwrap() - 1);
            assert!(run.out.lines().take(trusted).eq(right.lines().take(trusted)), "{}", run.err);
            assert!(tenths < 7 || trusted > GAMES / 2, "{}", run.err);
        }
    }
}

#[test]
fn an_input_that_breaks_off_replaces_no_output() {
    let archive = bzip2(&games());
    let folder = Folder::with("a.pgn.bz2", &archive[..archive.len() * 3 / 4]);
    folder.write("keep.pgn", "old");
    folder.run("convert a.pgn.bz2 -o keep.pgn").fails(1, "went to ");
    folder.run("dedupe a.pgn.bz2 -o keep.pgn").fails(1, "keep-partial-2.pgn");
    folder.run("find a.pgn.bz2 -o new.pgn").fails(1, "new.pgn");
    folder.write("a.xz", b"\xfd7zXZ\0\0\x04");
    folder.run("convert a.xz -o keep.pgn").fails(1, "keep.pgn is left as it was");
    assert_eq!(folder.read("keep.pgn"), "old");
    assert!(["keep-partial.pgn", "new.pgn"].iter().all(|it| folder.read(it).contains("1. e4 e5")));
}

#[test]
fn a_list_of_positions_to_search_for_may_be_compressed() {
    let list = b"PuzzleId,FEN\n1,rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    for packed in [zstd(list), gzip(list), bzip2(list), zip(&[("list.csv", list)])] {
        let found =
            Folder::with("list", packed).feed("find - --positions list", "1. d4 *\n1. e4 *");
        assert_eq!(found.ok().trim(), "1. e4 *");
    }
    Folder::with("list", gzip(b""))
        .run("find - --positions list")
        .fails(2, "list holds no position");
}
