//! The computer's choice of a move: from a book, else by an engine, else by the built-in search.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rankfile::any::{AnyGame, AnyMove};
use rankfile::chess::Move;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile_engine::{Engine, Limit};
use rankfile_opening::Book;

use crate::Soundness;
use crate::commands::engines::{EngineArgs, SearchArgs, failure};
use crate::output::report;

const LEVEL_OF_HINTS: u8 = 3;
const USUAL_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("by_engine").args(["engine", "elo", "depth", "nodes", "time"]).multiple(true),
    mut_arg("engine", |arg| arg.help("Play against this UCI engine, which also gives the hints")),
    mut_arg("option", |arg| arg.requires("by_engine")),
    mut_arg("engine_arg", |arg| arg.requires("by_engine")),
    mut_arg("tablebases", |arg| arg.requires("by_engine").help("A folder of Syzygy tablebases for the engine")),
)]
pub struct ComputerArgs {
    /// How well the built-in player plays; from 3 on it is perfect at tic-tac-toe
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=5), conflicts_with = "by_engine")]
    level: u8,

    /// Makes the built-in player and the book choose the same moves each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The computer plays from this Polyglot opening book for as long as it can
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineArgs,

    /// Have the engine play at this rating; without --engine it is RANKFILE_ENGINE or an installed Stockfish
    #[arg(long, value_name = "RATING", help_heading = "Engine")]
    elo: Option<u32>,

    #[command(flatten)]
    search: SearchArgs,
}

pub struct Computer {
    level: u8,
    seed: u64,
    book: Option<Book>,
    engine: Option<Engine>,
    limit: Limit,
    is_weakened: bool,
    /// The flags that choose this opponent again.
    flags: String,
    /// Whether the engine or the book has failed.
    pub soundness: Soundness,
}

impl ComputerArgs {
    /// The computer for this game, or `None` if its engine has failed, which has been reported.
    pub fn start(&self, game: &AnyGame) -> Result<Option<Computer>> {
        let (name, limit) = (game.name(), self.search.limit());
        let has_engine = self.engine.engine.is_some() || self.elo.is_some() || limit.is_some();
        ensure!(
            self.book.is_none() || name.variant() == Some(Variant::Chess),
            "--book is for chess and Chess960, not for {name}"
        );
        ensure!(
            !has_engine || name.variant().is_some(),
            "engines play chess and its variants on 8x8, not {name}"
        );
        let open =
            |path: &PathBuf| Book::open(path).with_context(|| format!("--book {}", path.display()));
        let book = self.book.as_ref().map(open).transpose()?;
        self.search.open_tablebases()?;
        let engine = match has_engine.then(|| self.start_engine()).transpose() {
            Ok(engine) => engine,
            Err(error) => return failure(error).map(|_| None),
        };
        if let Some(engine) = engine.as_ref().filter(|_| name.variant() != Some(Variant::Chess)) {
            ensure!(
                engine.option("UCI_Variant").is_some(),
                "{} does not play {name}",
                engine.name()
            );
        }
        Ok(Some(Computer {
            level: self.level,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
            book,
            engine,
            limit: limit.unwrap_or(Limit::new().time(USUAL_TIME)),
            is_weakened: self.elo.is_some(),
            flags: self.flags(has_engine),
            soundness: Soundness::Sound,
        }))
    }

    fn start_engine(&self) -> rankfile_engine::Result<Engine> {
        let launch = self.engine.launch()?.tablebases(&self.search.tablebases);
        self.elo.into_iter().fold(launch, |launch, elo| launch.elo(elo)).start()
    }

    fn flags(&self, has_engine: bool) -> String {
        let program = self.engine.launch().ok().filter(|_| has_engine);
        let flags = [
            (!has_engine).then(|| format!("--level {}", self.level)),
            program.map(|launch| format!("--engine \"{}\"", launch.program().display())),
            self.elo.map(|elo| format!("--elo {elo}")),
            self.book.as_ref().map(|path| format!("--book \"{}\"", path.display())),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

impl Computer {
    /// What a saved game calls it.
    pub fn name(&self) -> &str {
        self.engine.as_ref().map_or("rankfile", Engine::name)
    }

    pub fn flags(&self) -> &str {
        &self.flags
    }

    /// Its own move, or `None` if there is no legal one.
    pub fn choose(&mut self, game: &AnyGame) -> Result<Option<AnyMove>> {
        let chosen = match self.ask_book(game) {
            None => self.ask_engine(game, false)?,
            from_book => from_book,
        };
        Ok(self.or_search(game, chosen, self.level))
    }

    /// A move for the player, for which the engine has all its strength.
    pub fn hint(&mut self, game: &AnyGame) -> Result<Option<AnyMove>> {
        let chosen = self.ask_engine(game, true)?;
        Ok(self.or_search(game, chosen, self.level.max(LEVEL_OF_HINTS)))
    }

    fn or_search(&self, game: &AnyGame, chosen: Option<Move>, level: u8) -> Option<AnyMove> {
        if let Some(chosen) = chosen {
            let code = if game.is_chess960() { chosen.uci_chess960() } else { chosen.uci() };
            return game.legal_moves().into_iter().find(|legal| code == legal.uci);
        }
        game.choose_move(level, self.seed_for(game))
    }

    fn seed_for(&self, game: &AnyGame) -> u64 {
        self.seed.wrapping_add(game.played_moves().len() as u64)
    }

    /// A fault in the book is reported, and the game goes on without it.
    fn ask_book(&mut self, game: &AnyGame) -> Option<Move> {
        let (book, history) = (self.book.as_ref()?, game.chess_history()?);
        let VariantPosition::Chess(position) = history.position() else { return None };
        // Seeds that are close must not give choices that are.
        let mut random = DefaultHasher::new();
        self.seed_for(game).hash(&mut random);
        book.choose(position, random.finish()).unwrap_or_else(|error| {
            report::error(format_args!("--book: {error}; the game goes on without it"));
            (self.book, self.soundness) = (None, Soundness::Faulty);
            None
        })
    }

    /// So that no game is lost with it, an engine that fails leaves its seat to the built-in search.
    fn ask_engine(&mut self, game: &AnyGame, is_hint: bool) -> Result<Option<Move>> {
        let (Some(engine), Some(history)) = (&mut self.engine, game.chess_history()) else {
            return Ok(None);
        };
        let search =
            rankfile_engine::Search::of_game(&history, self.limit).chess960(game.is_chess960());
        let weakening = self.is_weakened.then_some(!is_hint);
        let found = weakening
            .map_or(Ok(()), |is_weak| engine.set_option("UCI_LimitStrength", is_weak))
            .and_then(|()| engine.search(&if is_hint { search } else { search.playing() }));
        found.map(|analysis| analysis.best()).or_else(|error| {
            (self.engine, self.soundness) = (None, failure(error)?);
            report::note("The built-in player takes the engine's place.");
            Ok(None)
        })
    }
}
