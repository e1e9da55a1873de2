//! How games are read, and which of them are wanted.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rankfile::chess::Language;
use rankfile_opening::Names;
use rankfile_pgn::pipeline::{Arity, Condition, Pipeline};
use rankfile_pgn::{Classifier, FilterErrorKind, ReadOptions};

#[pyclass(module = "rankfile._native", frozen)]
#[derive(Clone)]
pub(crate) struct Selection {
    pub(crate) options: ReadOptions,
    pub(crate) pipeline: Pipeline,
    /// The user's own list of openings.
    pub(crate) names: Option<Arc<dyn Classifier>>,
}

#[pymethods]
impl Selection {
    /// Each condition is the name of a keyword argument and one of its values, as text.
    #[new]
    fn new(
        languages: Vec<String>,
        game: &str,
        encoding: Option<&str>,
        salvage: bool,
        names: Option<PathBuf>,
        conditions: Vec<(String, String)>,
    ) -> PyResult<Self> {
        let is_chess960 = game.eq_ignore_ascii_case("chess960");
        let game = if is_chess960 { "chess" } else { game };
        let languages: Result<Vec<Language>, _> =
            languages.iter().map(|it| it.trim().parse()).collect();
        let mut options = ReadOptions::new()
            .chess960(is_chess960)
            .salvage(salvage)
            .languages(languages.map_err(|error| refusal("language", error))?)
            .variant(game.parse().map_err(|error| refusal("game", error))?);
        if let Some(label) = encoding {
            let unknown = || {
                refusal(
                    "encoding",
                    format!("{label:?} is no WHATWG label, such as \"windows-1251\""),
                )
            };
            options = options.encoding(label).ok_or_else(unknown)?;
        }
        let names = names.map(Names::open).transpose().map_err(|error| refusal("names", error))?;
        let names = names.map(|names| Arc::new(names) as Arc<dyn Classifier>);
        let classifier = || names.clone().unwrap_or_else(|| Arc::new(Names::built_in()));
        let add = |pipeline, (name, text): &(String, String)| {
            let condition = Condition::ALL.iter().find(|known| keyword(known) == *name);
            let condition = condition.ok_or_else(|| refusal(name, "there is no such filter"))?;
            condition.add(pipeline, text, options, &classifier).map_err(|error| {
                match error.kind() {
                    FilterErrorKind::OpeningName => {
                        refusal(name, format!("{error}, or search by name with opening_name"))
                    }
                    _ => refusal(name, error),
                }
            })
        };
        let pipeline = conditions.iter().try_fold(Pipeline::default(), add)?;
        Ok(Self { options, pipeline, names })
    }

    /// Why no game can meet the filters, if that is plain.
    #[getter]
    fn contradiction(&self) -> Option<&'static str> {
        self.pipeline.filter().contradiction()
    }
}

/// The name of each filter, and what it takes: `switch`, `one`, `several` or `file`.
#[pyfunction]
pub(super) fn filter_arities() -> Vec<(String, &'static str)> {
    let arity = |condition: &Condition| match condition.arity() {
        Arity::Switch => "switch",
        Arity::Several => "several",
        Arity::File => "file",
        _ => "one",
    };
    Condition::ALL.iter().map(|condition| (keyword(condition), arity(condition))).collect()
}

fn keyword(condition: &Condition) -> String {
    condition.name().replace('-', "_")
}

fn refusal(name: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}
