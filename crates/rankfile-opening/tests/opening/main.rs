//! Names, books and merged trees.

mod books;
mod merging;
mod names;

use std::path::PathBuf;

use rankfile_pgn::{Game, Reader};

fn for_each_game(pgn: impl AsRef<[u8]>, mut take: impl FnMut(&Game<'_>)) {
    let mut reader = Reader::new(pgn.as_ref());
    while let Some(game) = reader.next_game().unwrap() {
        take(&game);
    }
}

fn corpus(part: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("RANKFILE_CORPUS").expect("RANKFILE_CORPUS is set")).join(part)
}
