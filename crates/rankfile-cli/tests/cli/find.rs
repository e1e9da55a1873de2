use crate::support::{FAULTY, Folder, SOUND, feed};

const LATIN_1: &[u8] = b"[White \"R\xe9ti\"]\r\n\r\n1.Nf3  d5 {odd   spacing}\r\n2.c4 1-0";

fn numbered(games: usize) -> String {
    let game = |round| match round % 7 {
        3 => FAULTY.into(),
        _ => format!("[Round \"{round}\"]\n\n1. e4 {{{}}} *\n\n", "x".repeat(300)),
    };
    (1..=games).map(game).collect()
}

#[test]
fn matches_are_printed_byte_for_byte() {
    let folder = Folder::with("a.pgn", [SOUND.as_bytes(), LATIN_1].concat());
    folder.write("b.pgn", SOUND);
    assert_eq!(folder.run("find a.pgn b.pgn --player ann").ok(), SOUND.repeat(2));
    assert_eq!(folder.run("find a.pgn b.pgn --player ann --count").ok(), "2\n");
    assert_eq!(folder.run("find a.pgn --player nobody --count").ok(), "0\n");
    assert_eq!(folder.run("find a.pgn --player nobody").ok(), "");

    folder.run("find a.pgn --player ann --invert -o out.pgn").ok();
    assert_eq!(std::fs::read(folder.path("out.pgn")).unwrap(), [LATIN_1, b"\r\n\r\n"].concat());
}

#[test]
fn a_faulty_game_is_named_if_it_would_have_been_printed() {
    let folder = Folder::with("a.pgn", [FAULTY, SOUND].concat());
    assert_eq!(folder.run("find a.pgn --white ann").ok(), SOUND);
    let run = folder.run("find a.pgn --opening d4 --count --rejects bad.pgn");
    run.fails(1, "a.pgn:5:4: error[illegal-move]");
    assert_eq!((run.out.as_str(), folder.read("bad.pgn").trim()), ("0\n", FAULTY.trim()));
    feed("find - --white ann", b"\0\x01\x02").fails(1, "not-text");
}

#[test]
fn a_limit_ends_the_work_at_the_same_game_on_any_threads() {
    let folder = Folder::with("a.pgn", numbered(4000));
    for command in ["find", "convert --to uci", "convert --to csv --rows moves"] {
        let runs = [1, 3].map(|threads| {
            let run = folder.run(&format!(
                "{command} a.pgn a.pgn --limit 1802 --rejects bad.pgn --threads {threads}"
            ));
            (run.out, run.err, folder.read("bad.pgn"))
        });
        let (out, err, rejects) = &runs[0];
        assert_eq!(runs[0], runs[1]);
        // The last game is number 2102, and the next is faulty.
        assert_eq!(out.lines().filter(|line| line.contains("e4")).count(), 1802);
        assert_eq!([err.matches("illegal-move").count(), rejects.matches("Bc4").count()], [300; 2]);
    }
    assert_eq!(folder.run("find a.pgn --limit 2 --count").ok(), "2\n");
    assert_eq!(folder.run("find a.pgn --limit 0").ok(), "");
}

#[test]
fn convert_takes_the_same_filters() {
    let pgn = [SOUND, "[White \"Cy\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n"].concat();
    let run = feed("convert - --to jsonl --ends checkmate --min-plies 4 --result 0-1", pgn);
    assert_eq!(run.json().iter().map(|game| game["game"].as_u64()).collect::<Vec<_>>(), [Some(2)]);
}

#[test]
fn a_malformed_filter_is_wrong_usage_and_writes_nothing() {
    let folder = Folder::with("a.pgn", SOUND);
    for (filter, example) in [
        (
            "--material KRP",
            "--material: `KRP` is not White's pieces, a v and Black's pieces; write for example KRPvKR",
        ),
        ("--min-elo high", "for example 2500"),
        ("--max-plies 1.5", "for example 40"),
        ("--since 1/2/2020", "for example 1992-11-04"),
    ] {
        folder.run(&format!("find a.pgn {filter} -o out.pgn")).fails(2, example);
    }
    folder.run("find a.pgn -o out.parquet").fails(2, "rankfile convert");
    folder.run("find a.pgn -o a.pgn").fails(2, "it is an input");
    assert_eq!(folder.names(), ["a.pgn"]);
}

#[test]
fn json_gives_the_place_of_each_match() {
    let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    let folder = Folder::with("list.epd", format!("\u{feff}{fen}\r\n"));
    let run = folder
        .feed("find - --positions list.epd --variations --json", "1. d4 *\n1. e4 e5 (1... c5) *");
    assert_eq!(
        run.json(),
        [
            serde_json::json!({"game": 2, "ply": 2, "fen": fen, "variation": true, "file": "<stdin>"})
        ]
    );
}
