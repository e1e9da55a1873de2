//! What is added, and how writers and readers get along.

use std::fs;

use rankfile_db::{Database, ErrorKind, Imported, Stage, Staged, Writer};
use rankfile_pgn::Filter;
use rankfile_pgn::pipeline::Pipeline;

use crate::support::{Games, find, import, import_with, new_path, stage, text_of};

fn fates(imported: Imported) -> [u64; 3] {
    [imported.added, imported.known, imported.duplicates]
}

#[test]
fn a_file_adds_only_what_is_not_there_from_it() {
    let ((_folder, path), pgn) = (new_path(), Games::new(2).pgn(300));
    let wins = Pipeline::new(Filter::new().result("1-0").unwrap());
    let some = import_with(&path, Stage::new(&path).pipeline(wins.clone()), &pgn, false).added;
    assert_eq!(fates(import(&path, &pgn)), [300 - some, some, 0]);
    assert_eq!(fates(import(&path, &pgn)), [0, 300, 0]);

    let mut writer = Writer::open(&path).unwrap();
    assert_eq!(writer.remove(&wins.limit(7)).unwrap(), 7);
    writer.compact().unwrap();
    drop(writer);
    assert_eq!(fates(import(&path, &pgn)), [7, 293, 0]);
    // Another file is another source, whatever it shares.
    assert_eq!(fates(import(&path, pgn + "\n")), [300, 0, 0]);
}

#[test]
fn a_file_that_two_stages_have_read_counts_once() {
    let (_folder, path) = new_path();
    let mut writer = Writer::create(&path).unwrap();
    let sent = ["1. e4 * 1. e4 *", "1. d4 *", "1. e4 * 1. e4 *"]
        .map(|pgn| stage(Stage::new(&path), pgn).to_text());
    let staged = sent.iter().map(|text| Staged::from_text(text).unwrap()).collect();
    assert_eq!(fates(writer.commit(staged, false).unwrap()), [3, 2, 0]);
}

#[test]
fn copies_are_left_out_but_nothing_that_says_more() {
    let (_folder, path) = new_path();
    let game = |white: &str, moves: &str| format!("[White \"{white}\"]\n\n{moves} 1-0\n\n");
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(7);
    import(&path, game("Reti, R.", "e4 e5") + &game("Tal", &long));
    let more = [
        game("Richard Réti", "e4 {[%clk 0:01:00]} e5"),
        game("Tal", &long[..96]),
        game("Reti, R.", "e4 {new words} e5"),
        game("Euwe", "e4 e5"),
        game("Euwe", "e4 e5"),
    ];
    for fate in [[2, 0, 3], [0, 2, 3]] {
        assert_eq!(fates(import_with(&path, Stage::new(&path), more.concat(), true)), fate);
    }
    let text = text_of(&path);
    assert!(text.contains("new words") && text.contains("Euwe") && !text.contains("Richard"));
}

#[test]
fn there_is_one_writer_at_a_time() {
    let (_folder, path) = new_path();
    import(&path, "1. e4 *");
    let mut writer = Writer::open(&path).unwrap();
    let staged = stage(Stage::new(&path), "1. d4 *");
    assert_eq!(Writer::open(&path).unwrap_err().kind(), ErrorKind::Busy);
    assert_eq!(Database::open(&path).unwrap().len(), 1);
    writer.commit(vec![staged.clone()], false).unwrap();
    assert_eq!(writer.commit(vec![staged], false).unwrap_err().kind(), ErrorKind::Busy);
    assert_eq!(Database::open(&path).unwrap().len(), 2);
}

#[test]
fn readers_go_on_while_the_files_are_replaced() {
    let ((_folder, path), mut games) = (new_path(), Games::new(4));
    import(&path, games.pgn(10));
    let (first, text) = (Database::open(&path).unwrap(), text_of(&path));
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| {
            for _ in 0..30 {
                import(&path, games.pgn(10));
                Writer::open(&path).unwrap().compact().unwrap();
            }
        });
        while !writer.is_finished() {
            let database = Database::open(&path).unwrap();
            let found = database.count(&Filter::new().max_plies(9999)).unwrap();
            assert_eq!((found, found % 10), (database.len(), 0));
            assert!(Database::verify(&path).unwrap().is_empty());
        }
    });
    assert_eq!(
        find(&first, &Filter::new()).unwrap().into_iter().map(|it| it.1).collect::<String>(),
        text
    );
}

#[test]
fn nothing_but_its_own_files_is_touched() {
    let (folder, path) = new_path();
    drop(Writer::create(&path).unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    import(&path, "1. e4 *");
    let others = ["notes.txt", "mine.parquet", "20240131.parquet"].map(|name| path.join(name));
    others.iter().chain([&path.join("00000002.games")]).for_each(|it| fs::write(it, "x").unwrap());
    Writer::open(&path).unwrap().compact().unwrap();
    assert!(others.iter().all(|it| it.exists()) && !path.join("00000002.games").exists());
    assert_eq!(Writer::create(folder.path()).unwrap_err().kind(), ErrorKind::NotADatabase);
    assert_eq!(Writer::create(&others[0]).unwrap_err().kind(), ErrorKind::NotADatabase);
}
