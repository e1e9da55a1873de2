use rankfile::chess::Color;
use rankfile_pgn::Date;

use crate::support::map_games;

fn date_of(tags: &str) -> String {
    map_games(format!("{tags}\n\n*"), |game| game.date().to_string()).remove(0)
}

#[test]
fn the_usual_spellings_are_read() {
    let spellings = "1992.11.04|1992-11-04|1992/11/4|19921104|04.11.1992|4.11.1992|4 Nov 1992|\
        November 4th, 1992|4-NOV-1992| 1992. 11. 04 |1992-11-04T18:30:00Z|04.11.1992 18:30|1992–11–04";
    for text in spellings.split('|') {
        assert_eq!(
            Date::parse(text).map(|date| date.to_string()).as_deref(),
            Some("1992.11.04"),
            "{text}"
        );
    }
    for (text, date) in [
        ("11/24/1992", "1992.11.24"),
        ("24/11/1992", "1992.11.24"),
        ("5/5/1992", "1992.05.05"),
        ("1992.11.??", "1992.11.??"),
        ("11/1992", "1992.11.??"),
        ("Sept 1992", "1992.09.??"),
        ("1992.00.00", "1992.??.??"),
        ("1992.??.04", "1992.??.??"),
        ("19??.11.04", "????.??.??"),
        ("2000-02-29", "2000.02.29"),
    ] {
        assert_eq!(Date::parse(text).unwrap().to_string(), date, "{text}");
    }
}

#[test]
fn of_a_doubtful_date_only_the_sure_parts_count() {
    for (text, sure) in [
        ("03/04/1992", "1992.??.??"),
        ("1900.02.29", "1900.02.??"),
        ("1992.24.11", "1992.??.??"),
        ("92.11.04", "????.??.??"),
        ("last week", "????.??.??"),
        ("1992.11.04.05", "????.??.??"),
        ("", "????.??.??"),
    ] {
        assert_eq!(Date::parse(text), None, "{text}");
        assert_eq!(date_of(&format!("[Date \"{text}\"]")), sure, "{text}");
    }
}

#[test]
fn the_utc_date_fills_in_what_the_date_lacks() {
    assert_eq!(date_of("[UTCDate \"2013.01.02\"]"), "2013.01.02");
    assert_eq!(date_of("[Date \"2013.??.??\"][UTCDate \"2013.01.02\"]"), "2013.01.02");
    assert_eq!(date_of("[Date \"2013.01.01\"][UTCDate \"2013.01.02\"]"), "2013.01.01");
    assert_eq!(date_of("[Date \"1858.??.??\"][UTCDate \"2013.01.02\"]"), "1858.??.??");
}

#[test]
fn ratings_are_known_only_if_they_are_numbers() {
    for (text, rating) in [
        ("2700", Some(2700)),
        ("1500?", Some(1500)),
        ("0", None),
        ("?", None),
        ("", None),
        ("-5", None),
    ] {
        let pgn = format!("[BlackElo \"{text}\"] *");
        assert_eq!(map_games(pgn, |game| game.elo(Color::Black)), [rating], "{text}");
    }
}
