//! Matches between scripts, and their statistics.

use std::ops::ControlFlow;
use std::time::Duration;

use rankfile::chess::{Color, Position};
use rankfile_engine::{
    GameLine, Limit, Match, MatchGame, Openings, Pairs, Sprt, Standings, TimeControl,
};

use crate::support::Script;

#[test]
fn elo_and_llr_are_those_of_fastchess() {
    for (counts, expected) in
        [([34, 54, 63, 64, 75], "55.58 27.65"), ([332, 433, 498, 333, 334], "-8.64 10.33")]
    {
        let pairs = Pairs::new(counts);
        assert_eq!(format!("{:.2} {:.2}", pairs.elo().unwrap(), pairs.error().unwrap()), expected);
    }
    for (counts, test, llr, verdict) in [
        ([365, 16618, 36229, 16974, 390], Sprt::normalized(0.0, 2.0), "2.25", None),
        ([127, 4883, 10712, 5150, 104], Sprt::normalized(-1.75, 0.25), "3.01", Some(true)),
        ([223, 9863, 21279, 10037, 246], Sprt::logistic(0.5, 2.5), "-3.07", Some(false)),
    ] {
        let (test, pairs) = (test.unwrap(), Pairs::new(counts));
        assert_eq!(
            (format!("{:.2}", test.llr(pairs)).as_str(), test.accepted(pairs)),
            (llr, verdict)
        );
    }
    // The mean is 5/8 and the variance 1/64.
    assert_eq!(format!("{:.2}", Pairs::new([0, 0, 1, 1, 0]).normalized_elo().unwrap()), "245.67");
}

#[test]
fn lopsided_results_give_no_infinities() {
    assert_eq!((Pairs::default().elo(), Pairs::new([0, 0, 0, 0, 9]).elo()), (None, None));
    let tests = [
        Sprt::logistic(-1000.0, 1000.0),
        Sprt::logistic(0.0, 5.0),
        Sprt::normalized(-100.0, 100.0),
    ];
    for (test, bins) in
        tests.map(Option::unwrap).iter().flat_map(|test| (0..243).map(move |bins| (test, bins)))
    {
        let counts = [1, 3, 9, 27, 81].map(|place| [0, 1, 1_000_000][bins / place % 3]);
        assert!(test.llr(Pairs::new(counts)).is_finite(), "{test:?} {counts:?}");
    }
    assert_eq!([Sprt::logistic(5.0, 0.0), Sprt::logistic(0.0, f64::NAN)], [None, None]);
}

#[test]
fn time_controls_are_read_as_pgn_writes_them() {
    for text in ["60", "10+0.1", "40/300", "40/5400+30", "0+1"] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
    }
    for text in ["", "0", "-1", "1+", "0/60", "inf", "NaN", "1:30", "1+2+3"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

/// Moves its king's knight out and back, with a score for White. `first` runs before each move.
fn shuffler(score: i32, first: &str) -> Script {
    Script::new(&format!(
        "*g1f3) best=g8f6 cp={black};; *g8f6) best=f3g1 cp={score};; *f3g1) best=f6g8 cp={black};;
         position*) best=g1f3 cp={score};;
         go*) {first}
              echo info depth 3 score cp $cp; echo bestmove $best;;",
        black = -score
    ))
}

fn between(first: &Script, second: &Script, games: u64) -> Match {
    Match::new(first.launch.clone(), second.launch.clone(), games).limit(Limit::new().depth(1))
}

fn play(contest: Match) -> (Vec<MatchGame>, Standings) {
    let mut games = Vec::new();
    let standings = contest.play(|game, _| {
        games.push(game);
        ControlFlow::Continue(())
    });
    (games, standings.unwrap())
}

fn endings(contest: Match) -> Vec<String> {
    let describe = |game: MatchGame| {
        format!("{} {} {}", game.tree().unwrap().result(), game.termination(), game.plies())
    };
    play(contest).0.into_iter().map(describe).collect()
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let script = shuffler(0, "");
    let openings = ["a3 a6", "h3 h6"]
        .map(|moves| GameLine::new(Position::default()).with_moves(moves).unwrap());
    let (games, standings) =
        play(between(&script, &script, 5).openings(Openings::new(openings.into())).threads(3));
    let describe = |game: &MatchGame| {
        let tree = game.tree().unwrap();
        format!(
            "{} {}",
            tree.tag("White").unwrap(),
            tree[tree.main_line().next().unwrap()].played().unwrap()
        )
    };
    let expected = ["(1) a2a3", "(2) a2a3", "(1) h2h3", "(2) h2h3", "(1) a2a3"];
    assert_eq!(
        games.iter().map(describe).collect::<Vec<_>>(),
        expected.map(|it| format!("Script 1 {it}"))
    );
    assert_eq!((standings.draws(), standings.pairs().counts()), (5, [0, 0, 2, 0, 0]));
    assert!(games.iter().all(|game| game.termination().to_string() == "threefold-repetition"));
    script.assert_gone();
}

#[test]
fn a_failure_costs_that_game_alone() {
    for (fault, reason) in [("exit 1", "engine-failure"), ("best=a1a1", "illegal-move")] {
        let once = format!("[ -e $dir/done ] || {{ : > $dir/done; {fault}; }}");
        let (faulty, sound) = (shuffler(0, &once), shuffler(0, ""));
        let expected = [format!("0-1 {reason} 0"), "1/2-1/2 threefold-repetition 8".into()];
        assert_eq!(endings(between(&faulty, &sound, 2)), expected);
    }
}

#[test]
fn a_lost_clock_costs_that_game_alone_and_the_late_move_is_never_played() {
    let (slow, quick) = (
        shuffler(0, "[ -e $dir/done ] || { : > $dir/done; sleep 4; best=a2a3; }"),
        shuffler(0, ""),
    );
    let contest = between(&slow, &quick, 2).clock("2+0.5".parse().unwrap()).margin(Duration::ZERO);
    assert_eq!(endings(contest), ["0-1 time 0", "1/2-1/2 threefold-repetition 8"]);
    assert!(
        slow.read("log").contains(&"go wtime 2000 btime 2000 winc 500 binc 500 depth 1".into())
    );
}

#[test]
fn clocks_run_down_and_gain_their_periods() {
    let script = shuffler(0, "sleep 0.05");
    let (games, _) = play(between(&script, &script, 1).clock("2/100".parse().unwrap()));
    let tree = games[0].tree().unwrap();
    let clocks: Vec<_> =
        tree.main_line().step_by(2).map(|node| tree[node].clock().unwrap()).collect();
    assert!(
        (90.0..=99.95).contains(&clocks[0]) && (180.0..=199.9).contains(&clocks[1]),
        "{clocks:?}"
    );
    let to_go: Vec<_> = script
        .read("log")
        .iter()
        .filter_map(|it| Some(it.split("movestogo ").nth(1)?[..1].to_owned()))
        .collect();
    assert_eq!(to_go.concat(), "22112211");
}

#[test]
fn a_flag_that_falls_against_a_bare_king_draws() {
    let start: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1".parse().unwrap();
    let script = Script::new("go*) ;;");
    let contest = between(&script, &script, 1).openings(Openings::new(vec![GameLine::new(start)]));
    assert_eq!(endings(contest.clock("0.1".parse().unwrap())), ["1/2-1/2 time 0"]);
}

#[test]
fn games_are_adjudicated_only_when_both_engines_agree() {
    let (gloomy, level) = (shuffler(-600, ""), shuffler(10, ""));
    let played_out = ["1/2-1/2 threefold-repetition 8"];
    assert_eq!(
        endings(between(&gloomy, &gloomy, 1).adjudicate_wins(600, 2)),
        ["0-1 adjudication 4"]
    );
    assert_eq!(endings(between(&gloomy, &gloomy, 1).adjudicate_wins(601, 2)), played_out);
    assert_eq!(
        endings(between(&gloomy, &level, 1).adjudicate_wins(600, 2).adjudicate_draws(10, 1, 1)),
        played_out
    );
    assert_eq!(
        endings(between(&level, &level, 1).adjudicate_draws(10, 1, 4)),
        ["1/2-1/2 adjudication 6"]
    );
    assert_eq!(endings(between(&level, &level, 1).max_moves(1)), ["1/2-1/2 max-moves 2"]);
}

#[test]
fn an_sprt_ends_the_match_at_the_pair_that_decides_it() {
    let (sound, faulty) = (shuffler(0, ""), shuffler(0, "best=a1a1"));
    let test = Sprt::logistic(0.0, 100.0).unwrap();
    let (games, standings) = play(between(&sound, &faulty, 1000).sprt(test).threads(2));
    // Each pair that is won twice adds ln(0.640 / 0.5), and 12 of those pass ln 19.
    assert_eq!((standings.pairs().counts(), games.len()), ([0, 0, 0, 0, 12], 24));
    assert_eq!((games[0].winner(), games[1].winner()), (Some(Color::White), Some(Color::Black)));
}
