use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rankfile::fairy;

use super::FairyPosition;
use super::piece::FairyPiece;

pyo3::import_exception!(rankfile.fairy, DefinitionError);

fn definition_error(error: fairy::DefinitionError) -> PyErr {
    DefinitionError::new_err((error.to_string(), error.line()))
}

/// The games that a text in the `variants.ini` format defines.
#[pyclass(frozen, module = "rankfile.fairy")]
pub(super) struct Definitions(fairy::Definitions);

#[pymethods]
impl Definitions {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        fairy::Definitions::parse(text).map(Self).map_err(definition_error)
    }

    /// The names of the games, in the order of the text.
    fn names(&self) -> Vec<&str> {
        self.0.names().collect()
    }

    /// Compiles a game. Raises `DefinitionError`, with the line, for one that is not played.
    fn game(&self, name: &str) -> PyResult<FairyGame> {
        self.0.game(name).map(FairyGame).map_err(definition_error)
    }
}

/// The rules of a game. `FairyGame(name)` is one of `BUILT_IN`.
#[pyclass(frozen, eq, hash, module = "rankfile.fairy")]
#[derive(PartialEq, Eq, Hash)]
pub(super) struct FairyGame(pub(super) fairy::FairyGame);

#[pymethods]
impl FairyGame {
    #[classattr]
    #[pyo3(name = "BUILT_IN")]
    fn built_in(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
        PyTuple::new(py, fairy::FairyGame::BUILT_IN)
    }

    #[new]
    fn new(name: &str) -> PyResult<Self> {
        fairy::FairyGame::built_in(name).map(Self).ok_or_else(|| {
            let known = fairy::FairyGame::BUILT_IN.join(", ");
            DefinitionError::new_err((
                format!("{name:?} is not built in; these are: {known}"),
                None::<usize>,
            ))
        })
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    #[getter]
    fn columns(&self) -> usize {
        self.0.columns()
    }

    /// Its pieces, and then their forms that are promoted as in shogi.
    fn pieces(&self) -> Vec<FairyPiece> {
        self.0.pieces().into_iter().map(FairyPiece).collect()
    }

    /// The position that the game starts from.
    fn start(&self) -> FairyPosition {
        FairyPosition(fairy::FairyHistory::new(self.0.start()))
    }

    /// The position of a FEN as Fairy-Stockfish writes it. Raises `ValueError`.
    fn position(&self, fen: &str) -> PyResult<FairyPosition> {
        let position = self
            .0
            .position(fen)
            .map_err(|error| PyValueError::new_err(format!("bad FEN: {error}")))?;
        Ok(FairyPosition(fairy::FairyHistory::new(position)))
    }

    fn __repr__(&self) -> String {
        format!("<FairyGame {}>", self.0.name())
    }
}
