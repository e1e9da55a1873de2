//! Lists of named positions, and the name of a game.

mod classifier;
mod error;
mod opening;
mod read;
mod sieve;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Move, Position, RepetitionKey};
use rankfile_pgn::{Diagnostic, Game, Step, Visitor};
use rustc_hash::FxHashMap;

pub use error::{NamesError, NamesErrorKind};
pub use opening::Opening;
use sieve::Sieve;

/// A list of openings, each of which names one position of chess.
///
/// A game has the name of the last named position on its way, so the order of its moves does
/// not matter. The games of variants have no names.
#[derive(Clone)]
pub struct Names {
    openings: Vec<Opening>,
    places: FxHashMap<RepetitionKey, usize>,
    sieve: Sieve,
}

impl Names {
    /// Lichess's list. It is set up on first use, in a few milliseconds.
    pub fn built_in() -> &'static Self {
        static BUILTIN: LazyLock<Names> = LazyLock::new(|| {
            let rows = read::table(include_str!(concat!(env!("OUT_DIR"), "/openings.tsv")));
            Names::from_rows(rows.expect("the built-in list is sound"))
        });
        &BUILTIN
    }

    /// Of two rows for one position the first counts.
    fn from_rows(rows: Vec<read::Row>) -> Self {
        let sieve = Sieve::new(rows.iter().map(|row| &row.position));
        let mut places = FxHashMap::with_capacity_and_hasher(rows.len(), Default::default());
        let mut openings = Vec::with_capacity(rows.len());
        for row in rows {
            places.entry(row.position.repetition_key()).or_insert_with(|| {
                openings.push(Opening::new(openings.len(), row.eco, row.name));
                openings.len() - 1
            });
        }
        Self { openings, places, sieve }
    }

    /// Every opening, in the order of the list.
    pub fn openings(&self) -> &[Opening] {
        &self.openings
    }

    /// The name of this very position, whatever its move counters.
    #[inline]
    pub fn of_position(&self, position: &Position) -> Option<&Opening> {
        if self.sieve.may_hold(position) { self.look_up(position) } else { None }
    }

    #[inline(never)]
    fn look_up(&self, position: &Position) -> Option<&Opening> {
        self.places.get(&position.repetition_key()).map(|&index| &self.openings[index])
    }

    /// The last name on the way from `start` through `moves`, each legal or [`Move::NULL`].
    pub fn of_line(
        &self,
        start: impl Into<VariantPosition>,
        moves: impl IntoIterator<Item = Move>,
    ) -> Option<&Opening> {
        let VariantPosition::Chess(mut position) = start.into() else { return None };
        let mut last = self.of_position(&position);
        for played in moves {
            position.play_unchecked(played);
            if !self.sieve.may_reach(&position) {
                break;
            }
            last = self.of_position(&position).or(last);
        }
        last
    }

    /// The last name on the main line of a game, which is read only while a name is in reach.
    ///
    /// # Errors
    ///
    /// The game's first fault, if it lies in the part that is read.
    pub fn of_game(&self, game: &Game<'_>) -> Result<Option<&Opening>, Diagnostic> {
        let mut namer = self.namer();
        game.replay(&mut namer)?;
        Ok(namer.opening())
    }

    /// Names a game that is being played or replayed anyway.
    pub(crate) fn namer(&self) -> Namer<'_> {
        Namer { names: self, last: None }
    }
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Names({} openings)", self.openings.len())
    }
}

/// Follows the positions of one game, and keeps the last name: see [`Names::namer`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Namer<'a> {
    names: &'a Names,
    last: Option<&'a Opening>,
}

impl<'a> Namer<'a> {
    /// Takes the game's next position. It breaks once no later one can have a name.
    #[inline]
    pub fn see(&mut self, position: &VariantPosition) -> ControlFlow<()> {
        match position {
            VariantPosition::Chess(position) if self.names.sieve.may_reach(position) => {
                self.last = self.names.of_position(position).or(self.last);
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        }
    }

    /// The last name so far.
    pub fn opening(&self) -> Option<&'a Opening> {
        self.last
    }
}

impl Visitor for Namer<'_> {
    fn enters_variations(&self) -> bool {
        false
    }

    fn start(&mut self, position: &VariantPosition, _is_chess960: bool) -> ControlFlow<()> {
        self.last = None;
        self.see(position)
    }

    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.see(step.after())
    }
}
