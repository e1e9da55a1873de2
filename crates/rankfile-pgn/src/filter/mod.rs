//! Chooses games by their tags, moves and positions.

mod error;
mod goal;
mod material;
mod moves;
mod pattern;
mod tags;

use rankfile::chess::Color;

pub use self::error::FilterError;
use self::goal::Goal;
use self::moves::{Finish, MoveTests};
use self::tags::TagTest;
use crate::replay::start;
use crate::{Diagnostic, Game, ReadOptions};

/// Conditions that a game must all pass. With none, every game does.
///
/// Conditions are written as they are for the `rankfile find` command. Each call adds one.
///
/// ```
/// use rankfile_pgn::{Filter, Reader};
///
/// let filter = Filter::new().player("reti")?.since("1920")?.pattern("Pc4 pd5 !Pd4")?;
/// let pgn = "[White \"Réti, Richard\"] [Date \"1924.??.??\"] 1. Nf3 d5 2. c4 *";
/// assert!(filter.matches(&Reader::new(pgn.as_bytes()).next_game()?.unwrap())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    tags: Vec<TagTest>,
    moves: MoveTests,
    is_for_either_color: bool,
    is_inverted: bool,
}

impl Filter {
    /// A filter that every game passes.
    pub fn new() -> Self {
        Self::default()
    }

    fn with_tag(mut self, test: TagTest) -> Self {
        self.tags.push(test);
        self
    }

    /// Either player's name holds this text, whatever the case or accents, or all of its
    /// words in any order.
    pub fn player(self, name: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::player(None, name)?))
    }

    /// As [`player`](Self::player), for White alone.
    pub fn white(self, name: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::player(Some(Color::White), name)?))
    }

    /// As [`player`](Self::player), for Black alone.
    pub fn black(self, name: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::player(Some(Color::Black), name)?))
    }

    /// Both players have a rating, of at least this.
    pub fn min_elo(self, rating: u32) -> Self {
        self.with_tag(TagTest::Ratings(rating..=u32::MAX))
    }

    /// Both players have a rating, of at most this.
    pub fn max_elo(self, rating: u32) -> Self {
        self.with_tag(TagTest::Ratings(0..=rating))
    }

    /// The result: `1-0`, `0-1`, `1/2-1/2` or `*`; or `white`, `black` or `draw`.
    pub fn result(self, result: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::result(result)?))
    }

    /// The game is sure to be of this year, month or day, or later: see [`Date`](crate::Date).
    pub fn since(self, date: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::Since(tags::bounds(date)?[0])))
    }

    /// The game is sure to be of this year, month or day, or earlier.
    pub fn until(self, date: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::Until(tags::bounds(date)?[1])))
    }

    /// The `ECO` tag is one of these: `B90`, `B90-B99`, `B9`, `B`, or a list with commas.
    pub fn eco(self, codes: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::eco(codes)?))
    }

    /// `NAME=VALUE`: the tag has exactly this value. `NAME~TEXT`: it holds this text, whatever
    /// the case or accents.
    pub fn tag(self, condition: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::tag(condition)?))
    }

    /// The game is played by these rules, such as `chess`, `chess960` or `atomic`.
    pub fn variant(mut self, name: &str) -> Result<Self, FilterError> {
        let rules = start::read_variant(name).ok_or_else(|| {
            FilterError::new(name, "is no known variant", "chess, chess960 or crazyhouse")
        })?;
        self.moves.variants.push(rules);
        Ok(self)
    }

    /// The main line has at least so many plies.
    pub fn min_plies(mut self, plies: u32) -> Self {
        self.moves.min_plies = self.moves.min_plies.max(plies);
        self
    }

    /// The main line has at most so many plies.
    pub fn max_plies(mut self, plies: u32) -> Self {
        self.moves.max_plies = Some(self.moves.max_plies.map_or(plies, |most| most.min(plies)));
        self
    }

    /// The game starts as usual and with these moves, such as `e4 c5` or `1. e4 c5`. They are
    /// read in the language and by the rules of `options`.
    pub fn opening(mut self, moves: &str, options: ReadOptions) -> Result<Self, FilterError> {
        self.moves.openings.push(moves::read_opening(moves, options)?);
        Ok(self)
    }

    fn with_goal(mut self, goal: Goal, text: &str) -> Result<Self, FilterError> {
        self.moves.add_goal(goal, text)?;
        Ok(self)
    }

    /// The main line reaches the placement of this FEN, with its side to move if it has one.
    pub fn position(self, fen: &str) -> Result<Self, FilterError> {
        self.with_goal(Goal::position(fen)?, fen)
    }

    /// The main line reaches exactly this material, White's first: `KRPvKR`. A `*` after a
    /// letter allows any number of that piece.
    pub fn material(self, material: &str) -> Result<Self, FilterError> {
        self.with_goal(Goal::material(material.parse()?), material)
    }

    /// The main line reaches a position that fits every term: `Pd4` wants a white pawn on d4,
    /// `*` stands for any file or rank, and `!` forbids, as in `Pd4 !Pc* !Pe*`.
    pub fn pattern(self, pattern: &str) -> Result<Self, FilterError> {
        self.with_goal(Goal::pattern(pattern.parse()?), pattern)
    }

    /// The last position is ended by this rule, such as `checkmate`, or allows this claim,
    /// such as `threefold-repetition`.
    pub fn ends(mut self, rule: &str) -> Result<Self, FilterError> {
        self.moves.finishes.push(Finish::parse(rule)?);
        Ok(self)
    }

    /// Whether a game also passes if it does with the colours swapped: the players, the result,
    /// the material, patterns and positions all at once.
    pub fn either_color(self, is_for_either_color: bool) -> Self {
        Self { is_for_either_color, ..self }
    }

    /// Whether the games that fail the conditions pass, and the others do not.
    pub fn invert(self, is_inverted: bool) -> Self {
        Self { is_inverted, ..self }
    }

    /// Whether a game passes.
    ///
    /// Tags are tested first, and the main line is read only as far as it decides. The error is
    /// a fault in what was read, so a game that passes may still have one further on.
    pub fn matches(&self, game: &Game<'_>) -> Result<bool, Diagnostic> {
        start::framing(game)?;
        let passes = |is_swapped| self.tags.iter().all(|test| test.passes(game, is_swapped));
        let views = [passes(false), self.is_for_either_color && passes(true)];
        Ok((views != [false; 2] && self.moves.pass(game, views)?) != self.is_inverted)
    }
}
