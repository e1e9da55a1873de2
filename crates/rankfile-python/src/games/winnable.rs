//! Who can still mate. The search lets other threads run, and stops at Ctrl-C.

use std::ops::ControlFlow;
use std::time::Instant;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rankfile::chess::{Move, Position, Winnability};
use rankfile::game::Search;

use super::search::Signals;

/// Whether a side can mate, and the moves in UCI if it can.
type Answer = (Option<bool>, Option<Vec<String>>);

#[pyfunction]
pub(super) fn winnability(
    py: Python<'_>,
    fen: &str,
    is_chess960: bool,
    seconds: f64,
) -> PyResult<[Answer; 2]> {
    let position =
        Position::from_fen(fen).map_err(|error| PyValueError::new_err(error.to_string()))?;
    let (started, mut signals, mut interruption) =
        (Instant::now(), Signals(Instant::now()), Ok(()));
    let answers = py.detach(|| {
        position.winnability(&mut Search::new().watch(|_| {
            interruption = signals.check();
            let has_time = started.elapsed().as_secs_f64() < seconds;
            if has_time && interruption.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }))
    });
    let uci = |played: Move| if is_chess960 { played.uci_chess960() } else { played.uci() }.into();
    interruption.map(|()| {
        answers.map(|answer| match answer {
            Winnability::Winnable(line) => (Some(true), Some(line.into_iter().map(uci).collect())),
            Winnability::Unwinnable => (Some(false), None),
            Winnability::Unknown => (None, None),
        })
    })
}
