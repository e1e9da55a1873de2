use std::cmp::Reverse;
use std::collections::BTreeMap;

use rankfile::chess::Color;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::GameSummary;
use super::crosstable::Events;
use crate::Tally;
use crate::format::facts::Facts;

/// The sums of a collection.
#[derive(Clone, Debug)]
#[must_use]
pub struct Statistics {
    all: Sides,
    plies: u64,
    years: BTreeMap<u16, Sides>,
    openings: FxHashMap<String, Sides>,
    players: FxHashMap<String, Sides>,
    sought: SoughtPlayer,
    events: Option<Events>,
    listed: usize,
}

/// What is counted from the side of the player whom the filter seeks.
#[derive(Clone, Debug, Default)]
struct SoughtPlayer {
    all: Sides,
    names: FxHashMap<String, Sides>,
    years: BTreeMap<u16, Sides>,
    openings: [FxHashMap<String, Sides>; 2],
    opponents: FxHashMap<String, Sides>,
    /// By year and month, the latest rating with its date.
    ratings: BTreeMap<(u16, Option<u8>), (u32, u32)>,
}

/// Games as White saw them, and games as Black did.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sides([Tally; 2]);

impl Sides {
    pub(super) fn add(&mut self, game: Facts, player: Color) {
        self.0[player.index()].add(game, player);
    }

    fn add_both(&mut self, game: Facts) {
        Color::ALL.into_iter().for_each(|player| self.add(game, player));
    }

    pub(super) fn merged(self) -> Tally {
        let [mut all, black] = self.0;
        all.merge(black);
        all
    }

    fn only(self, player: Color) -> Self {
        Self(Color::ALL.map(|it| if it == player { self.0[it.index()] } else { Tally::default() }))
    }

    pub(super) fn wins(self) -> u64 {
        self.0[0].white() + self.0[1].black()
    }

    /// For games that were added for both sides.
    fn by_color(self, mut json: Value) -> Value {
        let games = self.0[0];
        json["games"] = games.games().into();
        json["white"] = games.white().into();
        json["draws"] = games.draws().into();
        json["black"] = games.black().into();
        json["unfinished"] = games.unfinished().into();
        json["average_rating"] = self.merged().average_rating().into();
        json
    }

    /// For games that were added for one player.
    pub(super) fn for_player(self, mut json: Value) -> Value {
        let games = self.merged();
        json["games"] = games.games().into();
        json["wins"] = self.wins().into();
        json["draws"] = games.draws().into();
        json["losses"] = (games.white() + games.black() - self.wins()).into();
        json["unfinished"] = games.unfinished().into();
        json["score"] = (self.wins() as f64 + games.draws() as f64 / 2.0).into();
        json["average_rating"] = games.average_rating().into();
        json["performance"] = games.performance().into();
        json
    }
}

fn entry<'a>(sums: &'a mut FxHashMap<String, Sides>, name: &str) -> &'a mut Sides {
    if !sums.contains_key(name) {
        sums.insert(name.into(), Sides::default());
    }
    sums.get_mut(name).expect("it is there or was just put there")
}

impl Statistics {
    /// The sums of no games. They list up to 20 openings, players and opponents.
    pub fn new() -> Self {
        let (all, years, openings, players, sought) = Default::default();
        Self { all, plies: 0, years, openings, players, sought, events: None, listed: 20 }
    }

    /// How many openings, players and opponents are listed, by their games.
    pub fn top(self, listed: usize) -> Self {
        Self { listed, ..self }
    }

    /// Whether each event gets a table. That holds about 100 bytes for each game.
    pub fn crosstable(self, is_wanted: bool) -> Self {
        Self { events: is_wanted.then(Events::default), ..self }
    }

    /// Counts a game.
    pub fn add(&mut self, game: GameSummary) {
        let facts = game.facts;
        self.all.add_both(facts);
        self.plies += game.plies;
        if let Some(year) = facts.year() {
            self.years.entry(year).or_default().add_both(facts);
        }
        if let Some(opening) = &game.opening {
            entry(&mut self.openings, opening).add_both(facts);
        }
        for (name, color) in game.players.iter().zip(Color::ALL) {
            if let Some(name) = name {
                entry(&mut self.players, name).add(facts, color);
            }
        }
        if let Some(color) = game.sought_side {
            self.sought.add(&game, color);
        }
        if let Some(events) = &mut self.events {
            events.add(game);
        }
    }

    /// What `rankfile stats --json` prints.
    pub fn to_json(&self) -> Value {
        let mut json = self.all.by_color(json!({}));
        let games = self.all.0[0].games();
        json["average_plies"] =
            (games > 0).then(|| (10.0 * self.plies as f64 / games as f64).round() / 10.0).into();
        json["years"] = by_year(&self.years, Sides::by_color);
        json["openings"] = most_played(&self.openings, self.listed, Sides::by_color);
        json["player_count"] = self.players.len().into();
        json["players"] = most_played(&self.players, self.listed, Sides::for_player);
        json["player"] = self.sought.to_json(self.listed);
        if let Some(events) = &self.events {
            json["crosstables"] = events.to_json();
        }
        json
    }
}

impl Default for Statistics {
    fn default() -> Self {
        Self::new()
    }
}

fn by_year(sums: &BTreeMap<u16, Sides>, describe: fn(Sides, Value) -> Value) -> Value {
    sums.iter().map(|(year, &sides)| describe(sides, json!({"year": year}))).collect()
}

fn most_played(
    sums: &FxHashMap<String, Sides>,
    listed: usize,
    describe: fn(Sides, Value) -> Value,
) -> Value {
    let mut all = Vec::from_iter(sums);
    all.sort_by_cached_key(|&(name, sides)| (Reverse(sides.merged().games()), name));
    all.into_iter()
        .take(listed)
        .map(|(name, &sides)| describe(sides, json!({"name": name})))
        .collect()
}

impl SoughtPlayer {
    fn add(&mut self, game: &GameSummary, color: Color) {
        let facts = game.facts;
        self.all.add(facts, color);
        let named = [
            (&mut self.names, &game.players[color.index()]),
            (&mut self.opponents, &game.players[(!color).index()]),
            (&mut self.openings[color.index()], &game.opening),
        ];
        for (sums, name) in named {
            if let Some(name) = name {
                entry(sums, name).add(facts, color);
            }
        }
        let Some(year) = facts.year() else { return };
        self.years.entry(year).or_default().add(facts, color);
        if let Some(rating) = facts.rating(color) {
            let latest = self.ratings.entry((year, facts.date().month())).or_default();
            if facts.recency() >= latest.0 {
                *latest = (facts.recency(), rating);
            }
        }
    }

    fn to_json(&self, listed: usize) -> Value {
        if self.all.merged().games() == 0 {
            return Value::Null;
        }
        let mut json = self.all.for_player(json!({}));
        json["names"] = most_played(&self.names, listed.max(2), Sides::for_player);
        for (field, color) in ["as_white", "as_black"].into_iter().zip(Color::ALL) {
            json[field] = self.all.only(color).for_player(json!({}));
            json[field]["openings"] =
                most_played(&self.openings[color.index()], listed, Sides::for_player);
        }
        json["years"] = by_year(&self.years, Sides::for_player);
        json["opponents"] = most_played(&self.opponents, listed, Sides::for_player);
        let ratings = self.ratings.iter();
        json["ratings"] = ratings
            .map(|((year, month), (_, rating))| json!({"year": year, "month": month, "rating": rating}))
            .collect();
        json
    }
}
