//! How games are read, and which of them are wanted.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rankfile_pgn::{Filter, ReadOptions};

#[pyclass(module = "rankfile._native", frozen)]
#[derive(Clone)]
pub(super) struct Selection {
    pub(super) options: ReadOptions,
    pub(super) filter: Filter,
    pub(super) limit: Option<u64>,
}

#[pymethods]
impl Selection {
    /// Each condition is the name of a keyword argument and one of its values, as text.
    #[new]
    fn new(language: &str, game: &str, conditions: Vec<(String, String)>) -> PyResult<Self> {
        let is_chess960 = game.eq_ignore_ascii_case("chess960");
        let game = if is_chess960 { "chess" } else { game };
        let options = ReadOptions::new()
            .chess960(is_chess960)
            .language(language.parse().map_err(|error| refusal("language", error))?)
            .variant(game.parse().map_err(|error| refusal("game", error))?);
        let mut selection = Self { options, filter: Filter::new(), limit: None };
        for (name, text) in conditions {
            selection = selection.with(&name, &text)?;
        }
        Ok(selection)
    }
}

impl Selection {
    fn with(self, name: &str, text: &str) -> PyResult<Self> {
        let Self { options, filter, .. } = self;
        let number = || {
            let example = if name.ends_with("elo") { 2000 } else { 40 };
            let fault = format!(
                "{text:?} is not a whole number from 0; write for example {name}={example}"
            );
            text.parse::<u64>().map_err(|_| refusal(name, fault))
        };
        let small_number = || number().map(|number| number.try_into().unwrap_or(u32::MAX));
        let filter = match name {
            "player" => filter.player(text),
            "white" => filter.white(text),
            "black" => filter.black(text),
            "min_elo" => Ok(filter.min_elo(small_number()?)),
            "max_elo" => Ok(filter.max_elo(small_number()?)),
            "result" => filter.result(text),
            "since" => filter.since(text),
            "until" => filter.until(text),
            "eco" => filter.eco(text),
            "tag" => filter.tag(text),
            "variant" => filter.variant(text),
            "min_plies" => Ok(filter.min_plies(small_number()?)),
            "max_plies" => Ok(filter.max_plies(small_number()?)),
            "opening" => filter.opening(text, options),
            "position" => filter.position(text),
            "material" => filter.material(text),
            "pattern" => filter.pattern(text),
            "ends" => filter.ends(text),
            "either_color" => Ok(filter.either_color(true)),
            "invert" => Ok(filter.invert(true)),
            "limit" => return Ok(Self { options, filter, limit: Some(number()?) }),
            _ => return Err(refusal(name, "there is no such filter")),
        };
        Ok(Self {
            options,
            filter: filter.map_err(|error| refusal(name, error))?,
            limit: self.limit,
        })
    }
}

fn refusal(name: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}
