use crate::support::{Folder, feed};

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part:?} in {text}")).1
    });
}

#[test]
fn two_people_play_with_reasons_hints_and_undo() {
    let out = feed(
        "play --computer none",
        "f3\nNc3\n(1,4) (3,4)\nd4\nundo\ng4\nmoves\nhint\nQh4\ne4\nhistory\n",
    )
    .ok();
    assert_in_order(
        &out,
        &[
            "illegal move Nc3: it is Black's turn",
            "Last move: e5. White to move.",
            "Moves (30):",
            "Try Qh4#.",
            "Black won by checkmate.",
            "The game is over.",
            "Played: f3 e5 g4 Qh4#",
        ],
    );
}

#[test]
fn a_resumed_game_keeps_its_tags_and_may_be_drawn() {
    let folder = Folder::with("a.pgn", "[White \"Ann\"] 1. e4 e5 *");
    folder.feed("play --resume a.pgn --computer none", "2. Nf3\ndraw\nsave \"b c.pgn\"").ok();
    assert_in_order(&folder.read("b c.pgn"), &["[White \"Ann\"]", "2. Nf3 1/2-1/2"]);
    assert!(folder.run("play --resume 'b c.pgn'").ok().contains("Drawn."));
    assert!(feed("play", "draw").ok().contains("no draw to claim"));
}

#[test]
fn undo_takes_back_the_computers_reply_too() {
    let out =
        feed("play --game reversi --level 1 --seed 1", "undo\nf5\nundo\nhistory\nresign\n").ok();
    assert_in_order(
        &out,
        &["no move of yours", "White plays ", "Played: \n", "Black resigned. White won."],
    );
}

#[test]
fn the_computer_plays_every_game_to_its_end() {
    for game in ["reversi:6", "mnk:7,7,4", "antichess", "three-check"] {
        let out = feed(&format!("play --game {game} --computer both --level 2 --seed 1"), "").ok();
        assert!(out.contains(" won") || out.contains("Drawn"), "{out}");
    }
    assert!(
        feed("play --game tic-tac-toe --computer both", "")
            .ok()
            .ends_with("Drawn: the board is full.\n")
    );
}

#[test]
fn every_game_is_saved_and_resumed() {
    for (game, moves) in [
        ("chess", "e4 c5"),
        ("chess960", "Nf3"),
        ("crazyhouse", "e4 d5 exd5"),
        ("gardner", "Nc3"),
        ("reversi", "f5 d6"),
        ("mnk:3,5,3", "e1"),
    ] {
        let folder = Folder::new();
        folder
            .feed(
                &format!("play --game {game} --computer none"),
                format!("{}\nsave my game\n", moves.replace(' ', "\n")),
            )
            .ok();
        let resumed = folder
            .feed(
                "play --resume 'my game' --computer none",
                "history\nresign\nsave my game\nsave! my game\n",
            )
            .ok();
        assert_in_order(&resumed, &[&format!("Played: {moves}\n"), "my game exists", "Saved."]);
        assert!(folder.run("play --resume 'my game'").ok().contains(" resigned. "), "{game}");
        assert_eq!(
            folder.read("my game").starts_with("[Event "),
            game.contains("chess") || game == "crazyhouse"
        );
    }
}

/// A file that any release has written must keep opening.
#[test]
fn version_1_of_the_saved_game_opens() {
    let saved = "rankfile saved game, version 1\ngame: tic-tac-toe\nstart: X../.../... O\nmoves: (1,1) (0,2)\nresigned: o\n";
    let resume = |text: &str| Folder::with("game", text).feed("play --resume game", "history");
    assert_in_order(
        &resume(&saved.replace('\n', "\r\n")).ok(),
        &["1 X . X\n2 . O .", "O resigned.", "Played: b2 c1"],
    );
    resume(&saved.replace("version 1", "version 2")).fails(1, "later version");
    resume(&saved.replace("(0,2)", "(0,0)")).fails(1, "game:4:14");
    resume(&saved[..50]).fails(1, "game:3:1");
}
