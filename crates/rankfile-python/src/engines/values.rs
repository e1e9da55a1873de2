//! The engine crate's values and errors as Python's, and back.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt};
use pyo3::{IntoPyObjectExt, import_exception};
use rankfile::chess::Color;
use rankfile_engine::wire::{Opponent, Values};
use rankfile_engine::{Error, ErrorKind, Limit, Value};

import_exception!(rankfile.chess.engine, EngineError);
import_exception!(rankfile.chess.engine, EngineTerminatedError);
import_exception!(rankfile.chess.engine, EngineTimeoutError);

pub(super) fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::CannotStart(kind) => std::io::Error::new(kind, message).into(),
        ErrorKind::TimedOut => EngineTimeoutError::new_err(message),
        ErrorKind::Died | ErrorKind::Flooded => EngineTerminatedError::new_err(message),
        _ => EngineError::new_err(message),
    }
}

/// Seconds as a time. Less than none is none, as a clock may have run out.
pub(super) fn duration(seconds: f64) -> PyResult<Duration> {
    /// Engines read times as 32 bits of milliseconds.
    const LONGEST: f64 = i32::MAX as f64 / 1000.0;
    Duration::try_from_secs_f64(seconds.clamp(0.0, LONGEST))
        .map_err(|_| PyValueError::new_err(format!("{seconds} is not a number of seconds")))
}

/// Reads a `chess.engine.Limit`. Programs give its counts as floats too, as in `nodes=1e6`.
pub(super) fn limit(given: &Bound<'_, PyAny>) -> PyResult<Limit> {
    let py = given.py();
    macro_rules! field {
        ($name:literal) => {
            given.getattr(intern!(py, $name))?.extract::<Option<f64>>()?
        };
    }
    let mut limit = Limit::new();
    limit = field!("depth").map_or(limit, |plies| limit.depth(plies as u32));
    limit = field!("nodes").map_or(limit, |nodes| limit.nodes(nodes as u64));
    limit = field!("mate").map_or(limit, |moves| limit.mate(moves as u32));
    limit = field!("remaining_moves").map_or(limit, |moves| limit.moves_to_go(moves as u32));
    limit = field!("time").map(duration).transpose()?.map_or(limit, |time| limit.time(time));
    for (side, clock, increment) in [
        (Color::White, field!("white_clock"), field!("white_inc")),
        (Color::Black, field!("black_clock"), field!("black_inc")),
    ] {
        limit = clock.map(duration).transpose()?.map_or(limit, |left| limit.clock(side, left));
        limit =
            increment.map(duration).transpose()?.map_or(limit, |gain| limit.increment(side, gain));
    }
    Ok(limit)
}

pub(super) fn options(given: &Bound<'_, PyDict>) -> PyResult<Vec<(String, Value)>> {
    let value = |value: Bound<'_, PyAny>| -> PyResult<Value> {
        Ok(match value {
            _ if value.is_none() => Value::None,
            _ if value.is_instance_of::<PyBool>() => Value::Bool(value.extract()?),
            _ if value.is_instance_of::<PyInt>() && value.extract::<i64>().is_ok() => {
                Value::Number(value.extract()?)
            }
            _ => Value::Text(value.str()?.extract()?),
        })
    };
    given.iter().map(|(name, given)| Ok((name.extract()?, value(given)?))).collect()
}

pub(super) fn object(py: Python<'_>, value: &Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Bool(value) => value.into_py_any(py),
        Value::Number(value) => value.into_py_any(py),
        Value::Text(value) => value.into_py_any(py),
        _ => Ok(py.None()),
    }
}

pub(super) fn dict<'py>(py: Python<'py>, values: &Values) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    values.iter().try_for_each(|(name, value)| dict.set_item(name, object(py, value)?))?;
    Ok(dict)
}

pub(super) fn opponent(given: &Bound<'_, PyAny>) -> PyResult<Opponent> {
    Ok(Opponent {
        name: given.getattr("name")?.extract()?,
        title: given.getattr("title")?.extract()?,
        rating: given.getattr("rating")?.extract::<Option<f64>>()?.map(|rating| rating as i64),
        is_engine: given.getattr("is_engine")?.is_truthy()?,
    })
}
