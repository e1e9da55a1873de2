use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{FAULTY, Folder, RANKFILE, SOUND, feed, finish};

const LAST: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -";

#[test]
fn each_format_is_written() {
    assert_eq!(feed("convert - --to uci", format!("{SOUND}[A \"b\"] *")).ok(), "e2e4 e7e5\n\n");
    let positions = |format| {
        feed(&format!("convert - --to {format}"), SOUND)
            .ok()
            .lines()
            .map(String::from)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (positions("fen").len(), &positions("fen")[2], positions("epd")[2].as_str()),
        (3, &format!("{LAST} 0 2"), LAST)
    );
    let game = |number| json!({"game": number, "tags": {"White": "Ann", "Black": "Bo"}, "uci": "e2e4 e7e5", "san": "e4 e5", "fen": format!("{LAST} 0 2"), "result": "1-0"});
    assert_eq!(
        Folder::with("a", format!("{FAULTY}{SOUND}")).run("convert a a --to jsonl").json(),
        [game(2), game(4)]
    );
    assert_eq!(
        feed("convert - --no-comments --no-variations --keep-tags Black", SOUND).ok(),
        "[Black \"Bo\"]\n\n1. e4 e5 1-0\n\n"
    );
}

#[test]
fn the_name_of_the_output_chooses_its_format_and_compression() {
    let folder = Folder::with("a.pgn", SOUND);
    folder.run("convert a.pgn -o b.uci").ok();
    assert_eq!(folder.read("b.uci"), "e2e4 e7e5\n");
    for name in ["b.pgn.zst", "b.pgn.gz", "b.bz2"] {
        folder.run(&format!("convert a.pgn -o {name}")).ok();
        assert!(!std::fs::read(folder.path(name)).unwrap().starts_with(b"["));
        assert_eq!(folder.run(&format!("convert {name} --to uci")).ok(), "e2e4 e7e5\n");
    }
}

#[test]
fn faulty_games_are_named_and_kept_apart() {
    let huge = format!("[Event \"Huge\"]\n\n{{{}}} *\n\n", "x ".repeat(10 << 20));
    let folder = Folder::with("a.pgn", format!("{FAULTY}{SOUND}{huge}{SOUND}{FAULTY}"));
    let converted = folder.run("convert a.pgn -o b.uci --rejects bad.pgn");
    converted.fails(1, "a.pgn:5:4: error[illegal-move]: illegal move Bc4");
    converted.fails(1, "larger than the limit of 16 MiB");
    assert_eq!(folder.read("b.uci"), "e2e4 e7e5\n".repeat(2));
    assert!(
        folder
            .read("bad.pgn")
            .split_whitespace()
            .eq(format!("{FAULTY}{huge}{FAULTY}").split_whitespace())
    );
}

#[test]
fn rejects_with_no_result_stay_separate_games() {
    let games = format!("[Event \"A\"]\n\n1. e5\n\n{SOUND}\n1. d4 Ke3 *\n");
    let folder = Folder::with("a.pgn", games);
    assert_eq!(folder.run("convert a.pgn -o b.uci --rejects bad.pgn").code, 1);
    assert!(folder.run("check bad.pgn --json").out.contains(r#""games":2,"faulty":2"#));
}

#[test]
fn games_without_a_tag_are_chess960_if_the_flag_says_so() {
    let folder = Folder::with("a.pgn", "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O *");
    let convert = |options| folder.run(&format!("convert a.pgn --game chess960 {options}")).out;
    assert!(convert("--to uci").ends_with(" e1h1\n"));
    assert!(convert("--to pgn").contains("[Variant \"Chess960\"]"));
    assert_eq!(convert("--to csv --columns variant --variant chess960"), "variant\nchess960\n");
}

#[test]
fn lines_of_json_are_not_named_as_json_unasked() {
    let folder = Folder::with("a.pgn", SOUND);
    folder.run("convert a.pgn -o b.json").fails(2, ".jsonl");
    assert_eq!(folder.run("convert a.pgn --to jsonl -o b.json").code, 0);
}

#[test]
fn split_numbers_its_files() {
    let folder = Folder::with("a.pgn", format!("{}{FAULTY}", SOUND.repeat(5)));
    assert_eq!(folder.run("convert a.pgn --split 2 -o part.uci").code, 1);
    assert_eq!(folder.names(), ["a.pgn", "part-0001.uci", "part-0002.uci", "part-0003.uci"]);
    assert_eq!(
        (
            folder.read("part-0002.uci").lines().count(),
            folder.read("part-0003.uci").lines().count()
        ),
        (2, 1)
    );
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with("a-0001.pgn", SOUND);
    std::fs::hard_link(folder.path("a-0001.pgn"), folder.path("link")).unwrap();
    for options in ["-o ./a-0001.pgn", "-o link", "--rejects link", "--split 1 -o a.pgn"] {
        folder.run(&format!("convert a-0001.pgn {options}")).fails(2, "it is an input");
    }
    folder.run("convert link -o b --rejects ./b").fails(2, "two outputs");
    folder.run("convert link missing -o b").fails(2, "cannot read missing");
    assert_eq!((folder.read("link").as_str(), folder.names().len()), (SOUND, 2));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::with("a.pgn", SOUND.repeat(50_000));
    let mut child = folder.command("convert a.pgn").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_output() {
    let folder = Folder::with("a.pgn", SOUND.repeat(5000));
    folder.write("b.pgn", "old");
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "ulimit -f 50; exec \"$0\" convert a.pgn -o b.pgn", RANKFILE])
        .current_dir(folder.path(""));
    finish(limited.stdin(Stdio::piped()).stderr(Stdio::piped()), b"")
        .fails(2, "cannot write b.pgn");
    assert_eq!((folder.read("b.pgn").as_str(), folder.names().len()), ("old", 2));
}

#[cfg(unix)]
#[test]
fn an_interruption_leaves_the_old_output() {
    interrupt("INT", 130);
    interrupt("TERM", 143);
}

#[cfg(unix)]
fn interrupt(signal: &str, exit_code: i32) {
    let folder = Folder::with("b.pgn", "old");
    let mut child = folder.command("convert - -o b.pgn").spawn().unwrap();
    // This is more than a pipe holds, so the command is at work once it is written.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(SOUND.repeat(20_000).as_bytes()).unwrap();
    assert_eq!(folder.names().len(), 2);
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(exit_code));
    assert_eq!((folder.read("b.pgn").as_str(), folder.names().len()), ("old", 1));
}

#[test]
fn side_files_and_exit_codes_outlast_a_closed_pipe() {
    let folder = Folder::with("a.pgn", SOUND.repeat(50_000) + FAULTY);
    folder.write("faults.pgn", FAULTY.repeat(5000));
    folder.write("late.pgn", "1. e2e4 *\n".repeat(5000) + FAULTY);
    folder.write(
        "copies.pgn",
        (0..20_000).map(|it| SOUND.replace("Ann", &format!("A{}", it % 9999))).collect::<String>(),
    );
    for (arguments, code) in [
        ("convert a.pgn --rejects r.pgn", 1),
        ("dedupe copies.pgn --duplicates d.pgn", 0),
        ("check faults.pgn", 1),
        ("check late.pgn --json", 1),
    ] {
        let mut child = folder.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(code), "{arguments}");
    }
    assert_eq!(folder.read("r.pgn").trim_end(), FAULTY.trim_end());
    assert_eq!(folder.read("d.pgn").matches("[White").count(), 10_001);
}

#[test]
fn a_salvaged_game_is_written_and_still_reported() {
    let folder = Folder::with("a.pgn", FAULTY);
    for (arguments, part) in [
        ("convert --rejects r.pgn", "1. d4 d5 { 2. Bc4 } *"),
        ("convert --to uci", "d2d4 d7d5\n"),
        ("find", "{ 2. Bc4 }"),
    ] {
        let run = folder.run(&format!("{arguments} a.pgn --salvage"));
        run.fails(1, "a.pgn:5:4: error[illegal-move]");
        assert!(run.out.contains(part), "{run:?}");
    }
    assert_eq!(folder.read("r.pgn").trim_end(), FAULTY.trim_end());
}

#[test]
fn a_doubtful_encoding_is_named_once_with_its_flag() {
    let game = encoding_rs::WINDOWS_1251.encode("[White \"Иванов, Пётр\"]\n\n1. e4 *\n\n").0;
    let folder = Folder::with("a.pgn", game.repeat(3));
    for command in ["convert", "find --player Иванов", "dedupe"] {
        let run = folder.run(&format!("{command} a.pgn -o b.pgn"));
        assert_eq!(
            (run.code, run.err.matches("add --encoding windows-1251").count()),
            (0, 1),
            "{run:?}"
        );
    }
    assert_eq!(
        folder.run("find a.pgn --player Иванов --count --encoding windows-1251").ok(),
        "3\n"
    );
    folder.run("check a.pgn --encoding klingon").fails(2, "no known encoding");
}

#[test]
fn what_cannot_be_meant_gets_a_warning() {
    let folder = Folder::with("a.pgn", SOUND);
    for flags in [
        "-o book.bin",
        "--since 2021 --until 2020",
        "--min-elo 2000 --max-elo 1000",
        "--opening-name zzz",
    ] {
        folder.run(&format!("convert a.pgn {flags}")).fails(0, "warning: ");
    }
    assert_eq!(folder.run("convert a.pgn -o b.pgn --since 2020 --until 2020").err, "");
}

#[test]
fn a_folder_is_its_game_files_in_the_order_of_their_names() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("club/b")).unwrap();
    for (name, text) in [
        ("c.PGN", "c4"),
        ("b/z.pgn", "b4"),
        ("a.pgn", "a4"),
        ("notes.txt", "h4"),
        (".hidden.pgn", "g4"),
    ] {
        folder.write(&format!("club/{name}"), format!("1. {text} *"));
    }
    assert_eq!(folder.run("convert club --to uci").ok(), "a2a4\nb2b4\nc2c4\n");
    folder.run("convert club -o club/all.pgn").ok();
    assert_eq!(folder.read("club/all.pgn").matches("[Event").count(), 3);
    folder.run("convert club -o club/all.pgn").fails(2, "it is an input");
}

#[test]
fn a_diagram_without_kings_is_kept() {
    let fen = "8/8/8/3N4/8/8/8/8 w - - 0 1";
    let chapter = |text| format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n\n{{ {text} }} *\n\n");
    let pgn = [chapter("One"), chapter("Two"), chapter("One")].concat();
    assert_eq!(feed("convert -", &pgn).ok().matches(fen).count(), 3);
    assert_eq!(feed("convert - --to fen", &pgn).ok(), format!("{fen}\n").repeat(3));
    assert_eq!(feed("find - --pattern Nd5", &pgn).ok(), pgn);
    assert_eq!(feed("dedupe -", &pgn).ok(), chapter("One") + &chapter("Two"));
}

#[test]
fn openings_are_named_from_the_moves() {
    let pgn = "[Opening \"old\"][Variation \"stale\"] 1. Nf3 c5 2. e4 (2. c4) d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 *\n1. d4 *";
    let classified = feed("convert - --classify", pgn).ok();
    assert!(
        classified
            .contains("[ECO \"B90\"]\n[Opening \"Sicilian Defense: Najdorf Variation\"]\n\n1. Nf3")
    );
    assert_eq!(feed("find - --opening-name najdorf --count", pgn).ok(), "1\n");
    feed("find - --opening Sicilian", pgn).fails(2, "--opening-name");
    let folder = Folder::with("own.tsv", "eco\tname\tpgn\nZ1\tMine\t1. d4\n");
    let table =
        folder.feed("convert - --to csv --columns opening_eco,opening_name --names own.tsv", pgn);
    assert_eq!(table.ok(), "opening_eco,opening_name\n,\nZ1,Mine\n");
}

#[test]
fn a_page_takes_the_flags_for_pgn_and_is_split() {
    let folder = Folder::with("a.pgn", "1. e4 {kept} (1. Sf3) *\n\n1. d4 *\n");
    folder.run("convert a.pgn --language german --title <Club> -o all.html").ok();
    let page = folder.read("all.html");
    assert!(page.contains("<h1>&lt;Club&gt;</h1>") && page.contains("1. Nf3"));
    folder.run("convert a.pgn --no-variations --split 1 -o part.html").ok();
    let first = folder.read("part-0001.html");
    assert!(first.contains("kept") && !first.contains("Nf3") && first.ends_with("</html>\n"));
    assert!(folder.read("part-0002.html").contains("1. d4"));
    folder.run("convert a.pgn --sheet").fails(2, "need a page");
}

#[test]
fn a_sheet_is_also_made_of_lists_of_positions() {
    let before = "6k1/p4ppp/8/8/8/8/8/1RR3K1 b - - 0 1";
    let rows = format!("PuzzleId,FEN,Moves\na,{before},a7a6 b1b8\nb,{before},a7a4 b1b8\n");
    let folder = Folder::with("a.csv", rows);
    let solutions = || folder.read("a.html").split("<h2>Solutions").nth(1).unwrap().to_owned();
    folder.run("convert a.csv --sheet -o a.html").fails(1, "a7a4");
    assert!(folder.read("a.html").contains("White to move") && solutions().contains("2. Rb8#"));

    let epd = "6k1/5ppp/8/8/8/8/8/1RR3K1 w - - bm Rb8# Rc8#; dm 1; id \"<first>\";\n";
    folder.write("a.epd", epd.repeat(3));
    folder.run("convert a.epd --sheet --limit 2 -o a.html").ok();
    assert_eq!(folder.read("a.html").matches("&lt;first&gt;").count(), 2);
    assert_eq!(solutions().matches("1. Rc8#").count(), 2);
    folder.run("convert a.epd --sheet --player Tal -o a.html").fails(2, "no other filter");
}
