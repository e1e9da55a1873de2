//! Joins games into trees of variations.

mod notes;
mod transpositions;
mod write;

use std::fmt;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Move, RepetitionKey};
use rankfile_pgn::{GameResult, Tree};
use rustc_hash::FxHashMap;

use notes::{Count, Notes};

/// So many moves take 1 GB while games are added.
const MOST_HELD: usize = 32_000_000;

/// So many moves take 1 GB as a [`Tree`].
const MOST_WRITTEN: usize = 2_000_000;

/// Joins games, with their variations, comments and glyphs, into one tree for each start position.
///
/// The move of the most games comes first. A comment counts the games and their results, and
/// another marks a line that transposes into a more common one.
///
/// ```
/// let pgn = "1. d4 { Solid. } 1-0  1. e4 e5 0-1  1. e4 c5 1/2-1/2";
/// let mut reader = rankfile_pgn::Reader::new(pgn.as_bytes());
/// let mut merger = rankfile_opening::Merger::new().depth(1);
/// while let Some(game) = reader.next_game()? {
///     merger.add(&game.tree()?)?;
/// }
/// let merged = merger.trees().next().unwrap()?.to_string().replace('\n', " ");
/// assert!(merged.contains("1. e4 { 2 games: +0 =1 -1 } (1. d4 { Solid. } { 1 game: +1 =0 -0 })"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Merger {
    depth: usize,
    min_games: u64,
    /// The moves of all trees. The first is none, so that 0 can end a list.
    branches: Vec<Branch>,
    notes: FxHashMap<u32, Notes>,
    roots: Vec<(VariantPosition, u32)>,
    root_places: FxHashMap<(Variant, RepetitionKey), u32>,
    games: u32,
}

/// A move in a tree. Its replies are a linked list, since most moves have only one.
#[derive(Clone, Copy, Debug)]
struct Branch {
    played: Move,
    first_reply: u32,
    next_sibling: u32,
    /// The last game that was counted. A game's variations may repeat one of its moves.
    last_game: u32,
    count: Count,
}

impl Branch {
    fn new(played: Move) -> Self {
        Self { played, first_reply: 0, next_sibling: 0, last_game: 0, count: Count::default() }
    }
}

impl Merger {
    /// A merger that keeps every move.
    pub fn new() -> Self {
        Self {
            depth: usize::MAX,
            min_games: 1,
            branches: vec![Branch::new(Move::NULL)],
            notes: FxHashMap::default(),
            roots: Vec::new(),
            root_places: FxHashMap::default(),
            games: 0,
        }
    }

    /// Takes only so many plies of the games that are added from now on.
    pub fn depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// Leaves out the lines that fewer games than this have.
    pub fn min_games(self, min_games: u64) -> Self {
        Self { min_games, ..self }
    }

    /// Adds a game. It counts once for each of its moves, but its result only for its main line.
    ///
    /// # Errors
    ///
    /// If the games have over 32 million different moves.
    pub fn add(&mut self, game: &Tree) -> Result<(), MergeError> {
        self.games = self.games.checked_add(1).ok_or(MergeError(MergeErrorKind::TooManyHeld))?;
        let root = self.root(game[game.root()].position())?;
        let mut pending = vec![(game.root(), root, 0, game.result())];
        while let Some((node, place, ply, result)) = pending.pop() {
            let (node, branch) = (&game[node], &mut self.branches[place as usize]);
            if branch.last_game != self.games {
                branch.last_game = self.games;
                branch.count.add(result);
            }
            if Notes::are_in(node) {
                self.notes.entry(place).or_default().add(node);
            }
            if ply == self.depth {
                continue;
            }
            let waiting = pending.len();
            for (index, &child) in node.children().iter().enumerate() {
                let reply = self.reply(place, game[child].played().unwrap_or(Move::NULL))?;
                let result = if index == 0 { result } else { GameResult::Unknown };
                pending.push((child, reply, ply + 1, result));
            }
            // The main line goes first, so that it is the one that counts.
            pending[waiting..].reverse();
        }
        Ok(())
    }

    fn root(&mut self, start: &VariantPosition) -> Result<u32, MergeError> {
        let key = (start.variant(), start.repetition_key());
        if let Some(&place) = self.root_places.get(&key) {
            return Ok(place);
        }
        let place = self.grow(Move::NULL)?;
        self.root_places.insert(key, place);
        self.roots.push((*start, place));
        Ok(place)
    }

    /// The place of a move after `parent`, which is added if it is new.
    fn reply(&mut self, parent: u32, played: Move) -> Result<u32, MergeError> {
        let mut last = None;
        for place in self.replies(parent) {
            if self.branches[place as usize].played == played {
                return Ok(place);
            }
            last = Some(place);
        }
        let place = self.grow(played)?;
        match last {
            Some(last) => self.branches[last as usize].next_sibling = place,
            None => self.branches[parent as usize].first_reply = place,
        }
        Ok(place)
    }

    fn replies(&self, parent: u32) -> impl Iterator<Item = u32> {
        let first = self.branches[parent as usize].first_reply;
        let next = |&place: &u32| Some(self.branches[place as usize].next_sibling);
        std::iter::successors(Some(first), next).take_while(|&place| place != 0)
    }

    fn grow(&mut self, played: Move) -> Result<u32, MergeError> {
        if self.branches.len() > MOST_HELD {
            return Err(MergeError(MergeErrorKind::TooManyHeld));
        }
        self.branches.push(Branch::new(played));
        Ok(self.branches.len() as u32 - 1)
    }
}

impl Default for Merger {
    fn default() -> Self {
        Self::new()
    }
}

/// Why games cannot be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MergeError(MergeErrorKind);

/// The kind of a [`MergeError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MergeErrorKind {
    /// The games have over 32 million different moves. A smaller depth helps.
    TooManyHeld,
    /// A tree has over 2 million moves. A smaller depth helps, or a higher least number of games.
    TooManyWritten,
}

impl MergeError {
    /// The kind.
    pub fn kind(&self) -> MergeErrorKind {
        self.0
    }
}

impl fmt::Display for MergeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            MergeErrorKind::TooManyHeld => "the games have over 32 million different moves",
            MergeErrorKind::TooManyWritten => "the tree would have over 2 million moves",
        })
    }
}

impl std::error::Error for MergeError {}
