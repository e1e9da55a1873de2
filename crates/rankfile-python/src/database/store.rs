//! An open database. Answers with many fields go to Python as the command's JSON.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use rankfile_db::stats::{Statistics, Summarizer};
use rankfile_db::{Database, Error};
use rankfile_pgn::pipeline::Event;

use super::{exception, interruptibly};
use crate::collections::Selection;

#[pyclass(module = "rankfile._native", frozen)]
pub(super) struct Store(pub(super) Database);

#[pymethods]
impl Store {
    #[new]
    fn new(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Self> {
        py.detach(|| Database::open_all(paths)).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn segments(py: Python<'_>, path: PathBuf, start: usize, end: usize) -> PyResult<Self> {
        py.detach(|| Database::open_segments(path, start..end)).map(Self).map_err(exception)
    }

    fn segments_by_index(&self) -> Vec<(usize, usize)> {
        self.0.segments_by_index().map(|places| (places.start, places.end)).collect()
    }

    #[getter]
    fn generation(&self) -> u64 {
        self.0.generation()
    }

    fn __len__(&self) -> usize {
        self.0.len() as usize
    }

    fn info(&self) -> String {
        self.0.info().to_json().to_string()
    }

    fn count(&self, py: Python<'_>, selection: &Selection, threads: usize) -> PyResult<u64> {
        let (database, pipeline) = (self.0.clone().threads(threads), &selection.pipeline);
        let games = py.detach(|| database.count(pipeline.filter())).map_err(exception)?;
        Ok(games.min(pipeline.most_games().unwrap_or(games)))
    }

    fn stats(
        &self,
        py: Python<'_>,
        selection: &Selection,
        threads: usize,
        top: usize,
        crosstable: bool,
    ) -> PyResult<String> {
        let (filter, is_cancelled) = (selection.pipeline.filter(), AtomicBool::new(false));
        let summarizer = selection
            .names
            .clone()
            .into_iter()
            .fold(Summarizer::new(filter), Summarizer::classifier);
        let mut statistics = Statistics::new().top(top).crosstable(crosstable);
        let sum_up = || {
            selection.pipeline.map(
                self.0.clone().threads(threads).games(filter).main_lines_only(),
                |game, _| summarizer.summarize(game),
                |event| {
                    if let Event::Made(chunk) = event {
                        chunk.into_output().into_iter().for_each(|game| statistics.add(game));
                    }
                    let is_over = is_cancelled.load(Ordering::Relaxed);
                    Ok::<_, Error>(if is_over {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    })
                },
            )
        };
        interruptibly(py, &is_cancelled, sum_up)?.map_err(exception)?;
        Ok(statistics.to_json().to_string())
    }
}

#[pyfunction]
pub(super) fn is_database(path: PathBuf) -> bool {
    rankfile_db::is_database(path)
}

#[pyfunction]
pub(super) fn verify_database(py: Python<'_>, path: PathBuf) -> PyResult<Vec<String>> {
    let damage = py.detach(|| Database::verify(path)).map_err(exception)?;
    Ok(damage.iter().map(ToString::to_string).collect())
}
