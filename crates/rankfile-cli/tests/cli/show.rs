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

#[test]
fn a_picture_takes_its_marks_from_the_flags_and_from_pgn() {
    let folder = Folder::with("a.pgn", "1. e4 {[%cal Be7e5]} (1. Ke2) e5 {[%csl Re4,Re5]} *");
    let marks = |flags: &str| {
        folder.run(&format!("show a.pgn {flags} -o a.svg")).ok();
        let count = |class| folder.read("a.svg").matches(&format!("class=\"{class}\"")).count();
        ["arrow", "square", "caption"].map(count)
    };
    assert_eq!(marks(""), [0, 2, 0]);
    assert_eq!(marks("--ply 1 --arrow red:c7c5 --square d4 --caption Two"), [2, 1, 1]);
    assert_eq!(marks("--play Nf3"), [0, 0, 0]);
    folder.run("show --square pink:d4 -o a.svg").fails(2, "the colours are");
}

#[test]
fn a_gif_has_a_frame_for_each_position() {
    let folder = Folder::with("a.pgn", "1. e4 -- 2. d4 *");
    let frames = |arguments: &str| {
        folder.run(&format!("show {arguments} --size 60 -o a.gif")).ok();
        let gif = fs::read(folder.path("a.gif")).unwrap();
        gif.windows(4).filter(|it| it == b"\x21\xf9\x04\x05").count()
    };
    let inputs = ["a.pgn", "a.pgn --ply 1", "--game reversi --play f5d6", "8/8/8/8/8/8/8/N7"];
    assert_eq!(inputs.map(frames), [4, 2, 3, 1]);
    folder.run("show --size 3000 -o a.gif").fails(2, "at most 2048");
}
