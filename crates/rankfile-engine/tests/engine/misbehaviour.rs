//! Each way in which real engines are known to go wrong.

use std::time::Duration;

use rankfile::chess::Position;
use rankfile_engine::wire::{Command, Request, Root, Session, read_line};
use rankfile_engine::{EngineOption, ErrorKind, Limit, Protocol, Search};
use rankfile_pgn::commands::Score;

use crate::support::{Script, shallow, uci};

#[test]
fn an_illegal_best_move_fails_that_search_alone() {
    for word in ["a1a1", "(none)", "0000", "e2e5", "e7e5", "xyz", ""] {
        let script =
            Script::new(&format!("*e2e4) best=e7e5;; go*) echo bestmove ${{best:-'{word}'}};;"));
        let mut engine = script.launch.start().unwrap();
        let error = engine.search(&shallow("")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::IllegalMove);
        assert!(error.message().contains(&format!("illegal move {word:?} in rnbq")), "{error}");
        assert_eq!(uci(engine.search(&shallow("e4")).unwrap().best()), "e7e5");
    }
}

#[test]
fn no_move_is_right_where_there_is_none() {
    let script = Script::new("go*) echo info depth 0 score mate 0; echo 'bestmove (none)';;");
    let analysis = script.search(&shallow("f3 e5 g4 Qh4#")).unwrap();
    assert_eq!((analysis.best(), analysis.score()), (None, Some(Score::Mate(0))));
}

#[test]
fn the_legal_part_of_a_line_is_kept() {
    let script = Script::new(
        "go*) echo info score cp 1 pv e2e4 e7e5 e4e5 d7d6; echo bestmove e2e4 ponder e2e4;;",
    );
    let analysis = script.search(&shallow("")).unwrap();
    assert_eq!(uci(analysis.lines()[0].moves().to_vec()), "e2e4 e7e5");
    assert_eq!((uci(analysis.best()), analysis.ponder()), ("e2e4".into(), None));
}

#[test]
fn a_late_answer_is_not_taken_for_the_next_position() {
    // Each of these moves is legal in both positions.
    let script = Script::new(
        r#"*e7e5) best=d2d4;;
           go*) echo bestmove ${best:-a2a3}; sleep 0.1; echo info score cp 999; echo bestmove h2h3;;"#,
    );
    let mut engine = script.launch.start().unwrap();
    assert_eq!(uci(engine.search(&shallow("")).unwrap().best()), "a2a3");
    let next = engine.search(&shallow("e4 e5")).unwrap();
    assert_eq!((uci(next.best()), next.score()), ("d2d4".into(), None));
}

#[test]
fn the_answer_to_an_abandoned_search_is_not_taken_for_the_next() {
    let script =
        Script::new("'go infinite') echo info depth 1;; stop) sleep 0.1; echo bestmove h2h3;;");
    let (mut engine, endless) =
        (script.launch.start().unwrap(), Search::new(Position::default(), Limit::new()));
    engine.start_search(&endless).unwrap().next_info().unwrap();
    assert_eq!(uci(engine.search(&shallow("")).unwrap().best()), "e2e4");
}

#[test]
fn an_engine_that_does_not_answer_is_ended() {
    let timed = Search::new(Position::default(), Limit::new().time(Duration::from_millis(10)));
    let cases = [
        ("uci) echo hello;;", shallow(""), "uciok"),
        ("isready) ;;", shallow(""), "readyok"),
        ("go*) ;;", shallow(""), "progress"),
        ("go*) while :; do echo info depth 1 nodes 1; sleep 0.05; done;;", shallow(""), "progress"),
        (
            "go*) while :; do echo info depth $((n += 1)) nodes $n; sleep 0.05; done;;",
            shallow(""),
            "progress",
        ),
        ("go*) sleep 600 & echo $! >> $dir/pids; wait;;", timed, "its move"),
    ];
    std::thread::scope(|scope| {
        for (arms, search, awaited) in &cases {
            scope.spawn(move || {
                let script = Script::slow(arms);
                let error = script.search(search).unwrap_err();
                assert!(
                    error.kind() == ErrorKind::TimedOut && error.message().contains(awaited),
                    "{error}"
                );
                script.assert_gone();
            });
        }
    });
}

#[test]
fn a_search_that_deepens_is_waited_for() {
    let script = Script::slow(
        "go*) for n in 1 2 3 4 5; do echo info depth $n; sleep 0.5; done; echo bestmove e2e4;;",
    );
    script.search(&Search::new(Position::default(), Limit::new().depth(9))).unwrap();
}

#[test]
fn an_engine_that_ignores_stop_is_ended() {
    let script = Script::slow("go*) echo info depth 1;;");
    let (mut engine, endless) =
        (script.launch.start().unwrap(), Search::new(Position::default(), Limit::new()));
    let mut thinking = engine.start_search(&endless).unwrap();
    thinking.stop();
    assert_eq!(thinking.finish().unwrap_err().kind(), ErrorKind::TimedOut);
    assert!(!engine.is_alive());
    script.assert_gone();
}

#[test]
fn an_engine_that_ignores_quit_is_killed_with_its_children() {
    let script =
        Script::new("quit) trap '' TERM INT HUP; sleep 600 & echo $! >> $dir/pids; wait;;");
    drop(script.launch.start().unwrap());
    script.assert_gone();
}

#[test]
fn an_engine_that_stops_reading_cannot_block_us() {
    let script = Script::slow("uci) echo option name Book type string; echo uciok; sleep 600;;");
    let error = script.launch.clone().option("Book", "x".repeat(1 << 20)).start().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimedOut);
}

#[test]
fn a_line_longer_than_a_pipe_holds_arrives_whole() {
    let script = Script::new("");
    script.launch.clone().option("Book", "x".repeat(100_000)).start().unwrap();
    assert_eq!(script.read("log")[1].matches('x').count(), 100_000);
}

#[test]
fn a_death_is_reported_with_its_status_and_last_lines() {
    let script = Script::new("go*) echo info depth 1; printf 'out of memory' >&2; exit 7;;");
    let error = script.search(&shallow("")).unwrap_err();
    assert_eq!(
        (error.kind(), error.message()),
        (ErrorKind::Died, "the engine died (exit status: 7)")
    );
    assert!(error.to_string().ends_with("  | info depth 1\n  | out of memory"), "{error}");

    let error = Script::new("go*) kill -SEGV $$;;").search(&shallow("")).unwrap_err();
    assert!(error.message().contains("SIGSEGV"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_death_is_noticed_though_a_child_holds_the_output_open() {
    let script = Script::new("go*) sleep 600 & echo $! >> $dir/pids; exit 7;;");
    assert_eq!(script.search(&shallow("")).unwrap_err().kind(), ErrorKind::Died);
    script.assert_gone();
}

#[test]
fn a_flood_is_cut_off() {
    for flood in ["cat /dev/zero", "yes $(printf %0999d 7)", "yes $(printf %0999d 7) >&2"] {
        let script = Script::new(&format!("go*) {flood};;"));
        let error = script
            .launch
            .clone()
            .timeout(Duration::from_secs(60))
            .start()
            .unwrap()
            .search(&shallow(""))
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Flooded);
        assert!(error.to_string().len() < 4000);
        script.assert_gone();
    }
}

#[test]
fn much_noise_before_an_answer_does_no_harm() {
    let script = Script::new(
        "go*) head -c 3000000 /dev/zero >&2; head -c 3000000 /dev/zero | tr '\\0' x; echo
              echo info multipv 4000000000 score cp 1; echo bestmove e2e4;;",
    );
    assert_eq!(uci(script.search(&shallow("")).unwrap().best()), "e2e4");
}

#[test]
fn options_that_are_declared_badly_or_twice_are_skipped() {
    let script = Script::new(
        "uci) for option in 'name A type spin default 1 min 0 max 9' 'name a type check default true' \
                'name B type spin default x' 'name C type spin default 1 min 9 max 0' 'name D' \
                'type check' 'name E type dial' 'name F type check default maybe' '' \
                'name Use max depth type check default True'; do echo option $option; done; echo uciok;;",
    );
    let engine = script.launch.start().unwrap();
    assert_eq!(
        engine.options().iter().map(EngineOption::name).collect::<Vec<_>>(),
        ["A", "Use max depth"]
    );
    assert_eq!(engine.option("a").unwrap().max(), Some(9));
}

#[test]
fn untidy_output_is_read_as_it_was_meant() {
    let script = Script::new(
        r#"uci) printf 'Welcome!\r\n\r\n\377\376\r\nid name Caf\351\r\n  uciok \r\n';;
           go*) printf 'info\tscore  cp 5 pv e2e4, e7e5q\r\nbestmove e2e4\000\377 ponder e7e5+\r\n';;"#,
    );
    let mut engine = script.launch.start().unwrap();
    let analysis = engine.search(&shallow("")).unwrap();
    assert_eq!((engine.name(), analysis.score()), ("Caf\u{fffd}", Some(Score::Centipawns(5))));
    assert_eq!(uci(analysis.best().into_iter().chain(analysis.ponder())), "e2e4 e7e5");
    assert_eq!(uci(analysis.lines()[0].moves().to_vec()), "e2e4 e7e5");
}

#[test]
fn a_missing_score_is_not_zero() {
    let analysis = Script::new("go*) echo bestmove g7g6;;").search(&shallow("e4 f5 Qh5+")).unwrap();
    assert_eq!((uci(analysis.best()), analysis.score()), ("g7g6".into(), None));
}

#[test]
fn mate_0_in_a_later_line_is_ignored() {
    let script = Script::new(
        "go*) echo info multipv 1 score cp 9 pv e2e4; echo info multipv 2 score cp 5 pv d2d4
              echo info multipv 2 score mate 0; echo info multipv 3 score mate 0 pv a2a3; echo bestmove e2e4;;",
    );
    let analysis = script.search(&shallow("").lines(3)).unwrap();
    let scores: Vec<_> = analysis.lines().iter().map(|line| line.score().unwrap()).collect();
    assert_eq!(scores, [9, 5].map(Score::Centipawns));
}

#[test]
fn no_order_of_words_and_commands_breaks_a_session() {
    const WORDS: &str = "info bestmove ponder pv score cp mate multipv depth nodes time wdl currline string id option \
        name type spin combo default min var uciok readyok feature done=1 ping=1 option=\"a -spin -combo \" = \\ pong \
        move resign Hint: offer draw Error: 1-0 e2e4 a7a8q P@e4 0000 é \u{fffd} 0 1 2 3 -1 100003 -2147483648 \
        18446744073709551615 \n \n \n \n \n \nuciok\n \nreadyok\n \nbestmove \ninfo";
    let words: Vec<_> = WORDS.split(' ').collect();
    let (fen, turn) = (Position::default().to_string(), Position::default().turn());
    let root =
        Root { variant: "chess".into(), is_chess960: false, fen, moves: String::new(), turn };
    let mut answers = 0;
    for (seed, protocol) in (0..400).zip([Protocol::Uci, Protocol::XBoard].into_iter().cycle()) {
        let (mut random, mut session) =
            (fastrand::Rng::with_seed(seed), Session::new(protocol, None));
        let mut ticket = session.begin(Command::Start);
        for _ in 0..2000 {
            let request = Request {
                ponders: random.bool(),
                is_analysis: random.bool(),
                streams: true,
                ..Request::new(root.clone(), None)
            };
            match random.u8(..60) {
                0 => ticket = session.begin(Command::Search(Box::new(request))),
                1 => session.stop(ticket),
                2 => session.played(ticket, Some("e2e4"), Some("e7e5")),
                _ => session
                    .feed(format!("{} ", words[random.usize(..words.len())]).as_bytes(), |_| {}),
            }
            let mailbox = session.mailbox(ticket).unwrap();
            let line = mailbox.next_report().and_then(|report| report.pv).unwrap_or_default();
            assert!(read_line(Position::default().into(), &line).len() <= line.split(' ').count());
            answers += usize::from(mailbox.outcome.take().is_some_and(|outcome| outcome.is_ok()));
        }
    }
    assert!(answers > 200, "{answers}");
}
