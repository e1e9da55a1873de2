//! Engines that behave.

use std::time::Duration;

use rankfile::chess::variant::{Atomic, ThreeCheck};
use rankfile::chess::{Color, History, Position};
use rankfile_engine::{Bound, ErrorKind, Launch, Limit, OptionKind, Pool, Protocol, Search, Value};
use rankfile_pgn::commands::Score;

use crate::support::{Script, game, shallow, uci};

#[test]
fn options_are_read_and_their_types_checked() {
    let script = Script::new("");
    let mut engine = script.launch.clone().option("hash", "32").start().unwrap();
    assert_eq!(engine.name(), "Script 1");
    let hash = engine.option("HASH").unwrap();
    assert_eq!((hash.kind(), hash.default()), (OptionKind::Spin, &Value::Number(16)));
    assert_eq!((hash.min(), hash.max()), (Some(1), Some(64)));

    for (name, value) in [
        ("Hash", "65"),
        ("Hash", "1.5"),
        ("Nothing", "1"),
        ("MultiPV", "2"),
        ("Book", "a\nquit"),
        ("Book", "a\rquit"),
        ("Hash\nquit", "1"),
    ] {
        assert_eq!(engine.set_option(name, value).unwrap_err().kind(), ErrorKind::BadOption);
    }
    engine.set_option("Book", "my book.bin").unwrap();
    engine.set_option("Clear Hash", Value::None).unwrap();
    engine.ping().unwrap();
    let set: Vec<_> = script.read("log").into_iter().filter(|it| it != "isready").collect();
    let expected = ["Hash value 32", "Book value my book.bin", "Clear Hash"];
    assert_eq!(set[1..], expected.map(|rest| format!("setoption name {rest}")));
}

#[test]
fn a_search_sends_the_moves_and_every_limit() {
    let script = Script::new("go*) echo bestmove g1f3;;");
    let (second, game) = (Duration::from_secs(1), game("e4 e5"));
    let limit = Limit::new().depth(3).nodes(4).mate(5).time(second).moves_to_go(6);
    let limit = limit.clock(Color::White, 7 * second).increment(Color::Black, second / 2);
    let only = ["Nf3", "d4"].map(|san| game.position().parse_san(san).unwrap());
    script.search(&Search::of_game(&game, limit).lines(2).search_moves(only)).unwrap();
    assert_eq!(
        script.read("log")[2..],
        [
            "setoption name MultiPV value 2",
            "ucinewgame",
            "isready",
            "position startpos moves e2e4 e7e5",
            "go wtime 7000 binc 500 movestogo 6 depth 3 nodes 4 mate 5 movetime 1000 searchmoves g1f3 d2d4",
            "quit"
        ]
    );
}

#[test]
fn chess960_and_variants_go_through_their_options() {
    let (script, limit) = (Script::new("go*) echo bestmove e8e7;;"), Limit::new().depth(1));
    let mut engine = script.launch.start().unwrap();
    let mut castled = History::new("4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse::<Position>().unwrap());
    castled.play(castled.position().parse_san("O-O").unwrap()).unwrap();
    engine.search(&Search::of_game(&castled, limit).chess960(true)).unwrap();
    let checks: ThreeCheck = "4k3/8/8/8/8/8/8/4K2R b - - 2+3 0 1".parse().unwrap();
    engine.search(&Search::new(checks, limit)).unwrap();
    let error = engine.search(&Search::new(Atomic::default(), limit)).unwrap_err();
    assert_eq!(error.to_string(), "the engine does not support the variant atomic");

    let log = script.read("log").join("\n");
    assert!(log.contains(
        "UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/4K2R w H - 0 1 moves e1h1"
    ));
    assert!(log.contains("UCI_Variant value 3check\nsetoption name UCI_Chess960 value false"));
    assert!(log.contains("position fen 4k3/8/8/8/8/8/8/4K2R b - - 2+3 0 1"));
}

#[test]
fn thinking_is_streamed_for_white_and_can_be_stopped() {
    let script = Script::new(
        "go*) echo 'info depth 7 seldepth 9 score cp 30 lowerbound wdl 100 850 50 nodes 5 time 12 pv e7e5 g1f3'
              echo 'info string score cp 1'; echo 'info currmove c7c5';;
         stop) echo 'info depth 8 score mate 3 pv c7c5'; echo 'bestmove c7c5 ponder g1f3';;",
    );
    let (mut engine, search) =
        (script.launch.start().unwrap(), Search::of_game(&game("e4"), Limit::new()));
    assert_eq!(engine.search(&search).unwrap_err().kind(), ErrorKind::Unsupported);
    let mut thinking = engine.start_search(&search).unwrap();
    let first = thinking.next_info().unwrap().unwrap();
    assert_eq!((first.score(), first.bound()), (Some(Score::Centipawns(-30)), Bound::Upper));
    assert_eq!(
        (first.wdl(), first.time()),
        (Some([50, 850, 100]), Some(Duration::from_millis(12)))
    );
    assert_eq!(uci(first.moves().to_vec()), "e7e5 g1f3");
    let remark = thinking.next_info().unwrap().unwrap();
    assert_eq!((remark.text(), remark.score()), (Some("score cp 1"), None));
    assert_eq!(uci(thinking.next_info().unwrap().unwrap().current_move()), "c7c5");

    thinking.stop();
    let analysis = thinking.finish().unwrap();
    assert_eq!(
        (analysis.score(), analysis.lines()[0].bound()),
        (Some(Score::Mate(-3)), Bound::Exact)
    );
    assert_eq!(uci(analysis.best().into_iter().chain(analysis.ponder())), "c7c5 g1f3");
    assert!(script.read("log").contains(&"go infinite".into()));
}

#[test]
fn pondering_goes_on_if_the_reply_was_expected_and_is_stopped_if_not() {
    let script = Script::new(
        "'go ponder'*) ;; ponderhit) echo bestmove g1f3 ponder b8c6;; stop) echo bestmove f1b5;;
         *d7d6) best=d2d4;; go*) echo bestmove ${best:-e2e4 ponder e7e5};;",
    );
    let mut engine = script.launch.start().unwrap();
    let mut play = |moves| uci(engine.search(&shallow(moves).pondering()).unwrap().best());
    assert_eq!([play(""), play("e4 e5"), play("e4 e5 Nf3 d6")], ["e2e4", "g1f3", "d2d4"]);
    let said: Vec<_> = script
        .read("log")
        .into_iter()
        .filter(|it| it.starts_with(['g', 's']) || it == "ponderhit")
        .collect();
    let pondered = "go ponder depth 1";
    assert_eq!(said[1..], ["go depth 1", pondered, "ponderhit", pondered, "stop", "go depth 1"]);
}

#[test]
fn an_xboard_engine_is_told_only_the_new_moves() {
    let script = Script::new(
        r#"protover*) echo 'feature myname="Old" ping=1 setboard=1 done=1';;
           ping*) echo "pong ${line#ping }";;
           e7e5) best=Nf3;; go) echo '1 25 0 9 1. e4 e5'; echo move ${best:-e4};;"#,
    );
    let mut engine = script.launch.clone().protocol(Protocol::XBoard).start().unwrap();
    let first = engine.search(&shallow("").playing()).unwrap();
    assert_eq!((engine.name(), first.score()), ("Old", Some(Score::Centipawns(25))));
    assert_eq!(uci(first.lines()[0].moves().to_vec()), "e2e4 e7e5");
    assert_eq!(uci(engine.search(&shallow("e4 e5").playing()).unwrap().best()), "g1f3");
    assert!(
        script.read("log").join(" ").ends_with("go ping 2 force e7e5 sd 1 post easy go ping 3")
    );
}

#[test]
fn a_pool_starts_again_an_engine_that_dies() {
    let script = Script::new(r#"go*) [ -n "$worn" ] && exit 3; worn=1; echo bestmove e2e4;;"#);
    let pool = Pool::new(&script.launch, 2).unwrap();
    let pending: Vec<_> =
        (0..6).map(|_| pool.submit(|engine| engine.search(&shallow("")))).collect();
    for result in pending {
        assert_eq!(uci(result.wait().unwrap().best()), "e2e4");
    }
    drop(pool);
    assert!(script.read("pids").len() >= 6);
    script.assert_gone();
}

#[test]
fn dropping_a_pool_cancels_its_work() {
    let script = Script::new("go*) ;;");
    let pool = Pool::new(&script.launch.clone().timeout(Duration::from_secs(600)), 1).unwrap();
    let mut pending = [(); 2].map(|()| pool.submit(|engine| engine.search(&shallow(""))));
    assert!(!pending[0].is_done_within(Duration::from_millis(50)));
    drop(pool);
    assert_eq!(pending.map(|it| it.wait().unwrap_err().kind()), [ErrorKind::Cancelled; 2]);
    script.assert_gone();
}

#[test]
fn no_shell_reads_the_name_of_a_program() {
    let error = Launch::new("sh -c true").start().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::CannotStart(std::io::ErrorKind::NotFound));
}
