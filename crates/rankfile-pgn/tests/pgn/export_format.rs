//! The export format against section 8 of the standard, and what `normalize` adds.

use rankfile_pgn::Exporter;

use crate::support::{export, export_with, map_games};

/// The tags after the first six of the roster, on one line.
fn later_tags(exported: &str) -> String {
    exported.lines().skip(6).take_while(|line| !line.is_empty()).collect()
}

#[test]
fn the_result_tag_is_the_closing_result() {
    let tags = |pgn| later_tags(&export(pgn));
    assert_eq!(
        tags("[Result \"abandoned\"] e4 1-0"),
        r#"[Result "1-0"][OriginalResult "abandoned"]"#
    );
    assert_eq!(tags("[Result \"0-0\"] *"), r#"[Result "*"][OriginalResult "0-0"]"#);
    assert_eq!(tags("[Result \"+/-\"] *"), r#"[Result "1-0"][OriginalResult "+/-"]"#);
    assert_eq!(tags("[Result \"½-½\"] *"), r#"[Result "1/2-1/2"]"#);
    assert_eq!(tags("[Result \"*\"] 0-1"), r#"[Result "0-1"]"#);
}

#[test]
fn a_tag_is_written_once_and_with_no_control_character() {
    let pgn = "[Event \"?\"][ECO \"A\"][Note \"a\tb\"][ECO \"A\"][ECO \"B\"][ECO \"C\"] *";
    assert_eq!(
        later_tags(&export(pgn)),
        r#"[Result "*"][ECO "A"][Note "a b"][RepeatedECO "B; C"]"#
    );
}

#[test]
fn fen_comments_keep_to_the_line_and_are_not_doubled() {
    let pgn = "[FEN \"r1b1k1nr/p1p1p1pp/1p1p1p1b/n1q1N3/1P1P1P1P/B1N1Q1P1/P1P1P1B1/R3K2R w KQkq - 10 100\"] a1b1 a8b8 *";
    let exporter = Exporter::new().fen_comments(true);
    let once = export_with(&exporter, pgn);
    assert!(once.lines().all(|line| line.starts_with('[') || line.len() < 80), "{once}");
    assert_eq!((once.matches('{').count(), export_with(&exporter, &once)), (2, once));
}

#[test]
fn normalized_games_have_standard_dates_and_results_and_no_warning() {
    let exporter = Exporter::new().normalize(true);
    for (given, expected) in [
        ("[Date \"4 Nov 1992\"] *", &["[Date \"1992.11.04\"]"][..]),
        (
            "[Date \"1992\"][EventDate \"1992-3\"] *",
            &["[Date \"1992.??.??\"]", "[EventDate \"1992.03.??\"]"],
        ),
        ("[Date \"19??.05.??\"] *", &["[Date \"19??.05.??\"]"]),
        ("[Date \"\"] *", &["[Date \"????.??.??\"]"]),
        ("[Date \"03/04/1992\"] *", &["[Date \"1992.??.??\"]", "[OriginalDate \"03/04/1992\"]"]),
        ("[Date \"spring\"] *", &["[Date \"????.??.??\"]", "[OriginalDate \"spring\"]"]),
        (
            "[Result \"1-0\"] f3 e5 g4 Qh4# 1-0",
            &["[Result \"0-1\"]", "[OriginalResult \"1-0\"]", "Qh4# 0-1"],
        ),
        ("[Result \"1:0\"][SetUp \"1\"] e2e4", &["[Result \"1-0\"]", "[FEN "]),
        ("[FEN \"rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1\"] *", &["[Variant \"Chess960\"]"]),
    ] {
        let written = export_with(&exporter, given);
        assert!(expected.iter().all(|part| written.contains(part)), "{written}");
        assert_eq!(
            written.contains("Original"),
            expected.concat().contains("Original"),
            "{written}"
        );
        assert_eq!(map_games(&written, |game| game.check()), [[]], "{written}");
        assert_eq!(export_with(&exporter, &written), written);
    }
}
