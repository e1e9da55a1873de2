//! Parquet is read back by DuckDB, in the Python tests.

use crate::support::{FAULTY, Folder, SOUND, feed};

fn csv(arguments: &str, pgn: &str) -> Vec<String> {
    feed(&format!("convert - --to csv {arguments}"), pgn)
        .ok()
        .lines()
        .skip(1)
        .map(Into::into)
        .collect()
}

fn tagged(name: &str, values: &[&str]) -> String {
    values.iter().map(|value| format!("[{name} \"{value}\"]\n\n*\n\n")).collect()
}

#[test]
fn text_that_a_spreadsheet_would_run_stays_text() {
    let names = ["=1+1", "+x", "-x", "@SUM(A1)", " =1", "'=1", "'t Hart", "a=b", "a,\\\"b"];
    assert_eq!(
        csv("--columns white", &tagged("White", &names)),
        ["'=1+1", "'+x", "'-x", "'@SUM(A1)", "' =1", "''=1", "'t Hart", "a=b", "\"a,\"\"b\""]
    );
    assert_eq!(
        csv("--columns white_rating_diff", &tagged("WhiteRatingDiff", &["-6", "+6"])),
        ["-6", "6"]
    );
}

#[test]
fn a_value_that_its_column_cannot_hold_goes_to_the_map() {
    let pgn = tagged("Date", &["1992.11.04", "1992.??.??", "????.??.??", "soon"]);
    assert_eq!(
        csv("--columns date,year,tags", &pgn),
        [
            "1992-11-04,1992,{}",
            r#",1992,"{""Date"":""1992.??.??""}""#,
            ",,{}",
            r#",,"{""Date"":""soon""}""#
        ]
    );
    let pgn = "[Event \"?\"][WhiteElo \"high\"][X \"1\"][X \"2\"][event \"b\"] *";
    assert_eq!(
        csv("--columns event,white_elo,tags", pgn),
        [r#",,"{""WhiteElo"":""high"",""X"":""1"",""event"":""b""}""#]
    );
}

#[test]
fn time_controls_are_split() {
    let cases = [
        ("300+2", "300.0,2.0,"),
        ("600", "600.0,0.0,"),
        ("10+0.1", "10.0,0.1,"),
        ("40/5400+30:1800+30", "5400.0,30.0,40"),
        ("15 min. + 10 s. per move", "900.0,10.0,"),
        ("90m+30s/move", "5400.0,30.0,"),
        ("90 min for 40 moves + 30 min", ",,"),
        ("1:30", ",,"),
        ("*180", "180.0,0.0,"),
        ("-", ",,"),
    ];
    let pgn = tagged("TimeControl", &cases.map(|(text, _)| text));
    assert_eq!(
        csv("--columns time_base,time_increment,time_moves", &pgn),
        cases.map(|(_, split)| split)
    );
}

#[test]
fn a_move_has_the_commands_of_its_own_comments() {
    let pgn = "[WhiteElo \"1500\"]\n\n{[%clk 9:00:00]} 1. e4 {[%eval 0.17]} {[%clk 0:01:00.5]} \
        (1. d4 {[%eval 9]}) f5 {[%eval #-3] [%emt 0:00:02]} 2. exf5 *";
    assert_eq!(
        csv("--rows moves --columns ply,color,san,captured,clock,elapsed,eval,mate,white_elo", pgn),
        ["1,white,e4,,60.5,,0.17,,1500", "2,black,f5,,,2.0,,-3,1500", "3,white,exf5,pawn,,,,,1500"]
    );
}

#[test]
fn a_faulty_game_has_no_rows_whatever_the_columns() {
    let pgn = [FAULTY, SOUND].concat();
    for (arguments, rows) in
        [("--columns game", "game\n2\n"), ("--rows moves --columns game", "game\n2\n2\n")]
    {
        let run = feed(&format!("convert - --to csv {arguments}"), &pgn);
        run.fails(1, "illegal-move");
        assert_eq!(run.out, rows);
    }
    assert_eq!(csv("--columns white --no-check-moves", &pgn), ["Cy", "Ann"]);
    assert_eq!(feed("convert - --to csv --columns plies --no-check-moves", &pgn).out, "plies\n2\n");
}

#[test]
fn split_tables_each_have_a_header_and_whole_games() {
    let long = format!("{}*\n\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(25_000));
    let folder = Folder::with("a.pgn", [SOUND, &long, SOUND].concat());
    folder.run("convert a.pgn --rows moves --columns game,ply --split 2 -o m.csv").ok();
    let first = folder.read("m-0001.csv");
    assert!(first.starts_with("game,ply\n1,1\n1,2\n2,1\n") && first.ends_with("\n2,100000\n"));
    assert_eq!(
        (first.lines().count(), folder.read("m-0002.csv").as_str()),
        (100_003, "game,ply\n3,1\n3,2\n")
    );
}

#[test]
fn wrong_table_options_are_refused() {
    feed("convert - --to csv --columns white,elo", SOUND)
        .fails(2, "no column \"elo\"; a table of games can have game,");
    feed("convert - --to csv --columns ply", SOUND)
        .fails(2, "no column \"ply\" but in a table of moves");
    feed("convert - --to csv --columns white,white", SOUND).fails(2, "twice");
    feed("convert - --rows moves", SOUND).fails(2, "need a table");
}

#[test]
fn columns_on_request_hold_glyphs_keys_and_any_tag() {
    let pgn = "[Annotator \"Ann\"][UTCDate \"2024.05.17\"][UTCTime \"10:00:01\"] 1. e4!? $14 e5 *";
    assert_eq!(
        csv(
            "--rows moves --columns glyphs,polyglot_key,tag:annotator,tag:Other,utc_timestamp",
            pgn
        ),
        [
            format!("$5 $14,{},Ann,,2024-05-17 10:00:01+00:00", 0x463b_9618_1691_fc9c_u64),
            format!(",{},Ann,,2024-05-17 10:00:01+00:00", 0x823c_9b50_fd11_4196_u64)
        ]
    );
}

#[test]
fn the_time_taken_follows_from_the_clocks() {
    let taken = |control: &str, clocks: [u32; 3]| {
        let [a, b, c] = clocks.map(|left| format!("{{[%clk {left}]}}"));
        let pgn = format!("[TimeControl \"{control}\"] e4 {a} e5 Nf3 {b} Nc6 Bb5 {c} *");
        csv("--rows moves --columns time_taken,ply", &pgn)
            .into_iter()
            .step_by(2)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(taken("180+2", [180, 175, 177]), "0.0,1 7.0,3 0.0,5");
    assert_eq!(taken("180+2", [181, 170, 190]), "1.0,1 13.0,3 ,5");
    assert_eq!(taken("180+2", [90, 85, 84]), "0.0,1 5.0,3 1.0,5");
    assert_eq!(taken("2/100:50+5", [90, 130, 131]), "10.0,1 10.0,3 4.0,5");
    assert_eq!(taken("?", [90, 80, 70]), ",1 ,3 ,5");
}

#[test]
fn the_comments_of_engine_matches_fill_the_columns() {
    let pgn = "1. e4 {+0.30/15 0.5s} e5 {-0.25/14 2s} 2. f4 {book} d6 {+M3/9 0.1s} *";
    assert_eq!(
        csv("--rows moves --columns eval,mate,elapsed", pgn),
        ["0.3,,0.5", "0.25,,2.0", ",,", ",-2,0.1"]
    );
}
