//! The explorer for games that have no index.

use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::sync::Arc;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Move, Setup};
use rankfile_pgn::{Diagnostic, Record, Step, Visitor};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Report;
use crate::format::facts::Facts;
use crate::format::keys;
use crate::index::summary::{Summary, Visit};

/// A game's number and its players.
type Identity = (u64, Arc<[Option<String>; 2]>);

/// Looks for any number of positions in games, by reading them once.
///
/// ```
/// use rankfile::chess::variant::VariantPosition;
///
/// let scan = rankfile_db::Scan::new(vec![VariantPosition::default()]);
/// let mut survey = scan.survey();
/// let mut reader = rankfile_pgn::Reader::new("1. e4 1-0  1. d4 *".as_bytes());
/// while let Some(game) = reader.next_game()? {
///     survey.add(scan.look_at(&game, game.number())?);
/// }
/// assert_eq!(survey.into_reports().next().unwrap().moves().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Scan {
    positions: Vec<VariantPosition>,
    by_key: FxHashMap<u64, Vec<usize>>,
}

/// Which positions of a [`Scan`] one game reaches, and what it plays there.
#[derive(Debug, Default)]
pub struct Sightings(Vec<(usize, Visit<Identity>)>);

/// The sums of [`Sightings`].
#[derive(Debug)]
pub struct Survey<'a> {
    positions: &'a [VariantPosition],
    summaries: Vec<Summary<Identity>>,
}

impl Scan {
    /// A scan for these positions.
    pub fn new(positions: Vec<VariantPosition>) -> Self {
        let mut by_key = FxHashMap::<_, Vec<_>>::default();
        for (index, position) in positions.iter().enumerate() {
            by_key.entry(quick_key(position)).or_default().push(index);
        }
        Self { positions, by_key }
    }

    /// Replays a game that is to be known by `number`. Threads can do this side by side.
    ///
    /// # Errors
    ///
    /// A fault in any line, for which an import would leave the game out.
    pub fn look_at(&self, game: &impl Record, number: u64) -> Result<Sightings, Diagnostic> {
        let mut lookout = Lookout { scan: self, depth: 0, seen: Vec::new() };
        game.replay(&mut lookout)?;
        let mut seen = lookout.seen;
        if seen.is_empty() {
            return Ok(Sightings::default());
        }
        seen.sort_by_key(|&(index, _)| index);
        seen.dedup_by_key(|&mut (index, _)| index);
        let players = Arc::new(["White", "Black"].map(|name| game.tag(name).map(Into::into)));
        let facts = Facts::of(game);
        let visit = |played| Visit { game: (number, players.clone()), facts, played };
        Ok(Sightings(seen.into_iter().map(|(index, played)| (index, visit(played))).collect()))
    }

    /// A survey with no games yet.
    pub fn survey(&self) -> Survey<'_> {
        Survey {
            positions: &self.positions,
            summaries: vec![Summary::default(); self.positions.len()],
        }
    }
}

impl Survey<'_> {
    /// Counts a game.
    ///
    /// # Panics
    ///
    /// If the sightings are those of another scan, with more positions.
    pub fn add(&mut self, game: Sightings) {
        for (index, visit) in game.0 {
            self.summaries[index].add(&visit, self.positions[index].turn());
        }
    }

    /// A report for each position, in their order.
    pub fn into_reports(self) -> impl Iterator<Item = Report> {
        let identify = |(number, players): Identity| (number, Arc::unwrap_or_clone(players));
        let pairs = self.positions.iter().zip(self.summaries);
        pairs.map(move |(position, summary)| Report::new(*position, summary, identify))
    }
}

#[inline]
fn quick_key(position: &VariantPosition) -> u64 {
    FxBuildHasher.hash_one((position.placement(), position.turn()))
}

struct Lookout<'a> {
    scan: &'a Scan,
    depth: usize,
    seen: Vec<(usize, Option<Move>)>,
}

impl Lookout<'_> {
    #[inline]
    fn see(&mut self, position: &VariantPosition, played: Option<Move>) {
        let Scan { positions, by_key } = self.scan;
        if let Some(alike) = by_key.get(&quick_key(position)) {
            let same = alike.iter().filter(|&&index| keys::is_same(&positions[index], position));
            self.seen.extend(same.map(|&index| (index, played)));
        }
    }
}

impl Visitor for Lookout<'_> {
    fn diagram(&mut self, _: &Setup) -> bool {
        true
    }

    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        if self.depth == 0 {
            self.see(step.before(), Some(step.played()));
        }
        ControlFlow::Continue(())
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }

    fn end(&mut self, position: &VariantPosition) {
        self.see(position, None);
    }
}
