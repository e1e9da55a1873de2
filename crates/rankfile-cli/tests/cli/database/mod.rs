//! `db`, `explore` and `stats`, and a database in the place of a file.

mod commands;
mod failures;
mod released;

use std::fs;
use std::path::Path;

/// Games of a few openings, with names, ratings, dates and comments.
fn games(numbers: std::ops::Range<usize>) -> String {
    let lines =
        ["e4 c5 Nf3 d6 d4 cxd4", "Nf3 c5 e4 {by transposition} d6", "d4 (c4 e5) d5 $1", "e4"];
    let game = |number: usize| {
        let (names, results) = (["Ann", "Bo", "Cy"], ["1-0", "0-1", "1/2-1/2", "1-0", "*"]);
        format!(
            "[Event \"Club\"]\n[Round \"{number}\"]\n[White \"{}\"]\n[Black \"{}\"]\n[Date \"{}.05.06\"]\n\
             [WhiteElo \"{}\"]\n[BlackElo \"2000\"]\n\n{} {}\n\n",
            names[number % 3],
            names[(number + 1) % 3],
            2000 + number % 7,
            1500 + number % 900,
            lines[number % 4],
            results[number % 5],
        )
    };
    numbers.map(game).collect()
}

fn copy_database(from: &Path, to: &Path) {
    fs::remove_dir_all(to).ok();
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
    }
}
