//! Files of zstd in many frames.

use std::io::{self, Cursor, Read, Write};

use rankfile_pgn::ReadOptions;
use rankfile_pgn::input::{ArchivePart, Collection, ReadError, ZstdWriter, split_archive};

/// Games that do not compress to nothing.
fn games(count: u64) -> Vec<u8> {
    let game = |number: u64| {
        let noise = u128::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        format!(
            "[Event \"{noise:x}\"]\n[Round \"{number}\"]\n\n1. e4 {{ [%clk 0:01:00] }} e5 *\n\n"
        )
    };
    (0..count).flat_map(|number| game(number).into_bytes()).collect()
}

fn frame(text: &[u8]) -> Vec<u8> {
    let mut writer = ZstdWriter::new(Vec::new()).unwrap();
    writer.write_all(text).unwrap();
    writer.finish().unwrap()
}

/// As pzstd writes it.
fn noted(text: &[u8]) -> Vec<u8> {
    let frame = frame(text);
    [&b"\x50\x2a\x4d\x18\x04\0\0\0"[..], &(frame.len() as u32).to_le_bytes(), &frame].concat()
}

/// The games' text, and how the reading ended.
fn read(archive: impl Read + io::Seek + Send, threads: usize) -> (Vec<u8>, Result<(), String>) {
    let mut text = Vec::new();
    let read = Collection::new(ReadOptions::new(), threads).read(
        "",
        archive,
        |_, batch, send| send(batch.games().map(|game| [game.bytes(), b"\n\n"].concat()).collect()),
        |games: Vec<Vec<u8>>| text.write_all(&games.concat()),
    );
    let end = read.map_err(|error| match error {
        ReadError::Damaged { games, verified_games, cause, .. } => {
            format!("{cause} after {games}, of which {verified_games} are verified")
        }
        other => other.to_string(),
    });
    (text, end)
}

fn parts(archive: &[u8], text_bytes: u64) -> Vec<io::Result<Vec<u8>>> {
    let part = |range| {
        let mut text = Vec::new();
        ArchivePart::new(Cursor::new(archive), range)?.read_to_end(&mut text).map(|_| text)
    };
    split_archive(&mut Cursor::new(archive), text_bytes).unwrap().into_iter().map(part).collect()
}

#[test]
fn frames_of_any_size_are_read_in_order() {
    let text = games(30_000);
    let padded = |text: &[u8]| [frame(text), frame(b""), vec![0; 9]].concat();
    let sized = |text: &[u8]| zstd::bulk::compress(text, 1).unwrap();
    for pack in [frame as fn(&[u8]) -> Vec<u8>, noted, padded, sized] {
        for size in [9_001, 200_003] {
            let archive: Vec<u8> = text.chunks(size).flat_map(pack).collect();
            for threads in [1, 2, 20] {
                assert!(read(Cursor::new(&archive), threads) == (text.clone(), Ok(())), "{size}");
            }
        }
    }
}

#[test]
fn a_frame_with_too_much_text_to_hold_is_streamed() {
    let some = games(2000);
    let long = [&some[..], &vec![b'\n'; 65 << 20], &some].concat();
    let archive = [frame(&some), zstd::bulk::compress(&long, 1).unwrap(), frame(&some)].concat();
    assert!(read(Cursor::new(archive), 3) == (some.repeat(4), Ok(())));
}

#[test]
fn damage_is_found_alike_on_any_threads() {
    let text = games(15_000);
    let sound: Vec<u8> = text.chunks(200_003).flat_map(noted).collect();
    let second = noted(&text[..200_003]).len();
    let places = (1..9).map(|ninths| sound.len() * ninths / 9);
    for at in places.chain([second + 1, second + 13, second + 19, sound.len() - 1]) {
        let mut wrong = sound.clone();
        wrong[at] ^= 0x14;
        for archive in [&wrong[..], &sound[..at]] {
            let alone = read(Cursor::new(archive), 1);
            assert!(alone.1.as_ref().is_err_and(|it| it.contains("truncated or damaged")), "{at}");
            let shared = read(Cursor::new(archive), 3);
            assert_eq!(shared.1, alone.1);
            assert!(shared.0 == alone.0, "{at}");
            assert!(parts(archive, 1).iter().any(Result::is_err), "{at}");
        }
    }
}

#[test]
fn so_is_damage_to_frames_without_checksums() {
    let pack = |text| zstd::bulk::compress(text, 1).unwrap();
    let text = games(15_000);
    let sound: Vec<u8> = text.chunks(400_003).flat_map(pack).collect();
    for at in (1..20).map(|twentieths| sound.len() * twentieths / 20) {
        let mut wrong = sound.clone();
        wrong[at] ^= 0x14;
        assert!(read(Cursor::new(&wrong), 1) == read(Cursor::new(&wrong), 3), "{at}");
    }
}

#[test]
fn a_failure_of_the_system_comes_after_the_frames_before_it() {
    struct Failing(Cursor<Vec<u8>>);

    impl Read for Failing {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Some(self.0.read(buffer)?).filter(|&it| it > 0).ok_or(io::Error::from_raw_os_error(5))
        }
    }

    impl io::Seek for Failing {
        fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }

    let some = games(2000);
    for more in [0, 20] {
        let archive = [&noted(&some).repeat(3), &noted(&some)[..more]].concat();
        let (text, end) = read(Failing(Cursor::new(archive)), 4);
        assert!(text == some.repeat(3));
        assert_eq!(end, Err(io::Error::from_raw_os_error(5).to_string()));
    }
}

#[test]
fn the_parts_of_an_archive_hold_each_game_once() {
    let long = format!("[Event \"Long\"]\n\n1. e4 {{{}}} *\n\n", "words ".repeat(120_000));
    let text = [games(9000), long.into_bytes(), games(5000)].concat();
    for (pack, size) in [(frame as fn(&[u8]) -> Vec<u8>, 30_011), (noted, 300_007)] {
        let archive: Vec<u8> = text.chunks(size).flat_map(pack).collect();
        let parts: Vec<_> = parts(&archive, 1).into_iter().map(Result::unwrap).collect();
        assert_eq!(parts.len(), text.len().div_ceil(size));
        assert!(parts.concat() == text);
        assert!(parts.iter().all(|part| part.is_empty() || part.starts_with(b"[Event")));
        assert!(parts.iter().filter(|part| !part.is_empty()).count() > parts.len() / 2);
    }
}

#[test]
fn parts_have_about_the_text_that_is_asked_for() {
    let archive: Vec<u8> = games(40_000).chunks(50_000).flat_map(noted).collect();
    let sizes: Vec<_> =
        parts(&archive, 1_000_000).into_iter().map(|it| it.unwrap().len()).collect();
    assert!(sizes.len() == 4 && sizes[..3].iter().all(|size| size.abs_diff(1_000_000) < 200_000));
}

#[test]
fn what_cannot_be_split_is_one_range() {
    let text = games(9000);
    let wide: Vec<u8> = text.iter().flat_map(|&byte| [byte, 0]).collect();
    for file in [frame(&text), wide.chunks(100_000).flat_map(noted).collect(), text, Vec::new()] {
        let ranges = split_archive(&mut Cursor::new(&file), 1).unwrap();
        assert_eq!((ranges.len(), ranges[0].clone()), (1, 0..file.len() as u64));
    }
}

#[test]
fn the_writer_makes_frames_that_do_not_depend_on_its_calls() {
    let text = games(2000).repeat(100);
    let mut writer = ZstdWriter::new(Vec::new()).unwrap();
    for piece in text.chunks(70_001) {
        writer.write_all(piece).and_then(|()| writer.flush()).unwrap();
    }
    let archive = writer.finish().unwrap();
    assert!(archive == text.chunks(8 << 20).flat_map(noted).collect::<Vec<_>>());
    assert!(zstd::decode_all(&archive[..]).unwrap() == text);
    assert_eq!(zstd::decode_all(&frame(b"")[..]).unwrap(), b"");
}
