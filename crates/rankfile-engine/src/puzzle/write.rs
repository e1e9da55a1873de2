//! Puzzles as PGN and as rows of Lichess's puzzle database.

use rankfile::chess::Color;
use rankfile::chess::variant::Variant;
use rankfile_opening::Names;
use rankfile_pgn::{GameResult, Tree};

use super::{Puzzle, Theme};

/// Lichess names the opening of a puzzle that comes before this move.
const LAST_OPENING_MOVE: u32 = 20;

impl Puzzle {
    /// The columns of Lichess's puzzle database.
    pub const LICHESS_COLUMNS: [&str; 10] = [
        "PuzzleId",
        "FEN",
        "Moves",
        "Rating",
        "RatingDeviation",
        "Popularity",
        "NbPlays",
        "Themes",
        "GameUrl",
        "OpeningTags",
    ];

    /// The solution as a game from the solver's position, with a `Themes` tag. `tag` gives the
    /// tags of the game that it comes from, of which the players, the place and the date are kept.
    pub fn to_tree(&self, tag: impl Fn(&str) -> Option<String>) -> Tree {
        let mut tree = Tree::new(self.position);
        self.solution.iter().try_fold(tree.root(), |node, &played| tree.play(node, played).ok());
        let is_960 = self.game.is_chess960 && self.position.variant() == Variant::Chess;
        let kept =
            ["Event", "Site", "Date", "Round", "White", "Black"].map(|name| (name, tag(name)));
        let own =
            [("Variant", is_960.then(|| "Chess960".into())), ("Themes", Some(self.theme_list()))];
        for (name, value) in kept.into_iter().chain(own) {
            // The names are sound.
            let _ = value.filter(|value| !value.is_empty()).map(|value| tree.set_tag(name, &value));
        }
        let outcome = tree[tree.end()].position().outcome();
        tree.set_result(outcome.map_or(GameResult::Unknown, GameResult::from));
        tree
    }

    /// The values of [`LICHESS_COLUMNS`](Self::LICHESS_COLUMNS); or `None` for a variant, which
    /// they cannot name. As there, the position is the one before the opponent's move, and that
    /// move comes first. The columns about solvers are empty, and so is the game's address unless
    /// `site` is one.
    pub fn to_lichess_row(&self, id: &str, site: Option<&str>) -> Option<[String; 10]> {
        let game = &self.game;
        let before =
            game.positions().nth(self.ply - 1).filter(|it| it.variant() == Variant::Chess)?;
        let moves = game.uci(&[&game.moves[self.ply - 1..self.ply], &self.solution].concat());
        let address =
            match site.filter(|site| site.starts_with("http://") || site.starts_with("https://")) {
                Some(site) if site.contains("//lichess.org/") => {
                    let view = if before.turn() == Color::Black { "/black" } else { "" };
                    format!("{site}{view}#{}", self.ply)
                }
                site => site.unwrap_or_default().into(),
            };
        let opening = (self.position.fullmove_number() < LAST_OPENING_MOVE)
            .then(|| Names::built_in().of_line(game.start, game.moves[..self.ply].iter().copied()))
            .flatten()
            .map(|opening| opening_tags(opening.name()));
        let [rating, deviation, popularity, plays] = Default::default();
        let (themes, opening) = (self.theme_list(), opening.unwrap_or_default());
        Some([
            id.into(),
            before.to_string(),
            moves,
            rating,
            deviation,
            popularity,
            plays,
            themes,
            address,
            opening,
        ])
    }

    fn theme_list(&self) -> String {
        self.themes.iter().map(Theme::to_string).collect::<Vec<_>>().join(" ")
    }
}

/// The family of an opening, and then that with its variation, each as one word.
fn opening_tags(name: &str) -> String {
    let word = |text: &str| text.replace(['\'', '.', ':'], "").replace(' ', "_");
    let variation = name.split(',').next().unwrap_or(name);
    match variation.split_once(':') {
        Some((family, _)) => format!("{} {}", word(family), word(variation)),
        None => word(variation),
    }
}
