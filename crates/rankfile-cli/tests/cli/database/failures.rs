//! Kills, full disks, damage and second writers.

use std::fs;
use std::ops::ControlFlow;
use std::time::Instant;

use rankfile_db::{Database, Error, StoredGame, Writer};
use rankfile_pgn::pipeline::{Chunk, Event, Pipeline};

use super::{copy_database, games};
use crate::support::Folder;

/// All games of `a.rfdb`, which must be sound.
fn state(folder: &Folder) -> Vec<u8> {
    let (path, mut text) = (folder.path("a.rfdb"), Vec::new());
    assert!(Database::verify(&path).unwrap().is_empty());
    let database = Database::open(&path).unwrap().threads(1);
    let collect = |event| {
        if let Event::Made(chunk) = event {
            text.extend(Chunk::<Vec<Vec<u8>>>::into_output(chunk).concat());
        }
        Ok::<_, Error>(ControlFlow::Continue(()))
    };
    let write = |game: &StoredGame<'_>, _: &_| {
        let mut text = Vec::new();
        game.write_pgn(&mut text);
        Ok(text)
    };
    Pipeline::default().map(database.games(&Default::default()), write, collect).unwrap();
    text.extend(format!("{:?}", database.explore(&Default::default()).unwrap()).bytes());
    text
}

/// `base` has two segments, and `more.pgn` some copies of its games and some others.
fn with_base() -> Folder {
    let folder = Folder::with("more.pgn", games(150..400));
    for part in [0..100, 100..200] {
        folder.feed("db import base -", games(part)).ok();
    }
    folder
}

const CHANGES: [&str; 4] = [
    "db import a.rfdb more.pgn",
    "db import a.rfdb more.pgn --dedupe",
    "db remove a.rfdb --white ann",
    "db compact a.rfdb",
];

#[test]
fn a_killed_change_has_happened_whole_or_not_at_all() {
    const KILLS: u32 = 75;
    let (folder, mut interrupted) = (with_base(), 0);
    let reset = || copy_database(&folder.path("base"), &folder.path("a.rfdb"));
    for change in CHANGES {
        reset();
        let (before, start) = (state(&folder), Instant::now());
        folder.run(change).ok();
        let (mut delay, after) = (start.elapsed(), state(&folder));
        for kill in 0..KILLS {
            reset();
            let mut child = folder.command(change).spawn().unwrap();
            std::thread::sleep(delay * (kill * 31 % KILLS) / KILLS);
            child.kill().unwrap();
            // The delays follow the machine's load, so that about one run in eight gets to its end.
            let has_ended = child.wait().unwrap().success();
            delay = delay.mul_f64(if has_ended { 0.8 } else { 1.03 });
            let found = state(&folder);
            assert!(found == after || (found == before && !has_ended), "{change}");
            if folder.path("a.rfdb/.staging").exists() {
                interrupted += 1;
                folder.run(change).ok();
                assert!(
                    state(&folder) == after && !folder.path("a.rfdb/.staging").exists(),
                    "{change}"
                );
            }
        }
    }
    assert!(interrupted >= 20, "only {interrupted} kills came in the middle of writing");
}

/// A limit on the size of files makes each write fail in its turn, as a full disk would.
#[cfg(unix)]
#[test]
fn a_change_that_cannot_be_written_leaves_no_trace() {
    let folder = with_base();
    let files = || {
        let entries = folder.path("a.rfdb").read_dir().unwrap();
        entries.map(|it| it.unwrap().file_name()).collect::<std::collections::BTreeSet<_>>()
    };
    for change in CHANGES {
        copy_database(&folder.path("base"), &folder.path("a.rfdb"));
        let (before, names) = (state(&folder), files());
        let fails = |blocks: &u32| {
            let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {change}");
            let mut shell = std::process::Command::new("sh");
            let run = shell
                .args(["-c", &script, crate::support::RANKFILE])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            let has_failed = !run.status.success();
            assert!(
                !has_failed
                    || (run.status.code() == Some(2)
                        && state(&folder) == before
                        && files() == names),
                "{run:?}"
            );
            has_failed
        };
        assert!((2..100).contains(&(0..100).take_while(fails).count()), "{change}");
    }
}

#[test]
fn a_second_writer_is_told_while_readers_go_on() {
    let folder = with_base();
    let _writer = Writer::open(folder.path("base")).unwrap();
    for change in CHANGES {
        folder.run(&change.replace("a.rfdb", "base")).fails(2, "another program is writing");
    }
    assert_eq!(folder.run("find base --count").ok(), "200\n");
}

#[test]
fn damage_is_a_fault_that_names_its_file() {
    let folder = with_base();
    let path = folder.path("base/00000002.games");
    let mut bytes = fs::read(&path).unwrap();
    bytes[900] ^= 4;
    fs::write(&path, bytes).unwrap();
    folder.write("out.pgn", "precious");
    for command in [
        "db verify",
        "db compact",
        "convert -o out.pgn",
        "find --count --player bo",
        "explore",
        "stats",
    ] {
        folder.run(&format!("{command} base")).fails(1, "00000002.games: the file is damaged");
    }
    assert_eq!(folder.read("out.pgn"), "precious");
}
