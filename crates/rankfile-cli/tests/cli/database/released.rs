//! A database in version 1 of the format, which every later release must read and add to.

use std::path::Path;

use super::copy_database;
use crate::support::Folder;

#[test]
fn version_1_is_read_and_added_to() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/released/database-1");
    let folder = Folder::new();
    copy_database(&cases.join("games.rfdb"), &folder.path("a.rfdb"));
    for name in ["first.pgn", "second.pgn"] {
        std::fs::copy(cases.join(name), folder.path(name)).unwrap();
    }
    // Both were imported, the first as two segments with one index, and then the games of Bo as White were removed.
    folder.run("find first.pgn second.pgn --white Bo --invert -o left.pgn").ok();
    folder.write(
        "positions.fen",
        folder.run("convert left.pgn --variant chess --min-plies 1 --to fen").ok(),
    );
    folder.run("db verify a.rfdb").ok();
    let questions = [
        "convert",
        "explore --json --fen positions.fen",
        "find --count --material KQvK",
        "stats --json",
    ];
    for question in questions {
        let [stored, plain] =
            ["a.rfdb", "left.pgn"].map(|it| folder.run(&format!("{question} {it}")).ok());
        assert!(stored == plain, "{question}");
    }
    let dropped = folder.run("explore a.rfdb --json --game crazyhouse --play 'e4 d5 exd5 Qxd5'");
    assert_eq!(dropped.json()[0]["moves"][0]["uci"], "P@e4");
    folder.run("db import a.rfdb first.pgn").fails(0, "0 games added");
    folder.run("db import a.rfdb second.pgn").fails(0, "1 game added");
}
