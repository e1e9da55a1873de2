//! The statistics as tables. They are made from the JSON, so that both always say the same.

use std::io::{self, Write};

use serde_json::Value;

use super::table::{Table, one_line, percent};
use crate::output::report::count;

/// A larger round robin is listed by rounds, as a Swiss is.
const LARGEST_GRID: usize = 30;

pub fn rows(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) => text.clone(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

fn number(row: &Value, name: &str) -> f64 {
    row[name].as_f64().unwrap_or(0.0)
}

fn finished(row: &Value) -> f64 {
    number(row, "games") - number(row, "unfinished")
}

pub fn write(all: &Value, out: &mut impl Write) -> io::Result<()> {
    let [games, white, draws, black, unfinished] =
        ["games", "white", "draws", "black", "unfinished"]
            .map(|name| all[name].as_u64().unwrap_or(0));
    let rest = if unfinished > 0 { format!(", {unfinished} unfinished") } else { "".into() };
    let games = count(games, "game");
    writeln!(out, "{games}: {white} won by White, {draws} drawn, {black} won by Black{rest}")?;
    if let Some(tables) = all["crosstables"].as_array() {
        return tables.iter().try_for_each(|table| crosstable(table, out));
    }
    let player = &all["player"];
    if player.is_null() {
        by_color("<Year", "year", &all["years"]).write(out)?;
        by_color("<Opening", "name", &all["openings"]).write(out)?;
        return for_player("<Player", named("name", &all["players"])).write(out);
    }
    for_player("<Player", named("name", &player["names"])).write(out)?;
    let colors = [("White", &player["as_white"]), ("Black", &player["as_black"]), ("all", player)];
    for_player("<Colour", colors.into_iter().map(|(name, row)| (name.into(), row))).write(out)?;
    for_player("<Year", named("year", &player["years"])).write(out)?;
    for_player("<Opening as White", named("name", &player["as_white"]["openings"])).write(out)?;
    for_player("<Opening as Black", named("name", &player["as_black"]["openings"])).write(out)?;
    for_player("<Opponent", named("name", &player["opponents"])).write(out)
}

fn named<'a>(key: &str, list: &'a Value) -> impl Iterator<Item = (String, &'a Value)> {
    rows(list).iter().map(move |row| (text(&row[key]), row))
}

fn by_color(heading: &str, key: &str, list: &Value) -> Table {
    let mut table = Table::new([heading, "Games", "White", "Draw", "Black", "Rating"]);
    for (name, row) in named(key, list) {
        let [white, draws, black] =
            ["white", "draws", "black"].map(|it| percent(number(row, it), finished(row)));
        table.push([name, text(&row["games"]), white, draws, black, text(&row["average_rating"])]);
    }
    table
}

fn for_player<'a>(heading: &str, list: impl Iterator<Item = (String, &'a Value)>) -> Table {
    let mut table =
        Table::new([heading, "Games", "Won", "Drawn", "Lost", "Score", "Rating", "Performance"]);
    for (name, row) in list {
        let [games, wins, draws, losses, rating, performance] =
            ["games", "wins", "draws", "losses", "average_rating", "performance"]
                .map(|it| text(&row[it]));
        let score = percent(number(row, "score"), finished(row));
        table.push([name, games, wins, draws, losses, score, rating, performance]);
    }
    table
}

fn crosstable(event: &Value, out: &mut impl Write) -> io::Result<()> {
    let name = one_line(event["event"].as_str().unwrap_or("Unknown event"));
    let year = event["year"].as_u64().filter(|year| !name.contains(&year.to_string()));
    let year = year.map(|year| format!(", {year}")).unwrap_or_default();
    writeln!(out, "\n{name}{year}: {}", count(event["games"].as_u64().unwrap_or(0), "game"))?;

    let players = rows(&event["players"]);
    let is_grid = event["round_robin"] == true && players.len() <= LARGEST_GRID;
    let most_games = players.iter().map(|player| rows(&player["results"]).len()).max().unwrap_or(0);
    let columns = if is_grid { players.len() } else { most_games };
    let headings = ["#", "<Player", "Rating"].map(String::from).into_iter();
    let headings = headings.chain((1..=columns).map(|column| column.to_string()));
    let mut table = Table::new(
        headings.chain(["Score", "Buchholz", "SB", "Wins", "Performance"].map(String::from)),
    );
    for (player, place) in players.iter().zip(1..) {
        let results = rows(&player["results"]);
        let sign = |game: &Value, signs: [char; 3]| {
            game["score"].as_f64().map_or('*', |score| signs[(2.0 * score) as usize])
        };
        let cell = |column: usize| match results.get(column - 1) {
            _ if is_grid && column == place => "x".into(),
            _ if is_grid => {
                let games = results.iter().filter(|game| game["opponent"] == column);
                games.map(|game| sign(game, ['0', '½', '1'])).collect()
            }
            Some(game) => format!(
                "{}{:.1}{}",
                game["opponent"],
                text(&game["color"]),
                sign(game, ['-', '=', '+'])
            ),
            None => String::new(),
        };
        let first = [place.to_string(), text(&player["name"]), text(&player["average_rating"])];
        let last = ["score", "buchholz", "sonneborn_berger", "wins", "performance"]
            .map(|it| text(&player[it]));
        table.push(first.into_iter().chain((1..=columns).map(cell)).chain(last));
    }
    table.write(out)
}
