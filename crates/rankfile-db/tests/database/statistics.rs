//! The expected numbers are worked out in the comments.

use rankfile_db::stats::{Statistics, Summarizer};
use rankfile_pgn::{Filter, ReadOptions};
use serde_json::{Value, json};

use crate::support::for_each_game;

/// Each game is White, Black, the result, and the date. A is rated 2000, B 1900 and so on.
fn statistics(games: &str, filter: Filter) -> Value {
    let game = |(round, game): (usize, &str)| {
        let [white, black, result, date] = game.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{game}")
        };
        let [first, second] =
            [white, black].map(|name| 2000 - 100 * u32::from(name.as_bytes()[0] - b'A'));
        format!(
            "[Event \"Club\"] [Round \"{}\"] [Date \"{date}\"] [White \"{white}\"] [Black \"{black}\"] \
             [WhiteElo \"{first}\"] [BlackElo \"{second}\"]\n\n1. e4 c5 2. Nf3 d6 {result}\n\n",
            12 - round
        )
    };
    let (summarizer, mut statistics) =
        (Summarizer::new(&filter), Statistics::new().crosstable(true));
    for_each_game(
        games.split(", ").enumerate().map(game).collect::<String>(),
        ReadOptions::new(),
        |game| {
            if filter.matches(game).unwrap() {
                statistics.add(summarizer.summarize(game).unwrap());
            }
        },
    );
    statistics.to_json()
}

fn column(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

const ROUND_ROBIN: &str = "A B 0-1 2020.12, C D 1-0 2020.12, A C 1-0 2020.12, B D 1/2 2021.01, D A 0-1 2021.01, B C 1/2 2021.01";

#[test]
fn a_round_robin_is_ordered_by_sonneborn_berger() {
    let all = statistics(ROUND_ROBIN, Filter::new());
    assert_eq!([&all["games"], &all["white"], &all["draws"], &all["black"]], [6, 2, 2, 2]);
    assert_eq!(column(&all["openings"], "name"), json!(["Sicilian Defense"]));
    assert_eq!(column(&all["crosstables"], "round_robin"), json!([true]));
    let players = &all["crosstables"][0]["players"];
    assert_eq!(column(players, "name"), json!(["B", "A", "C", "D"]));
    assert_eq!(column(players, "score"), json!([2.0, 2.0, 1.5, 0.5]));
    // B: 2 + 1.5 / 2 + 0.5 / 2. A: 1.5 + 0.5. C: 0.5 + 2 / 2. D: 2 / 2.
    assert_eq!(column(players, "sonneborn_berger"), json!([3.0, 2.0, 1.5, 1.0]));
    assert_eq!(column(&players[0]["results"], "round"), json!(["7", "9", "12"]));
    assert_eq!(column(&players[0]["results"], "opponent"), json!([3, 4, 2]));
}

#[test]
fn a_swiss_is_ordered_by_buchholz_and_a_later_edition_stands_apart() {
    let all = statistics(
        "A B 1-0 2020, C D 1-0 2020, A C 1-0 2020, B D 1-0 2020, E F * 2020, A B 0-1 2021",
        Filter::new(),
    );
    assert_eq!(column(&all["crosstables"], "games"), json!([5, 1]));
    let players = &all["crosstables"][0]["players"];
    assert_eq!(column(players, "buchholz"), json!([2.0, 2.0, 2.0, 2.0, 0.0, 0.0]));
    assert_eq!(column(players, "rank"), json!([1, 2, 2, 4, 5, 5]));
}

#[test]
fn a_player_is_seen_from_their_side() {
    let player = &statistics(ROUND_ROBIN, Filter::new().player("a").unwrap())["player"];
    assert_eq!([&player["wins"], &player["draws"], &player["losses"]], [2, 0, 1]);
    assert_eq!([&player["as_white"]["games"], &player["as_black"]["wins"]], [2, 1]);
    // The opponents average 1800, and 400 * log10(2) is 120.
    assert_eq!(player["performance"], 1920);
    assert_eq!(column(&player["years"], "score"), json!([1.0, 1.0]));
    assert_eq!(column(&player["opponents"], "wins"), json!([0, 1, 1]));
    assert_eq!(player["ratings"][1], json!({"year": 2021, "month": 1, "rating": 2000}));
}
