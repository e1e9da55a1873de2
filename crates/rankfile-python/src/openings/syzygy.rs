use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

use pyo3::exceptions::{PyKeyError, PyOSError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyType;
use rankfile::chess::Position;
use rankfile_syzygy::{TablebaseError, TablebaseErrorKind};

use crate::chess::BaseBoard;

/// A probe of so few pieces is done in memory, sooner than another thread could take the GIL.
const MOST_PIECES_WITH_GIL: usize = 4;

/// The tables behind `rankfile.chess.syzygy.Tablebase`.
#[pyclass(frozen, module = "rankfile._native")]
pub(super) struct Tablebases {
    tables: RwLock<rankfile_syzygy::Tablebases>,
    missing_error: Py<PyType>,
}

#[pymethods]
impl Tablebases {
    #[new]
    fn new(missing_error: Py<PyType>) -> Self {
        Self { tables: RwLock::default(), missing_error }
    }

    fn add_file(&self, path: PathBuf) -> bool {
        self.tables.write().unwrap_or_else(PoisonError::into_inner).add_file(path)
    }

    fn wdl(&self, board: &Bound<'_, BaseBoard>) -> PyResult<i8> {
        self.probe(board, |tables, position| Ok(tables.wdl(position)?.value()))
    }

    fn dtz(&self, board: &Bound<'_, BaseBoard>) -> PyResult<i32> {
        self.probe(board, rankfile_syzygy::Tablebases::dtz)
    }
}

impl Tablebases {
    fn probe<T: Send>(
        &self,
        board: &Bound<'_, BaseBoard>,
        ask: impl Fn(&rankfile_syzygy::Tablebases, &Position) -> Result<T, TablebaseError> + Sync,
    ) -> PyResult<T> {
        let (py, position) = (board.py(), position_of(board)?);
        let work = || ask(&self.tables.read().unwrap_or_else(PoisonError::into_inner), &position);
        let is_quick = position.placement().occupied().len() <= MOST_PIECES_WITH_GIL;
        let answer = if is_quick { work() } else { py.detach(work) };
        answer.map_err(|error| match error.kind() {
            TablebaseErrorKind::Missing => {
                PyErr::from_type(self.missing_error.bind(py).clone(), error.to_string())
            }
            _ if error.is_not_covered() => PyKeyError::new_err(format!("{error}: {position}")),
            _ => PyOSError::new_err(error.to_string()),
        })
    }
}

fn position_of(board: &Bound<'_, BaseBoard>) -> PyResult<Position> {
    let variant = board.getattr(intern!(board.py(), "uci_variant"))?;
    if !variant.eq(intern!(board.py(), "chess"))? {
        return Err(PyKeyError::new_err(format!("the tables are for chess, not for {variant}")));
    }
    let state = board.try_borrow()?.state;
    // As in python-chess, any castling flag counts, and a stale en passant square does not.
    let position = state.setup().and_then(|mut setup| {
        setup.drop_stale_rights();
        let has_all_rights = setup.castling_rights() == state.castling;
        Position::from_setup(&setup).ok().filter(|_| has_all_rights)
    });
    position
        .ok_or_else(|| PyKeyError::new_err(format!("no table has an invalid position: {board:?}")))
}
