//! The native half of `rankfile.wthor`.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rankfile::reversi::wthor::{self, Header};

use super::reversi::{Reversi, ReversiMove};
use super::stones::PlaceError;

pyo3::import_exception!(rankfile.wthor, WthorError);

/// The year, the tournament, Black, White, Black's score, and the record's bytes after a header.
type Fields<'py> = (u16, u16, u16, u16, usize, Bound<'py, PyBytes>);

fn split(data: &[u8]) -> PyResult<(Header, &[u8])> {
    let header =
        data.split_first_chunk().and_then(|(start, rest)| Some((Header::parse(start)?, rest)));
    header.ok_or_else(|| WthorError::new_err("this is not a WTHOR file of games"))
}

#[pyfunction(name = "wthor_records")]
pub(super) fn records<'py>(py: Python<'py>, data: &[u8]) -> PyResult<Vec<Fields<'py>>> {
    let (header, rest) = split(data)?;
    let whole = rest.len() / header.record_len();
    if whole < header.games() as usize || rest.len() % header.record_len() != 0 {
        let message =
            format!("the file ends in game {}; its header has {}", whole + 1, header.games());
        return Err(WthorError::new_err(message));
    }
    let fields = |bytes| {
        let record = header.record(bytes)?;
        let alone = PyBytes::new(py, &[&data[..Header::LEN], bytes].concat());
        Some((
            header.year(),
            record.tournament(),
            record.black(),
            record.white(),
            record.black_score(),
            alone,
        ))
    };
    Ok(rest.chunks(header.record_len()).filter_map(fields).collect())
}

#[pyfunction(name = "wthor_replay")]
pub(super) fn replay(data: &[u8]) -> PyResult<(Reversi, Vec<ReversiMove>)> {
    let (header, rest) = split(data)?;
    let record =
        header.record(rest).ok_or_else(|| WthorError::new_err("this is not one record"))?;
    let (last, moves) = record.replay().map_err(|error| PlaceError::new_err(error.to_string()))?;
    Ok((Reversi(last), moves.into_iter().map(ReversiMove).collect()))
}

#[pyfunction(name = "wthor_names")]
pub(super) fn names(data: &[u8]) -> PyResult<Vec<String>> {
    wthor::names(data).ok_or_else(|| {
        WthorError::new_err("this is not a whole WTHOR file of players or tournaments")
    })
}
