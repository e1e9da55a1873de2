//! Chooses games by their tags, moves and positions.

mod error;
mod finish;
mod goal;
mod line;
mod material;
mod name;
mod needs;
mod opening;
mod pattern;
mod positions;
mod tags;

use std::sync::Arc;

use rankfile::chess::Color;

pub use self::error::{FilterError, FilterErrorKind};
use self::finish::Finish;
use self::goal::Goal;
pub use self::line::Match;
use self::line::MoveTests;
pub use self::needs::Needs;
use self::opening::OpeningName;
use self::tags::TagTest;
use crate::replay::variant_names;
use crate::{Classifier, Diagnostic, Game, ReadOptions, Record};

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
    has_exact_names: bool,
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
    /// words in any order, of which some may be initials.
    ///
    /// # Errors
    ///
    /// If the name is empty.
    pub fn player(self, name: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::player(None, name)?))
    }

    /// As [`player`](Self::player), for White alone.
    ///
    /// # Errors
    ///
    /// If the name is empty.
    pub fn white(self, name: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::player(Some(Color::White), name)?))
    }

    /// As [`player`](Self::player), for Black alone.
    ///
    /// # Errors
    ///
    /// If the name is empty.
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
    ///
    /// # Errors
    ///
    /// If it is none of these.
    pub fn result(self, result: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::result(result)?))
    }

    /// The game is sure to be of this year, month or day, or later: see [`Date`](crate::Date).
    ///
    /// # Errors
    ///
    /// If the text is no date, or could be two.
    pub fn since(self, date: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::Since(tags::bounds(date)?[0])))
    }

    /// The game is sure to be of this year, month or day, or earlier.
    ///
    /// # Errors
    ///
    /// If the text is no date, or could be two.
    pub fn until(self, date: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::Until(tags::bounds(date)?[1])))
    }

    /// The `ECO` tag is one of these: `B90`, `B90-B99`, `B9`, `B`, or a list with commas.
    ///
    /// # Errors
    ///
    /// If a code is not from A00 to E99, or a range runs backwards.
    pub fn eco(self, codes: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::eco(codes)?))
    }

    /// `NAME=VALUE`: the tag has exactly this value. `NAME~TEXT`: it holds this text, whatever
    /// the case or accents.
    ///
    /// # Errors
    ///
    /// If it has neither form.
    pub fn tag(self, condition: &str) -> Result<Self, FilterError> {
        Ok(self.with_tag(TagTest::tag(condition)?))
    }

    /// The game is played by these rules, such as `chess`, `chess960` or `atomic`.
    ///
    /// # Errors
    ///
    /// If no rules have that name.
    pub fn variant(mut self, name: &str) -> Result<Self, FilterError> {
        let rules = variant_names::read(name).ok_or_else(|| {
            FilterError::new(name, "is no known variant", "chess, chess960 or crazyhouse")
        })?;
        self.moves.variants.push((rules.variant, rules.is_chess960));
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
    ///
    /// # Errors
    ///
    /// If the text is not one line of legal moves.
    pub fn opening(mut self, moves: &str, options: ReadOptions) -> Result<Self, FilterError> {
        self.moves.openings.push(opening::read_opening(moves, options)?);
        Ok(self)
    }

    /// The name of the game's opening is one that `classifier` finds for this text.
    ///
    /// # Errors
    ///
    /// If the text is empty.
    pub fn opening_name(
        mut self,
        text: &str,
        classifier: Arc<dyn Classifier>,
    ) -> Result<Self, FilterError> {
        self.moves.opening_names.push(OpeningName::new(text, classifier)?);
        Ok(self)
    }

    fn with_goal(mut self, goal: Goal, text: &str) -> Result<Self, FilterError> {
        self.moves.add_goal(goal, text)?;
        Ok(self)
    }

    /// The main line reaches the placement of this FEN, with its side to move if it has one.
    ///
    /// # Errors
    ///
    /// If it is no FEN, or there are 64 positions and patterns already.
    pub fn position(self, fen: &str) -> Result<Self, FilterError> {
        self.with_goal(Goal::position(fen)?, fen)
    }

    /// The main line reaches any position of this list, which has up to a million lines of FEN,
    /// EPD or CSV.
    ///
    /// # Errors
    ///
    /// If a line holds no position, or there are none or too many.
    pub fn positions(self, list: &str) -> Result<Self, FilterError> {
        self.with_goal(Goal::any_of(list)?, list)
    }

    /// The main line reaches exactly this material, White's first: `KRPvKR`. A `*` after a
    /// letter allows any number of that piece.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or there are 64 positions and patterns already.
    pub fn material(self, material: &str) -> Result<Self, FilterError> {
        self.with_goal(Goal::material(material.parse()?), material)
    }

    /// The main line reaches a position that fits every term: `Pd4` wants a white pawn on d4,
    /// `*` stands for any file or rank, and `!` forbids, as in `Pd4 !Pc* !Pe*`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or there are 64 positions and patterns already.
    pub fn pattern(self, pattern: &str) -> Result<Self, FilterError> {
        self.with_goal(Goal::pattern(pattern.parse()?), pattern)
    }

    /// The last position is ended by this rule, such as `checkmate`, or allows this claim,
    /// such as `threefold-repetition`. With `dead-position` neither side can mate any longer, and
    /// with `unfair-timeout` a side that cannot has won on time.
    ///
    /// # Errors
    ///
    /// If no rule has that name.
    pub fn ends(mut self, rule: &str) -> Result<Self, FilterError> {
        let finish = Finish::parse(rule)?;
        self.moves.finishes.push(finish);
        if matches!(finish, Finish::UnfairTimeout) {
            self.tag("Termination~time")
        } else {
            Ok(self)
        }
    }

    /// Whether a game also passes if it does with the colours swapped: the players, the tags,
    /// the result, the material, patterns and positions all at once.
    pub fn either_color(self, is_for_either_color: bool) -> Self {
        Self { is_for_either_color, ..self }
    }

    /// Whether the games that fail the conditions pass, and the others do not.
    pub fn invert(self, is_inverted: bool) -> Self {
        Self { is_inverted, ..self }
    }

    /// Whether a player's name must hold whole words, so that `Tal` does not find `Talbot`.
    pub fn exact_names(self, has_exact_names: bool) -> Self {
        Self { has_exact_names, ..self }
    }

    /// Whether positions, material and patterns are looked for in variations too.
    pub fn variations(mut self, enters_variations: bool) -> Self {
        self.moves.enters_variations = enters_variations;
        self
    }

    /// Why no game can meet the conditions, if that is plain, as when a range ends before it starts.
    pub fn contradiction(&self) -> Option<&'static str> {
        let is_too_long = self.moves.max_plies.is_some_and(|most| most < self.moves.min_plies);
        let is_unnamed = self.moves.opening_names.iter().any(|wanted| wanted.names.is_empty());
        tags::contradiction(&self.tags)
            .or(is_too_long.then_some("min-plies is above max-plies"))
            .or(is_unnamed.then_some("no opening has such a name"))
    }

    /// [`accepts`](Self::accepts), for a game of PGN.
    ///
    /// # Errors
    ///
    /// As that has.
    pub fn matches(&self, game: &Game<'_>) -> Result<bool, Diagnostic> {
        self.accepts(game)
    }

    /// Whether a game passes. Tags are tested first, and the moves are read only as far as they
    /// decide.
    ///
    /// # Errors
    ///
    /// A fault in what was read. So a game that passes may still have one further on.
    pub fn accepts(&self, game: &impl Record) -> Result<bool, Diagnostic> {
        game.check_tags()?;
        let views = self.views(game);
        Ok((views != [false; 2] && self.moves.pass(game, views)?) != self.is_inverted)
    }

    /// Where a game that passes first meets all conditions on positions. Without such, it is the
    /// end of the wanted opening, or else of the game.
    ///
    /// # Errors
    ///
    /// A fault in what was read.
    pub fn locate(&self, game: &impl Record) -> Result<Match, Diagnostic> {
        self.moves.locate(game, self.views(game))
    }

    /// Whether the tags pass as they are, and with the colours swapped.
    fn views(&self, game: &impl Record) -> [bool; 2] {
        let passes = |is_swapped| {
            self.tags.iter().all(|test| test.passes(game, is_swapped, self.has_exact_names))
        };
        [passes(false), self.is_for_either_color && passes(true)]
    }
}
