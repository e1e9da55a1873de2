//! The tables of tournaments. Scores are counted in half points, so that ties are exact.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rankfile::chess::Color;
use serde_json::{Value, json};

use super::GameSummary;
use super::statistics::Sides;
use crate::format::facts::Facts;
use crate::tally::half_points;

/// The games of each `Event` tag.
#[derive(Clone, Debug, Default)]
pub(super) struct Events(BTreeMap<Option<String>, Vec<Pairing>>);

#[derive(Clone, Debug)]
struct Pairing {
    players: [String; 2],
    round: Option<String>,
    facts: Facts,
}

impl Events {
    /// A game with an unknown player has no place in a table.
    pub(super) fn add(&mut self, game: GameSummary) {
        if let [Some(white), Some(black)] = game.players {
            let pairing = Pairing { players: [white, black], round: game.round, facts: game.facts };
            self.0.entry(game.event).or_default().push(pairing);
        }
    }

    /// An event of the same name starts anew after a break, as a yearly one does.
    pub(super) fn to_json(&self) -> Value {
        const BREAK_IN_MONTHS: u32 = 6;
        let mut tables = Vec::new();
        for (event, games) in &self.0 {
            let mut games = Vec::from_iter(games);
            games.sort_by_key(|game| game.facts.recency());
            let is_near = |earlier: &&Pairing, later: &&Pairing| {
                let [earlier, later] = [earlier, later].map(|game| game.facts.date());
                let months = |date: rankfile_pgn::Date| {
                    Some(12 * u32::from(date.year()?) + u32::from(date.month()?))
                };
                match months(earlier).zip(months(later)) {
                    Some((earlier, later)) => later - earlier < BREAK_IN_MONTHS,
                    None => earlier.year().is_none_or(|year| later.year() == Some(year)),
                }
            };
            tables.extend(games.chunk_by(is_near).map(|games| table(event.as_deref(), games)));
        }
        tables.into()
    }
}

#[derive(Default)]
struct Entrant<'a> {
    sides: Sides,
    /// Each game, with the entrant's colour.
    games: Vec<(&'a Pairing, Color)>,
    score: u64,
}

impl<'a> Entrant<'a> {
    /// The opponent of each finished game, and what was scored in it.
    fn finished(&self) -> impl Iterator<Item = (&'a str, u64)> {
        self.games.iter().filter_map(|&(game, color)| {
            Some((&*game.players[(!color).index()], half_points(game.facts.result(), color)?))
        })
    }
}

/// The numbers of a round such as `10.2`, to sort by.
fn round_order(round: Option<&str>) -> Vec<u64> {
    round.into_iter().flat_map(|it| it.split('.')).map_while(|part| part.parse().ok()).collect()
}

fn table(event: Option<&str>, games: &[&Pairing]) -> Value {
    let mut entrants = BTreeMap::<&str, Entrant<'_>>::new();
    for &game in games {
        for (name, color) in game.players.iter().zip(Color::ALL) {
            let entrant = entrants.entry(name).or_default();
            entrant.sides.add(game.facts, color);
            entrant.games.push((game, color));
            entrant.score += half_points(game.facts.result(), color).unwrap_or(0);
        }
    }
    for entrant in entrants.values_mut() {
        entrant.games.sort_by_cached_key(|(game, _)| round_order(game.round.as_deref()));
    }
    let has_met_all = |entrant: &Entrant<'_>| {
        let opponents = entrant.games.iter().map(|&(game, color)| &game.players[(!color).index()]);
        opponents.collect::<std::collections::BTreeSet<_>>().len() + 1 >= entrants.len()
    };
    let is_round_robin = entrants.values().all(has_met_all);

    // In quarter points, and in half points.
    let sonneborn_berger = |it: &Entrant<'_>| {
        it.finished().map(|(other, score)| score * entrants[other].score).sum::<u64>()
    };
    let buchholz =
        |it: &Entrant<'_>| it.finished().map(|(other, _)| entrants[other].score).sum::<u64>();
    // Where all meet all, Buchholz is the same for all who are tied.
    let standing = |it: &Entrant<'_>| {
        (
            it.score,
            if is_round_robin { 0 } else { buchholz(it) },
            sonneborn_berger(it),
            it.sides.wins(),
        )
    };
    let mut order: Vec<_> =
        entrants.iter().map(|(&name, it)| (Reverse(standing(it)), name)).collect();
    order.sort();
    let places: BTreeMap<_, _> = order.iter().map(|&(_, name)| name).zip(1_usize..).collect();

    let describe = |&(standing, name): &(_, &str)| {
        let entrant = &entrants[name];
        let rank = order.partition_point(|&(other, _)| other < standing) + 1;
        let mut json = entrant.sides.for_player(json!({"rank": rank, "name": name}));
        json["sonneborn_berger"] = (sonneborn_berger(entrant) as f64 / 4.0).into();
        json["buchholz"] = (buchholz(entrant) as f64 / 2.0).into();
        let describe = |&(game, color): &(&Pairing, Color)| {
            json!({
                "round": game.round,
                "opponent": places[&*game.players[(!color).index()]],
                "color": color.to_string().to_lowercase(),
                "score": half_points(game.facts.result(), color).map(|it| it as f64 / 2.0),
            })
        };
        json["results"] = entrant.games.iter().map(describe).collect();
        json
    };
    json!({
        "event": event,
        "year": games.iter().find_map(|game| game.facts.year()),
        "games": games.len(),
        "round_robin": is_round_robin,
        "players": order.iter().map(describe).collect::<Value>(),
    })
}
