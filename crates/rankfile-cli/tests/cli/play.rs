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

#[test]
fn the_position_the_opening_and_the_date_are_told() {
    let folder = Folder::with("names.tsv", "eco\tname\tpgn\nZ01\tMy Line\t1. e4\n");
    let today = || format!("[Date \"{}\"]", chrono::Local::now().format("%Y.%m.%d"));
    let before = today();
    let out = folder.feed("play --computer none", "e4\nc5\nfen\nsave a.pgn").ok();
    assert_in_order(
        &out,
        &[
            "B20 Sicilian Defense\n",
            "fen\nrnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\n",
        ],
    );
    assert!([before, today()].iter().any(|date| folder.read("a.pgn").contains(date)));
    assert!(folder.run("play --resume a.pgn --names names.tsv").ok().contains("Z01 My Line\n"));
    assert!(folder.run("show a.pgn").ok().contains("\n# B20 Sicilian Defense\n# White to move."));
    assert!(folder.run("show a.pgn --names names.tsv").ok().contains("\n# Z01 My Line\n"));

    folder.write("old.pgn", "[Date \"1999.01.02\"]\n\n1. d4 *");
    folder.feed("play --resume old.pgn --computer none", "d5\nsave b.pgn").ok();
    assert!(folder.read("b.pgn").contains("[Date \"1999.01.02\"]"));
}

#[test]
fn the_computer_plays_from_its_book_until_that_ends() {
    // The start's Polyglot key, the move h2h4, its weight, and no learning.
    let entry = [
        &0x463b_9618_1691_fc9c_u64.to_be_bytes()[..],
        &(15_u16 << 6 | 31).to_be_bytes(),
        &[0, 1, 0, 0, 0, 0],
    ];
    let folder = Folder::with("book.bin", entry.concat());
    let out = folder.feed("play --book book.bin --computer white --level 1", "e5\n").ok();
    assert_in_order(&out, &["White plays h4.", "White plays "]);
    folder.run("play --book book.bin --game reversi").fails(2, "--book is for chess");
    folder.run("play --book none.bin").fails(2, "--book none.bin");
}

/// It answers a6 while it is weakened and Nf3 while it is not, and dies in the third search.
#[cfg(unix)]
const ENGINE: &str = r#"searches=0
while read -r line; do case $line in
  uci) echo "id name Script 1"; echo "option name UCI_LimitStrength type check default false"
       echo "option name UCI_Elo type spin default 1350 min 1350 max 2850"; echo uciok;;
  isready) echo readyok;;
  *"UCI_LimitStrength value true") best=a7a6;;
  *"UCI_LimitStrength value false") best=g1f3;;
  go*) searches=$((searches + 1)); [ $searches = 3 ] && exit; echo "bestmove $best";;
esac; done"#;

#[cfg(unix)]
#[test]
fn an_engine_plays_at_its_rating_hints_at_full_strength_and_takes_no_game_with_it() {
    let folder = Folder::with("engine.sh", ENGINE);
    let play = |flags: &str, input| {
        folder.feed(&format!("play --engine sh --engine-arg engine.sh {flags}"), input)
    };
    let out = play("--elo 1500", "e4\nhint\nsave a.pgn\n").ok();
    assert_in_order(&out, &["Black plays a6.", "Try Nf3.", "--elo 1500"]);
    assert!(folder.read("a.pgn").contains("[Black \"Script 1\"]"));

    let survived = play("--elo 1500", "e4\nhint\nd4\nsave b.pgn\n");
    survived.fails(1, "takes the engine's place");
    assert!(folder.read("b.pgn").contains("1. e4 a6 2. d4 "));

    play("--elo 100", "").fails(2, "1350");
    play("--game atomic", "").fails(2, "does not play atomic");
    play("--game reversi", "").fails(2, "not reversi");
    folder.run("play --option Hash=16").fails(2, "--engine");
}
