use rankfile::chess::variant::Atomic;
use rankfile::chess::{History, Position, Square};
use rankfile_pgn::commands::{self, Eval, Mark, MarkColor, Score};
use rankfile_pgn::{GameResult, ReadOptions, Tree};

use crate::support::{map_games, map_games_with};

fn tree(pgn: &str) -> Tree {
    map_games(pgn, |game| game.tree().unwrap()).remove(0)
}

fn movetext(tree: &Tree) -> String {
    tree.to_string().split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[test]
fn variations_are_promoted_and_removed() {
    let mut game = tree("1. e4 (1. d4 d5) (1. c4) e5 *");
    let [e4, d4, _] = game[game.root()].children().try_into().unwrap();
    game.promote(d4);
    assert_eq!(movetext(&game), "1. d4 (1. e4 e5) (1. c4) 1... d5 *");
    game.remove(e4);
    game.set_result(GameResult::Draw);
    assert_eq!(movetext(&game), "1. d4 (1. c4) 1... d5 1/2-1/2");
    assert!(game.play_san(game.end(), "Ke2").is_err());
    assert!(game.set_tag("A \"b\"] [C", "d").is_err());
}

#[test]
fn a_played_game_is_written_with_its_start_and_result() {
    let mut history = History::new(Atomic::from_fen("kn6/8/8/8/8/8/8/1R5K w").unwrap());
    history.play(history.position().parse_san("Rxb8").unwrap()).unwrap();
    let mut game = Tree::from_history(&history);
    game.set_tag("FEN", "not this").unwrap();
    let tail = "[Result \"1-0\"]\n[FEN \"kn6/8/8/8/8/8/8/1R5K w - - 0 1\"]\n[SetUp \"1\"]\n[Variant \"Atomic\"]\n\n1. Rxb8# 1-0\n\n";
    assert!(game.to_string().ends_with(tail), "{game}");
    assert!(
        Tree::new(Position::chess960(0).unwrap()).to_string().contains("[Variant \"Chess960\"]")
    );
}

#[test]
fn commands_are_read_in_the_forms_in_use() {
    for (comment, seconds) in [
        ("[%clk 1:30:57]", 5457.0),
        ("[%clk\n1:30]", 90.0),
        ("x [%clk 0:00:07.25]", 7.25),
        ("[%clk -0:00:01]", -1.0),
    ] {
        assert_eq!(commands::clock(comment), Some(seconds));
    }
    for comment in
        ["[%clk]", "[%clk 1:2:3:4]", "[%clk 1e9]", "[%clock 1]", "[%clk 0:01", "[%clk 1.e5]"]
    {
        assert_eq!(commands::clock(comment), None, "{comment}");
    }
    for (value, score, depth) in
        [("-0.29", -29, None), ("2", 200, None), ("17,22", 17, Some(22)), ("0.17,22", 17, Some(22))]
    {
        assert_eq!(
            commands::eval(&format!("[%eval {value}]")),
            Some(Eval::new(Score::Centipawns(score), depth))
        );
    }
    assert_eq!(commands::eval("[%eval NaN]"), None);
}

#[test]
fn commands_are_replaced_and_the_words_stay() {
    let mut game = tree("1. e4 {Good [%clk 0:05:00] move} {[%emt 0:00:02]} {[%cal Ga1a2]} *");
    let e4 = game.end();
    assert_eq!(
        (game[e4].clock(), game[e4].elapsed(), game[e4].marks().len()),
        (Some(300.0), Some(2.0), 1)
    );
    let marks = [
        Mark::new(MarkColor::Red, Square::D5, Square::D5),
        Mark::new(MarkColor::Blue, Square::E4, Square::D5),
    ];
    game[e4].set_elapsed(None);
    game[e4].set_marks(&marks);
    game[e4].set_clock(Some(3599.5));
    game[e4].set_eval(Some(Eval::new(Score::Mate(-3), Some(9))));
    assert_eq!(
        movetext(&game),
        "1. e4 { Good move } { [%csl Rd5] [%cal Be4d5] [%clk 0:59:59.5] [%eval #-3,9] } *"
    );
    assert_eq!(game[e4].marks(), marks);
}

#[test]
fn depth_and_length_need_no_stack() {
    let deep = format!(
        "1. Nf3 {} {} *",
        "Nf6 (Nf6 Ng1 (Ng1 Ng8 (Ng8 Nf3 (Nf3 ".repeat(10_000),
        ")".repeat(40_000)
    );
    let work = move || {
        let read = |pgn: &str| {
            map_games_with(
                pgn.as_bytes(),
                ReadOptions::new().max_variation_depth(usize::MAX),
                |game| game.tree().unwrap().clone().to_string(),
            )
        };
        let once = read(&deep).remove(0);
        assert_eq!(once.matches('(').count(), 40_000);
        assert_eq!(read(&once), [once]);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_word_that_is_no_move_does_not_shift_the_variation_after_it() {
    for word in ["N", "D", "e.p."] {
        let pgn = format!("1. e4 a6 2. e5 f5 3. exf6 {word} (3. Nf3 Nc6) Nxf6 4. d4 d5 *");
        assert!(tree(&pgn).to_string().contains("(3. Nf3 Nc6)"), "{word}");
    }
}
