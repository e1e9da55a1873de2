//! The parameters of a query, and the filter that they ask for.

use std::str::FromStr;
use std::sync::Arc;

use rankfile_opening::Names;
use rankfile_pgn::pipeline::{Arity, Condition, Pipeline};
use rankfile_pgn::{Filter, ReadOptions};

use crate::refusal::{Refusal, Result};

/// Those that have not been taken yet. An empty one counts as not given.
#[derive(Debug)]
pub(super) struct Parameters(Vec<(String, String)>);

impl Parameters {
    pub(super) fn new(mut pairs: Vec<(String, String)>) -> Self {
        pairs.retain(|(_, value)| !value.trim().is_empty());
        Self(pairs)
    }

    pub(super) fn take(&mut self, name: &str) -> Option<String> {
        self.0.extract_if(.., |(other, _)| other == name).last().map(|(_, value)| value)
    }

    pub(super) fn add(&mut self, name: &str, value: impl ToString) {
        self.0.push((name.into(), value.to_string()));
    }

    pub(super) fn take_number<T: FromStr>(&mut self, name: &str) -> Result<Option<T>> {
        let bad = |_| Refusal::bad(format!("{name} is not a whole number from 0"));
        self.take(name).map(|text| text.trim().parse().map_err(bad)).transpose()
    }

    /// Reads all that is left as the command's filters, and `color` as the side of `player`.
    pub(super) fn into_filter(mut self, options: ReadOptions) -> Result<Filter> {
        let side = self.take("color");
        if side.as_deref().is_some_and(|side| !["white", "black"].contains(&side)) {
            return Err(Refusal::bad("color is white or black"));
        }
        let mut pipeline = Pipeline::new(Filter::new());
        for (name, value) in &self.0 {
            let name = side.as_ref().filter(|_| name == "player").unwrap_or(name);
            let condition = (Condition::ALL.iter())
                .find(|it| it.name() == name && it.arity() != Arity::File && name != "limit")
                .ok_or_else(|| Refusal::bad(format!("there is no parameter {name:?}")))?;
            if condition.arity() != Arity::Switch || !["false", "0"].contains(&value.as_str()) {
                let added =
                    condition.add(pipeline, value, options, &|| Arc::new(Names::built_in()));
                pipeline = added.map_err(|error| Refusal::bad(format!("{name}: {error}")))?;
            }
        }
        Ok(pipeline.filter().clone())
    }
}
