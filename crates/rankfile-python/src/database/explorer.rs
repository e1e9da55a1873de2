use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyIterator};
use rankfile::any::{AnyGame, GameName};
use rankfile::chess::variant::VariantPosition;
use rankfile_db::{Report, reports_as_arrow};
use rankfile_opening::Names;
use rankfile_pgn::Classifier;

use super::exception;
use super::store::Store;
use crate::collections::{ArrowBatch, Selection, stream_of};

fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A position from its FEN or EPD, or the start, and whether it is one of Chess960.
fn read(game: &str, fen: Option<&str>) -> PyResult<(VariantPosition, bool)> {
    let name: GameName = game.parse().map_err(refusal)?;
    let variant =
        name.variant().ok_or_else(|| refusal(format!("a database holds no games of {name}")))?;
    let Some(fen) = fen else { return Ok((VariantPosition::start(variant), name.is_chess960())) };
    let position = VariantPosition::from_fen(variant, fen)
        .map_err(|error| refusal(format!("invalid position {fen:?}: {error}")))?;
    Ok((position, name.is_chess960() || !position.setup().chess960_castling_rights().is_empty()))
}

/// Positions that are asked about together.
#[pyclass(module = "rankfile._native", frozen)]
pub(super) struct Questions {
    positions: Vec<VariantPosition>,
    is_chess960: bool,
}

#[pymethods]
impl Questions {
    #[new]
    fn new(game: &str, fens: Vec<String>) -> PyResult<Self> {
        let positions =
            fens.iter().map(|fen| Ok(read(game, Some(fen))?.0)).collect::<PyResult<_>>()?;
        Ok(Self { positions, is_chess960: read(game, None)?.1 })
    }

    /// Adds up what [`Explorer::partial`] gave for some segments, each after its number of games.
    fn merge(&self, parts: Vec<(u64, Vec<Vec<u8>>)>) -> PyResult<ArrowBatch> {
        let add_up = |(index, &position): (usize, &VariantPosition)| {
            let (mut sum, mut earlier_games) = (Report::empty(position), 0);
            for (games, reports) in &parts {
                sum.merge(Report::from_bytes(position, reports.get(index)?)?, earlier_games);
                earlier_games += games;
            }
            Some(sum)
        };
        let reports: Option<Vec<_>> = self.positions.iter().enumerate().map(add_up).collect();
        let reports = reports.ok_or_else(|| refusal("a worker has another release of rankfile"))?;
        Ok(ArrowBatch(reports_as_arrow(&reports, self.is_chess960)))
    }

    /// An Arrow stream of what `batches` yields, which must be batches of reports.
    #[staticmethod]
    fn stream(batches: Bound<'_, PyIterator>) -> PyResult<Bound<'_, PyCapsule>> {
        stream_of(reports_as_arrow(&[], false).schema(), batches)
    }
}

#[pyclass(module = "rankfile._native", frozen)]
pub(super) struct Explorer {
    explorer: rankfile_db::Explorer,
    names: Option<Arc<dyn Classifier>>,
}

#[pymethods]
impl Explorer {
    #[new]
    fn new(store: &Store, selection: &Selection, threads: usize) -> PyResult<Self> {
        if selection.pipeline.most_games().is_some() {
            return Err(refusal(
                "limit: the explorer counts all games that pass the other filters",
            ));
        }
        let explorer = store.0.clone().threads(threads).explorer(selection.pipeline.filter());
        Ok(Self { explorer, names: selection.names.clone() })
    }

    fn explore(
        &self,
        py: Python<'_>,
        game: &str,
        fen: Option<&str>,
        moves: &str,
    ) -> PyResult<String> {
        let (start, is_chess960) = read(game, fen)?;
        let mut played = AnyGame::from_chess(start, is_chess960);
        played.play_all(moves).map_err(refusal)?;
        let history = played.chess_history().ok_or_else(|| refusal("this is no game of chess"))?;
        let report = py.detach(|| self.explorer.explore(history.position())).map_err(exception)?;
        let names = self.names.as_deref().unwrap_or_else(|| Names::built_in());
        Ok(report
            .to_json(names.classify(history.start(), history.moves()), is_chess960)
            .to_string())
    }

    fn explore_many(&self, py: Python<'_>, questions: &Questions) -> PyResult<ArrowBatch> {
        let explore = || {
            let reports = self.explorer.explore_many(&questions.positions).map_err(exception)?;
            Ok(ArrowBatch(reports_as_arrow(&reports, questions.is_chess960)))
        };
        py.detach(explore)
    }

    /// The reports in a form that another process can add up.
    fn partial(&self, py: Python<'_>, questions: &Questions) -> PyResult<Vec<Vec<u8>>> {
        let reports = py.detach(|| self.explorer.explore_many(&questions.positions));
        Ok(reports.map_err(exception)?.iter().map(Report::to_bytes).collect())
    }
}
