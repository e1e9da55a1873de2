//! The engines behind `rankfile.annotate`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rankfile::chess::Score;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile_engine::{Analyst, GameLine, Launch, PendingReview, Pool};
use rankfile_syzygy::Tablebases;

use super::values::{self, raised};

/// How often a wait lets Python see a signal.
const PULSE: Duration = Duration::from_millis(50);

/// The columns `cp`, `mate`, `best`, `judgement`, `accuracy`, `loss` and `phase` of a move.
type Row =
    (Option<i32>, Option<i32>, Option<String>, Option<String>, Option<f64>, Option<u32>, String);

#[pyclass(frozen, module = "rankfile._native")]
pub(crate) struct Annotator {
    pool: Mutex<Option<Pool>>,
    analyst: Analyst,
}

#[pyclass(frozen, module = "rankfile._native")]
pub(crate) struct PendingAnnotation(Mutex<Option<PendingReview>>);

#[pymethods]
impl Annotator {
    #[new]
    fn new(
        command: Vec<OsString>,
        options: &Bound<'_, PyDict>,
        limit: &Bound<'_, PyAny>,
        folders: Vec<PathBuf>,
        engines: usize,
        timeout: f64,
    ) -> PyResult<Self> {
        let mut words = command.into_iter();
        let launch = words
            .next()
            .map_or_else(Launch::find, |program| Ok(Launch::new(program)))
            .map_err(raised)?;
        let launch = words
            .fold(launch, Launch::argument)
            .timeout(values::duration(timeout)?)
            .tablebases(&folders);
        let launch = values::options(options)?
            .into_iter()
            .fold(launch, |it, (name, value)| it.option(&name, value));
        let tablebases =
            (!folders.is_empty()).then(|| Tablebases::open(&folders).map(Arc::new)).transpose();
        let tablebases = tablebases.map_err(|error| PyOSError::new_err(error.to_string()))?;
        let analyst = Analyst::new(values::limit(limit)?).tablebases(tablebases);
        let pool = options.py().detach(|| Pool::new(&launch, engines)).map_err(raised)?;
        Ok(Self { pool: Mutex::new(Some(pool)), analyst })
    }

    /// Queues a game, as the columns `variant`, `fen` and `uci` of its moves have it.
    fn submit(&self, variant: &str, fen: &str, moves: &str) -> PyResult<PendingAnnotation> {
        let read = || -> Result<GameLine, Box<dyn std::error::Error>> {
            let is_chess960 = variant == "chess960";
            let variant = if is_chess960 { Variant::Chess } else { variant.parse()? };
            Ok(GameLine::new(VariantPosition::from_fen(variant, fen)?)
                .chess960(is_chess960)
                .with_moves(moves)?)
        };
        let game = read().map_err(|error| PyValueError::new_err(error.to_string()))?;
        let pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(PendingAnnotation(Mutex::new(pool.as_ref().map(|pool| self.analyst.review(pool, game)))))
    }

    /// Ends the engines.
    fn close(&self, py: Python<'_>) {
        let pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner).take();
        py.detach(|| drop(pool));
    }
}

#[pymethods]
impl PendingAnnotation {
    fn wait(&self, py: Python<'_>) -> PyResult<Vec<Row>> {
        let pending = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        let mut pending = pending.ok_or_else(|| PyValueError::new_err("the game is not queued"))?;
        while !py.detach(|| pending.is_done_within(PULSE)) {
            py.check_signals()?;
        }
        let review = pending.wait().map_err(raised)?;
        let rows = review.moves().iter().map(|it| {
            let (cp, mate) = match it.score() {
                Some(Score::Centipawns(lead)) => (Some(lead), None),
                Some(Score::Mate(moves)) => (None, Some(moves)),
                None => (None, None),
            };
            let (best, judgement) =
                (it.best().map(|best| review.game().uci(&[best])), it.judgement());
            (
                cp,
                mate,
                best,
                judgement.map(|it| it.to_string()),
                it.accuracy(),
                it.loss(),
                it.phase().to_string(),
            )
        });
        Ok(rows.collect())
    }
}
