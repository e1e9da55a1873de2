use std::cmp::Reverse;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Uci};
use rankfile_pgn::{Date, GameResult};
use serde_json::{Value, json};

use crate::Tally;
use crate::format::facts::Facts;
use crate::index::summary::{Summary, Visit};

/// What the games that reach a position did there.
///
/// A game counts once, with the move that it first played there. Ratings and performances are
/// those of the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    position: VariantPosition,
    total: Tally,
    /// The games that end here.
    ended: Tally,
    moves: Vec<(Move, Tally)>,
    top_games: Vec<ListedGame>,
    recent_games: Vec<ListedGame>,
}

/// A game's number and its players.
pub(super) type Identity = (u64, [Option<String>; 2]);

/// A game that a [`Report`] names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedGame {
    number: u64,
    players: [Option<String>; 2],
    facts: Facts,
    played: Option<Move>,
}

impl Report {
    pub(super) fn new<G>(
        position: VariantPosition,
        summary: Summary<G>,
        identify: impl Fn(G) -> Identity,
    ) -> Self {
        let (mut total, mut ended, mut moves) = (Tally::default(), Tally::default(), Vec::new());
        for (played, tally) in summary.moves {
            total.merge(tally);
            match played {
                Some(played) => moves.push((played, tally)),
                None => ended = tally,
            }
        }
        moves.sort_by_key(|(played, tally)| {
            let [from, to] =
                [played.from(), played.to()].map(|it| (it.file().index(), it.rank().index()));
            (Reverse(tally.games()), from, to, played.encode())
        });
        let list = |Visit { game, facts, played }: Visit<G>| {
            let (number, players) = identify(game);
            ListedGame { number, players, facts: facts.of_tags_alone(), played }
        };
        let [top_games, recent_games] =
            [summary.best, summary.latest].map(|visits| visits.into_iter().map(list).collect());
        Self { position, total, ended, moves, top_games, recent_games }
    }

    pub(super) fn summary(&self) -> Summary<Identity> {
        let visit = |it: &ListedGame| Visit {
            game: (it.number, it.players.clone()),
            facts: it.facts,
            played: it.played,
        };
        let moves = self.moves.iter().map(|&(played, tally)| (Some(played), tally));
        Summary {
            moves: moves.chain([(None, self.ended)]).collect(),
            best: self.top_games.iter().map(visit).collect(),
            latest: self.recent_games.iter().map(visit).collect(),
        }
    }

    /// The position.
    pub fn position(&self) -> &VariantPosition {
        &self.position
    }

    /// All games that reach it, with those that end there.
    pub fn total(&self) -> Tally {
        self.total
    }

    /// Each move with its games, the most played first.
    pub fn moves(&self) -> &[(Move, Tally)] {
        &self.moves
    }

    /// Up to eight games, by the sum of their ratings.
    pub fn top_games(&self) -> &[ListedGame] {
        &self.top_games
    }

    /// Up to eight games, the latest first.
    pub fn recent_games(&self) -> &[ListedGame] {
        &self.recent_games
    }

    /// What `rankfile explore --json` prints, which has the shape of Lichess's explorer.
    /// `opening` is an ECO code and a name.
    #[doc(hidden)]
    pub fn to_json(&self, opening: Option<(&str, &str)>, is_chess960: bool) -> Value {
        let describe = |(played, tally): &(Move, Tally)| {
            let names =
                json!({"uci": &*uci(*played, is_chess960), "san": &*self.position.san(*played)});
            with_tally(names, tally)
        };
        let list =
            |games: &[ListedGame]| Vec::from_iter(games.iter().map(|it| it.to_json(is_chess960)));
        let mut json = with_tally(json!({"position": &*self.position.fen()}), &self.total);
        json["opening"] = opening.map(|(eco, name)| json!({"eco": eco, "name": name})).into();
        json["moves"] = self.moves.iter().map(describe).collect();
        json["topGames"] = list(&self.top_games).into();
        json["recentGames"] = list(&self.recent_games).into();
        json
    }
}

pub(super) fn uci(played: Move, is_chess960: bool) -> Uci {
    if is_chess960 { played.uci_chess960() } else { played.uci() }
}

fn with_tally(mut json: Value, tally: &Tally) -> Value {
    json["white"] = tally.white().into();
    json["draws"] = tally.draws().into();
    json["black"] = tally.black().into();
    json["unfinished"] = tally.unfinished().into();
    json["averageRating"] = tally.average_rating().into();
    json["performance"] = tally.performance().into();
    json["lastYear"] = tally.last_year().into();
    json
}

impl ListedGame {
    /// Its number in the collection, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What it played in the position, unless it ended there.
    pub fn played(&self) -> Option<Move> {
        self.played
    }

    /// A player's name.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.players[color.index()].as_deref()
    }

    /// A player's rating.
    pub fn elo(&self, color: Color) -> Option<u32> {
        self.facts.rating(color)
    }

    /// Its result.
    pub fn result(&self) -> GameResult {
        self.facts.result()
    }

    /// Its date.
    pub fn date(&self) -> Date {
        self.facts.date()
    }

    fn to_json(&self, is_chess960: bool) -> Value {
        let [white, black] =
            Color::ALL.map(|it| json!({"name": self.player(it), "rating": self.elo(it)}));
        let winner = match self.result() {
            GameResult::WhiteWins => Some("white"),
            GameResult::BlackWins => Some("black"),
            _ => None,
        };
        let date = self.date();
        json!({
            "id": self.number.to_string(),
            "uci": self.played.map(|played| uci(played, is_chess960).to_string()),
            "winner": winner, "result": self.result().as_str(), "white": white, "black": black,
            "year": date.year(),
            "month": date.year().zip(date.month()).map(|(year, month)| format!("{year:04}-{month:02}")),
        })
    }
}
