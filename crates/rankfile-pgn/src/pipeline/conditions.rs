//! The one table of filters by name. The command makes its flags from it, and Python its keyword
//! arguments.

use std::str::FromStr;
use std::sync::Arc;

use self::Action::{Limit, Number, Opening, OpeningName, Switch, Text};
use super::Pipeline;
use crate::{Classifier, Filter, FilterError, ReadOptions};

/// A filter that a front end offers by name.
#[derive(Debug)]
#[doc(hidden)]
pub struct Condition {
    name: &'static str,
    arity: Arity,
    value_name: &'static str,
    action: Action,
    help: &'static str,
}

/// What a [`Condition`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Arity {
    /// No value.
    Switch,
    /// One value.
    One,
    /// Any number of values, each of which a game must pass.
    Several,
    /// The text of a file.
    File,
}

#[derive(Debug)]
enum Action {
    Switch(fn(Filter, bool) -> Filter),
    /// With an example.
    Number(fn(Filter, u32) -> Filter, &'static str),
    Text(fn(Filter, &str) -> Result<Filter, FilterError>),
    Opening,
    OpeningName,
    Limit,
}

const fn row(
    name: &'static str,
    arity: Arity,
    value_name: &'static str,
    action: Action,
    help: &'static str,
) -> Condition {
    Condition { name, arity, value_name, action, help }
}

impl Condition {
    /// Every condition, in the order of the help.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        row("player", Arity::Several, "NAME", Text(Filter::player),
            "Part of either player's name, whatever the case or accents"),
        row("white", Arity::Several, "NAME", Text(Filter::white),
            "Part of White's name"),
        row("black", Arity::Several, "NAME", Text(Filter::black),
            "Part of Black's name"),
        row("exact-names", Arity::Switch, "", Switch(Filter::exact_names),
            "Names match by whole words: Tal does not find Talbot"),
        row("min-elo", Arity::One, "N", Number(Filter::min_elo, "2500"),
            "Both players are rated at least N"),
        row("max-elo", Arity::One, "N", Number(Filter::max_elo, "2500"),
            "Both players are rated at most N"),
        row("result", Arity::One, "RESULT", Text(Filter::result),
            "1-0, 0-1, 1/2-1/2 or *; or white, black or draw"),
        row("since", Arity::One, "DATE", Text(Filter::since),
            "Sure to be of this year, month or day, or later: 1992, 1992-11, 1992-11-04"),
        row("until", Arity::One, "DATE", Text(Filter::until),
            "Sure to be of this year, month or day, or earlier"),
        row("eco", Arity::One, "CODES", Text(Filter::eco),
            "The ECO tag: B90, B90-B99, B9, or several with commas"),
        row("tag", Arity::Several, "NAME=VALUE", Text(Filter::tag),
            "A tag has this value; with NAME~TEXT it holds the text, whatever the case or accents"),
        row("variant", Arity::One, "NAME", Text(Filter::variant),
            "Played by these rules: chess, chess960, crazyhouse and so on"),
        row("min-plies", Arity::One, "N", Number(Filter::min_plies, "40"),
            "The main line has at least N plies"),
        row("max-plies", Arity::One, "N", Number(Filter::max_plies, "40"),
            "The main line has at most N plies"),
        row("opening", Arity::One, "MOVES", Opening,
            "The game starts with these moves: \"e4 c5\""),
        row("opening-name", Arity::Several, "TEXT", OpeningName,
            "The name of the opening that the moves play holds these words: najdorf"),
        row("position", Arity::Several, "FEN", Text(Filter::position),
            "The main line reaches this placement and side to move, in any order of moves"),
        row("positions", Arity::File, "FILE", Text(Filter::positions),
            "The main line reaches any of up to a million positions: FEN, EPD or CSV"),
        row("material", Arity::Several, "PIECES", Text(Filter::material),
            "The main line reaches this material, White's first: KRPvKR; P* is any number of pawns"),
        row("pattern", Arity::Several, "TERMS", Text(Filter::pattern),
            "The main line reaches \"Pd4 !Pc* !Pe*\": capitals are White, * is any file or rank, ! forbids"),
        row("variations", Arity::Switch, "", Switch(Filter::variations),
            "Look for positions, material and patterns in variations too"),
        row("ends", Arity::One, "RULE", Text(Filter::ends),
            "The last position shows checkmate, stalemate, dead-position, unfair-timeout or another rule"),
        row("either-color", Arity::Switch, "", Switch(Filter::either_color),
            "Also with the colours swapped, in the players, tags, result, material, patterns and positions"),
        row("invert", Arity::Switch, "", Switch(Filter::invert),
            "Take the games that do not pass"),
        row("limit", Arity::One, "N", Limit,
            "Stop after N games"),
    ];

    /// The name, such as `min-elo`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it takes.
    pub fn arity(&self) -> Arity {
        self.arity
    }

    /// What its help calls the value.
    pub fn value_name(&self) -> &'static str {
        self.value_name
    }

    /// One line on what it does.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// Adds it to a pipeline, with one value. Moves are read by `options`, and `classifier` is
    /// called only if openings must be named.
    ///
    /// # Errors
    ///
    /// If the value cannot be read.
    pub fn add(
        &self,
        pipeline: Pipeline,
        value: &str,
        options: ReadOptions,
        classifier: &dyn Fn() -> Arc<dyn Classifier>,
    ) -> Result<Pipeline, FilterError> {
        let filter = match self.action {
            Limit => return Ok(pipeline.limit(number(value, "100")?)),
            Switch(set) => set(pipeline.filter, true),
            Number(add, example) => {
                add(pipeline.filter, number(value, example)?.try_into().unwrap_or(u32::MAX))
            }
            Text(add) => add(pipeline.filter, value)?,
            Opening => pipeline.filter.opening(value, options)?,
            OpeningName => pipeline.filter.opening_name(value, classifier())?,
        };
        Ok(Pipeline { filter, ..pipeline })
    }
}

fn number(text: &str, example: &str) -> Result<u64, FilterError> {
    u64::from_str(text.trim())
        .map_err(|_| FilterError::new(text, "is not a whole number from 0", example))
}
