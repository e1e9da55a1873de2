//! The same bytes as a list of names, as a book, and as games to merge.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::Position;
use rankfile_opening::{Book, Merger, Names};
use rankfile_pgn::Reader;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(names) = Names::read(bytes) {
        assert!(names.openings().iter().all(|opening| opening.matches(opening.name())));
    }
    if let Ok(book) = Book::from_bytes(bytes.into()) {
        let start = Position::default();
        assert!(book.choose(&start, 7).unwrap().is_none_or(|chosen| start.is_legal(chosen)));
    }
    let (mut reader, mut merger) = (Reader::new(bytes), Merger::new());
    while let Some(game) = reader.next_game().unwrap() {
        game.tree().iter().for_each(|tree| merger.add(tree).unwrap());
    }
    for tree in merger.trees() {
        let pgn = tree.unwrap().to_string();
        Reader::new(pgn.as_bytes()).next_game().unwrap().unwrap().tree().unwrap();
    }
});
