use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rankfile::any::GameName;
use rankfile_engine::{Launch, Match, Sprt, TimeControl};

use crate::commands::engines::args::{SearchArgs, SetupArgs, option, seconds, with_setup};
use crate::input::definitions;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A UCI engine; give two, and the results are for the first
    #[arg(long, value_name = "PROGRAM", required = true)]
    engine: Vec<PathBuf>,

    /// The number of games; each opening is played twice, with the colours changed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub games: u64,

    /// Seconds for a game and for each move, or MOVES/SECONDS [default without another limit: 10+0.1]
    #[arg(long, value_name = "BASE+INCREMENT")]
    clock: Option<TimeControl>,

    /// How far a clock may be overstepped
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = margin)]
    margin: Duration,

    /// The rules, such as chess960, crazyhouse or xiangqi
    #[arg(long, value_name = "NAME", default_value = "chess", value_parser = definitions::game_name)]
    pub game: GameName,

    /// Start from these in order: the lines of a FEN or EPD file, or the games of a .pgn file
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,

    /// Start with moves from a Polyglot book, chosen by their weights
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,

    /// The most halfmoves to take from the book
    #[arg(long, value_name = "PLIES", default_value = "16", requires = "book")]
    pub book_depth: u16,

    /// Another seed gives other choices from the book
    #[arg(long, value_name = "N", default_value = "0", requires = "book")]
    pub seed: u64,

    /// Stop once it is 95% sure which of two differences in Elo holds, such as 0,5
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = numbers::<f64, 2>)]
    sprt: Option<[f64; 2]>,

    /// The bounds of --sprt are normalised Elo, as in Fishtest
    #[arg(long, requires = "sprt")]
    normalized_elo: bool,

    /// Give a game to a side that both engines see so far ahead for so many moves, such as 600,3
    #[arg(long, value_name = "CP,MOVES", value_parser = numbers::<u32, 2>, help_heading = "Adjudication")]
    resign: Option<[u32; 2]>,

    /// From a move on, draw a game that both see so close to level for so many moves, such as 10,8,40
    #[arg(long, value_name = "CP,MOVES,FROM", value_parser = numbers::<u32, 3>, help_heading = "Adjudication")]
    draw: Option<[u32; 3]>,

    /// Draw a game once each engine has made so many moves
    #[arg(long, value_name = "N", help_heading = "Adjudication")]
    max_moves: Option<u32>,

    /// Write the games to this file as they end [default without --json: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Print a line of JSON for each game, and last one with the result
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    setup: SetupArgs,

    /// As --option, for the first engine alone
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, help_heading = "Engine")]
    first_option: Vec<(String, String)>,

    /// As --option, for the second engine alone
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, help_heading = "Engine")]
    second_option: Vec<(String, String)>,

    /// As --engine-arg, for the first engine alone
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Engine")]
    first_arg: Vec<OsString>,

    /// As --engine-arg, for the second engine alone
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Engine")]
    second_arg: Vec<OsString>,

    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
--threads is the number of games at once, in each of which one engine thinks at a time.

Examples:
  rankfile match --engine ./new --engine ./old --games 200 --openings book.epd -o games.pgn
  rankfile match --engine ./new --engine ./old --games 40000 --book book.bin --sprt 0,5 --json
  rankfile match --engine stockfish --engine stockfish --second-option \"Skill Level=10\" --games 2";

fn margin(text: &str) -> Result<Duration, &'static str> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { seconds(text) }
}

fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let numbers: Option<Vec<T>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|all| all.try_into().ok())
        .ok_or(format!("expected {N} numbers with commas between them"))
}

impl Args {
    pub fn sprt(&self) -> Result<Option<Sprt>> {
        let test = |[lower, upper]: [f64; 2]| {
            if self.normalized_elo { Sprt::normalized(lower, upper) } else { Sprt::logistic(lower, upper) }
                .context("--sprt takes the lower bound and then the upper, within 1,000 of 0, or 100 if normalised")
        };
        self.sprt.map(test).transpose()
    }

    /// Whether nothing makes one pair of games differ from the next.
    pub fn repeats_its_games(&self) -> bool {
        let is_varied = self.openings.is_some() || self.book.is_some() || self.game.is_chess960();
        self.games > 2 && !is_varied && self.clock.is_none() && self.search.is_repeatable()
    }

    /// The match, but for its openings.
    pub fn to_match(&self) -> Result<Match> {
        let [first, second] = &self.engine[..] else { bail!("a match takes --engine twice") };
        let launch = |program| {
            let launch = self.setup.apply(Launch::new(program)).tablebases(&self.search.tablebases);
            match definitions::loaded()
                .filter(|file| file.definitions.defines(&self.game.to_string()))
            {
                Some(file) => launch.option_if_known("VariantPath", &*file.path.to_string_lossy()),
                None => launch,
            }
        };
        let first = with_setup(launch(first), &self.first_option, &self.first_arg);
        let second = with_setup(launch(second), &self.second_option, &self.second_arg);
        let mut contest = Match::new(first, second, self.games)
            .limit(self.search.limit().unwrap_or_default())
            .margin(self.margin)
            .tablebases(self.search.open_tablebases()?);
        contest = self.clock.into_iter().fold(contest, Match::clock);
        contest = self.sprt()?.into_iter().fold(contest, Match::sprt);
        contest = self.max_moves.into_iter().fold(contest, Match::max_moves);
        if let Some([centipawns, moves]) = self.resign {
            contest = contest.adjudicate_wins(centipawns, moves);
        }
        if let Some([centipawns, moves, from_move]) = self.draw {
            contest = contest.adjudicate_draws(centipawns, moves, from_move);
        }
        Ok(contest)
    }
}
