use std::fs;

use crate::support::{Folder, feed, finish, run};

#[test]
fn the_board_has_labels_and_a_caption() {
    let expected =
        "2 ♚ · ·\n1 · · ♔\n  a b c\n# Drawn by insufficient material.\n# k2/2K w - - 0 1\n";
    assert_eq!(run("show 'k2/2K w' --game minichess").ok(), expected);
    assert_eq!(feed("show - --ascii --flip", "k..\n..K").ok(), "1 K . .\n2 . . k\n  c b a\n");
}

#[test]
fn whatever_is_shown_is_read_back() {
    for (game, moves, turn) in [
        ("chess", "e4 c5", ""),
        ("los-alamos", "a3", "--turn black"),
        ("reversi", "f5", "--turn white"),
        ("gomoku", "a2 o15 c1", ""),
    ] {
        let read_back = |shown: String| {
            feed(&format!("show - --ascii --game {game} {turn}"), shown)
                .ok()
                .split('#')
                .next()
                .unwrap()
                .to_owned()
        };
        let plain = run(&format!("show --game {game} --play '{moves}' --ascii")).ok();
        for options in ["", "--flip"] {
            let coloured = finish(
                Folder::new()
                    .command(&format!("show --game {game} --play '{moves}' {options}"))
                    .env("CLICOLOR_FORCE", "1"),
                b"",
            )
            .ok();
            assert!(coloured.contains("\u{1b}[") && !plain.contains('\u{1b}'));
            assert!(plain.starts_with(&read_back(coloured)), "{game} {options}");
        }
    }
}

#[test]
fn no_color_is_honoured() {
    assert!(
        !finish(Folder::new().command("show").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), b"")
            .ok()
            .contains('\u{1b}')
    );
}

#[test]
fn pictures_have_their_marks() {
    let folder = Folder::new();
    folder
        .run("show --play 'e4 d5 Bb5+' --from c7 --arrow b8d7,e4 --title '<b>' -o board.svg")
        .ok();
    let svg = folder.read("board.svg");
    let counts = ["last-move", "quiet-move", "capture", "arrow", "selected"]
        .map(|class| svg.matches(&format!("class=\"{class}\"")).count());
    assert_eq!(counts, [2, 1, 0, 2, 1]);
    assert!(svg.contains("class=\"check\"") && svg.contains("<title>&#60;b&#62;</title>"));

    for game in ["crazyhouse", "gardner", "reversi:26", "mnk:1,9,2"] {
        folder.run(&format!("show --game {game} -o board.png --size 100")).ok();
        assert!(fs::read(folder.path("board.png")).unwrap().starts_with(b"\x89PNG"));
    }
    folder.run("show -o board.jpg").fails(2, ".svg or .png");
    folder.run("show --arrow e2e9 -o other.svg").fails(2, "bad --arrow e2e9");
    folder.run("show --play e5 -o other.svg").fails(1, "illegal move");
    assert_eq!(folder.names(), ["board.png", "board.svg"]);
}
