use std::io::Write;

use crate::support::{FAULTY, Folder, SOUND, feed};

const BARE: &str = "[White \"ANN\"]\r\n[Black \"?\"]\r\n\r\n1.e4 e5 1-0\r\n\r\n";
const OTHERS: &str = "[White \"Ed\"]\n[Black \"Flo\"]\n\n1. e4 e5 1-0\n\n";

#[test]
fn the_two_outputs_add_up_to_the_input() {
    let folder = Folder::with("a.pgn", [OTHERS, FAULTY, BARE, FAULTY, SOUND, SOUND].concat());
    let run = folder.run("dedupe a.pgn -o kept.pgn --duplicates copies.pgn");
    run.fails(1, "6 games: 4 kept (2 faulty), 2 duplicates removed");
    assert_eq!(run.err.matches("error[illegal-move]").count(), 2);
    assert_eq!(folder.read("kept.pgn"), [OTHERS, FAULTY, FAULTY, SOUND].concat());
    assert_eq!(folder.read("copies.pgn"), [BARE, SOUND].concat());
}

#[test]
fn a_file_without_copies_is_unchanged() {
    let pgn =
        format!("\u{feff}Club games\n\n{}\n; a remark\n{}", SOUND.trim_end(), OTHERS.trim_end());
    assert_eq!(feed("dedupe -", &pgn).ok(), pgn);
    assert_eq!(feed("dedupe -", "").ok(), "");
}

#[test]
fn games_of_several_files_and_of_a_pipe_are_compared() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all([BARE, OTHERS.trim_end()].concat().as_bytes()).unwrap();
    let folder = Folder::with("a.pgn.gz", gzip.finish().unwrap());
    assert_eq!(folder.feed("dedupe a.pgn.gz -", SOUND).ok(), [OTHERS, SOUND].concat());
    assert_eq!(folder.feed("dedupe a.pgn.gz - --by moves", SOUND).ok(), SOUND);
}

#[test]
fn an_oversized_game_is_kept_whole() {
    let huge = format!("[Event \"Huge\"]\n\n1. e4 {{{}}} *\n\n", "word ".repeat(3_500_000));
    let run = feed("dedupe -", [SOUND, &huge, SOUND, OTHERS].concat());
    assert!(run.code == 1 && run.out == [SOUND, &huge, OTHERS].concat(), "{}", run.err);
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let game = |index| {
        format!("[White \"Player {}\"]\n\n1. e4 {{{}}} *\n\n", index % 900, "x".repeat(index % 400))
    };
    let folder = Folder::with("a.pgn", (0..6000_usize).map(game).collect::<String>());
    let [one, three] =
        [1, 3].map(|threads| folder.run(&format!("dedupe a.pgn --threads {threads}")).ok());
    assert!(one == three && one.matches("[White").count() == 900);
}

#[test]
fn no_output_may_be_an_input_or_the_other_output() {
    let folder = Folder::with("a.pgn", SOUND.repeat(2));
    folder.run("dedupe a.pgn -o a.pgn").fails(2, "it is an input");
    folder.run("dedupe a.pgn --duplicates a.pgn").fails(2, "it is an input");
    folder.run("dedupe a.pgn -o b.pgn --duplicates b.pgn").fails(2, "two outputs");
    assert_eq!((folder.names(), folder.read("a.pgn")), (vec!["a.pgn".into()], SOUND.repeat(2)));
}

#[test]
fn copied_games_never_run_together() {
    let firsts =
        ["[Round \"1\"]\n", "[White \"A\"]\n\n1. d4 d5\n", "1. a3 ; c", "1. b3 {oops", "1. g3 *"];
    let seconds = ["[White \"B\"]\n\n1. e4 1-0\n", "{intro} 1. h3 {x} *", "1. c4 {x} c5 *"];
    for (first, second) in firsts.iter().flat_map(|first| seconds.map(|second| (first, second))) {
        let folder = Folder::with("a.pgn", first);
        folder.write("b.pgn", second);
        let games = |files| {
            let run = folder.run(&format!("convert {files} --keep-tags White"));
            (run.out, run.code)
        };
        folder.run("dedupe a.pgn b.pgn -o kept.pgn");
        assert_eq!(games("kept.pgn"), games("a.pgn b.pgn"), "{}", folder.read("kept.pgn"));
        folder.run("find a.pgn b.pgn -o found.pgn");
        assert_eq!(games("found.pgn").0, games("a.pgn b.pgn").0, "{}", folder.read("found.pgn"));
    }
    let byes = "[Event \"Bye\"]\n[Round \"1\"]\n\n[Event \"Bye\"]\n[Round \"2\"]\n\n";
    assert_eq!(feed("find -", byes).ok(), byes);
}
