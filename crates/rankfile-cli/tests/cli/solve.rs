use serde_json::json;

use crate::support::run;

#[test]
fn a_mate_comes_with_its_line_or_is_null() {
    let position = "'kbK5/pp6/1P6/8/8/8/8/R7 w'";
    let found = &run(&format!("solve {position} --mate 4 --json")).json()[0];
    assert_eq!(
        (&found["mate"], &found["best"], found["line"].as_array().unwrap().len()),
        (&json!(2), &json!("a1a6"), 3)
    );
    assert!(run(&format!("solve {position}")).ok().starts_with("White mates in 2: Ra6 "));
    assert_eq!(
        run(&format!("solve {position} --mate 1 --json")).json(),
        [json!({"mate": null, "best": null, "line": [], "solved": true,
            "position": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"})]
    );
    assert_eq!(run("solve 'k2/3/K1R w' --game minichess").ok(), "White mates in 1: Rc3#\n");
}

#[test]
fn games_with_stones_get_exact_scores() {
    for (arguments, score) in [
        ("tic-tac-toe", 0),
        ("tic-tac-toe --play 'b2 b1'", 1),
        ("tic-tac-toe --play 'b2 b1 a1'", -1),
        ("tic-tac-toe XXXOO....", -1),
        ("mnk:4,4,3", 1),
        ("mnk:4,4,4", 0),
        ("reversi:4", -10),
        (&format!("reversi '-OX{} X'", "-".repeat(61)), 64),
    ] {
        assert_eq!(
            run(&format!("solve --json --game {arguments}")).json()[0]["score"],
            score,
            "{arguments}"
        );
    }
    assert_eq!(run("solve --json --game tic-tac-toe 'XX./OO./... O'").json()[0]["best"], "(1,2)");
}

#[test]
fn a_search_that_is_too_long_is_refused_or_honestly_stopped() {
    run("solve --game gomoku").fails(2, "--time");
    assert!(run("solve --game reversi --time 0.05").ok().starts_with("Not solved"));
    assert_eq!(
        run("solve --mate 9 --time 0 --json").json(),
        [json!({"mate": null, "best": null, "line": [], "solved": false,
            "position": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"})]
    );
}
