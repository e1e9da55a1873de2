use serde_json::json;

use crate::support::{FAULTY, Folder, SOUND, feed, run};

#[test]
fn an_illegal_move_is_shown_with_its_line_players_and_board() {
    let checked = Folder::with("a.pgn", format!("{SOUND}{FAULTY}")).run("check a.pgn");
    assert_eq!((checked.code, checked.err.as_str()), (1, ""));
    for part in [
        "error[illegal-move]: illegal move Bc4: the bishop on f1 is blocked by the pawn on e2\n",
        "a.pgn:10:4\n",
        "10 | 2. Bc4 *\n   |    ^^^\n",
        "game 2, Cy - Di\n",
        "4 . . . P . . . .\n",
        "\n2 games, 1 faulty, 0 warnings\n",
    ] {
        assert!(checked.out.contains(part), "{part:?} in {}", checked.out);
    }
}

#[test]
fn json_has_a_line_for_each_diagnostic_and_the_totals() {
    let folder = Folder::with("a.pgn", SOUND);
    let checked = folder.feed("check a.pgn - --json", format!("1. ♘f3 *\n{FAULTY}"));
    let warning = json!({"file": "<stdin>", "game": 1, "line": 1, "column": 4, "severity": "warning", "code": "nonstandard-move", "message": "`♘f3` is read as Nf3"});
    let lines = checked.json();
    assert_eq!(
        (&lines[0], &lines[1]["code"], &lines[2]),
        (&warning, &json!("illegal-move"), &json!({"games": 3, "faulty": 1, "warnings": 1}))
    );
}

#[test]
fn strict_makes_warnings_errors_and_repeats_are_summed_up() {
    let pgn = "1. e2e4 e7e5 *\n".repeat(5000);
    let summed = feed("check -", &pgn).ok();
    assert!(
        summed.lines().count() < 60 && summed.contains("(and 1 more of the kind in this game)")
    );
    assert!(summed.ends_with(
        "the same in 4995 more games; --json lists them all\n5000 games, 0 faulty, 5000 warnings\n"
    ));
    let strict = feed("check - --strict --json", &pgn);
    assert_eq!(
        (strict.code, &strict.json()[4999]["severity"], &strict.json()[5000]["faulty"]),
        (1, &json!("error"), &json!(5000))
    );
}

#[test]
fn foreign_letters_need_their_language_and_untagged_variants_their_game() {
    assert!(
        feed("check -", "1. Sf3 *")
            .out
            .contains("German, Swedish, Polish or Czech; choose the language with --language")
    );
    assert_eq!(feed("convert - --to uci --language de", "1. Sf3 *").ok(), "g1f3\n");
    assert!(
        feed("convert - --game crazyhouse", "1. e4 d5 2. exd5 Qxd5 3. @e4 *")
            .ok()
            .contains("[Variant \"Crazyhouse\"]")
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let pgn = "[White \"\u{1b}[2J\u{7}\u{202e}\"]\n[Variant \"\u{9b}\u{1b}\"]\n* [Black \"\u{8}\"] {\u{1b}]0;x\u{7}} 1. e5 *";
    for shown in [feed("check -", pgn).out, feed("convert -", pgn).err] {
        assert!(
            shown.contains("game 2")
                && !shown
                    .contains(|letter: char| (letter.is_control() && letter != '\n')
                        || letter == '\u{202e}'),
            "{shown:?}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_is_another_kind_of_failure() {
    run("check missing.pgn").fails(2, "cannot read missing.pgn");
    run("check .").fails(2, "holds no game file");
    assert_eq!(feed("check -", "").ok(), "0 games, 0 faulty, 0 warnings\n");
}

#[test]
fn threads_do_not_change_the_output() {
    let folder =
        Folder::with("a.pgn", format!("{}{FAULTY}1. e2e4 *\n", SOUND.repeat(500)).repeat(60));
    for command in ["check", "check --json", "convert", "convert --to jsonl"] {
        let [one, many] =
            [1, 5].map(|threads| folder.run(&format!("{command} a.pgn a.pgn --threads {threads}")));
        assert!(
            one.code == 1 && (one.code, &one.out, &one.err) == (many.code, &many.out, &many.err),
            "{command}"
        );
    }
}
