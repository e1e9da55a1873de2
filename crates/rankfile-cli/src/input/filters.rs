//! The flags that choose games.

use anyhow::{Context, Result};
use rankfile_pgn::{Filter, FilterError, ReadOptions};

#[derive(clap::Args)]
#[command(
    next_help_heading = "Filters (a game must pass all; those of names, tags and positions may be repeated)"
)]
pub struct FilterArgs {
    /// Part of either player's name, whatever the case or accents
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,

    /// Part of White's name
    #[arg(long, value_name = "NAME")]
    white: Vec<String>,

    /// Part of Black's name
    #[arg(long, value_name = "NAME")]
    black: Vec<String>,

    /// Both players are rated at least N
    #[arg(long, value_name = "N", value_parser = rating)]
    min_elo: Option<u32>,

    /// Both players are rated at most N
    #[arg(long, value_name = "N", value_parser = rating)]
    max_elo: Option<u32>,

    /// 1-0, 0-1, 1/2-1/2 or *; or white, black or draw
    #[arg(long)]
    result: Option<String>,

    /// Sure to be of this year, month or day, or later: 1992, 1992-11, 1992-11-04
    #[arg(long, value_name = "DATE")]
    since: Option<String>,

    /// Sure to be of this year, month or day, or earlier
    #[arg(long, value_name = "DATE")]
    until: Option<String>,

    /// The ECO tag: B90, B90-B99, B9, or several with commas
    #[arg(long, value_name = "CODES")]
    eco: Option<String>,

    /// A tag has this value; with NAME~TEXT it holds the text, whatever the case or accents
    #[arg(long, value_name = "NAME=VALUE")]
    tag: Vec<String>,

    /// Played by these rules: chess, chess960, crazyhouse and so on
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,

    /// The main line has at least N plies
    #[arg(long, value_name = "N", value_parser = plies)]
    min_plies: Option<u32>,

    /// The main line has at most N plies
    #[arg(long, value_name = "N", value_parser = plies)]
    max_plies: Option<u32>,

    /// The game starts with these moves: "e4 c5"
    #[arg(long, value_name = "MOVES")]
    opening: Option<String>,

    /// The main line reaches this placement and side to move, in any order of moves
    #[arg(long, value_name = "FEN")]
    position: Vec<String>,

    /// The main line reaches this material, White's first: KRPvKR; P* is any number of pawns
    #[arg(long, value_name = "PIECES")]
    material: Vec<String>,

    /// The main line reaches "Pd4 !Pc* !Pe*": capitals are White, * is any file or rank, ! forbids
    #[arg(long, value_name = "TERMS")]
    pattern: Vec<String>,

    /// The last position shows checkmate, stalemate, threefold-repetition or another rule
    #[arg(long, value_name = "RULE")]
    ends: Option<String>,

    /// Also with the colours swapped, in the players, result, material, patterns and positions
    #[arg(long, alias = "either-colour")]
    either_color: bool,

    /// Take the games that do not pass
    #[arg(long)]
    invert: bool,

    /// Stop after N games
    #[arg(long, value_name = "N")]
    pub limit: Option<u64>,
}

fn rating(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().or(Err("a rating is a whole number; write for example 2500"))
}

fn plies(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().or(Err("plies are a whole number; write for example 40"))
}

impl FilterArgs {
    pub fn filter(&self, options: ReadOptions) -> Result<Filter> {
        type Add<'a> = &'a dyn Fn(Filter, &str) -> Result<Filter, FilterError>;
        let texts: [(&str, &[String], Add<'_>); 14] = [
            ("--player", &self.player, &Filter::player),
            ("--white", &self.white, &Filter::white),
            ("--black", &self.black, &Filter::black),
            ("--result", self.result.as_slice(), &Filter::result),
            ("--since", self.since.as_slice(), &Filter::since),
            ("--until", self.until.as_slice(), &Filter::until),
            ("--eco", self.eco.as_slice(), &Filter::eco),
            ("--tag", &self.tag, &Filter::tag),
            ("--variant", self.variant.as_slice(), &Filter::variant),
            ("--opening", self.opening.as_slice(), &|filter, text| filter.opening(text, options)),
            ("--position", &self.position, &Filter::position),
            ("--material", &self.material, &Filter::material),
            ("--pattern", &self.pattern, &Filter::pattern),
            ("--ends", self.ends.as_slice(), &Filter::ends),
        ];
        let mut filter = Filter::new().either_color(self.either_color).invert(self.invert);
        filter = self.min_elo.into_iter().fold(filter, Filter::min_elo);
        filter = self.max_elo.into_iter().fold(filter, Filter::max_elo);
        filter = self.min_plies.into_iter().fold(filter, Filter::min_plies);
        filter = self.max_plies.into_iter().fold(filter, Filter::max_plies);
        for (flag, values, add) in texts {
            filter =
                values.iter().try_fold(filter, |filter, text| add(filter, text)).context(flag)?;
        }
        Ok(filter)
    }
}
