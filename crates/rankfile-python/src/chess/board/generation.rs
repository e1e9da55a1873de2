//! Listing moves, and asking whether one is among them.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use pyo3::{PyTraverseError, PyVisit, intern};
use rankfile::chess::{Bitboard, LenientMove};

use super::{Board, Ref, state};
use crate::chess::arguments::Mask;
use crate::chess::move_pool::objects;
use crate::chess::moves::Move;

type Moves<'py> = PyResult<Bound<'py, PyIterator>>;

fn only_en_passant<'py>(board: &Ref<'py>, moves: impl Iterator<Item = LenientMove>) -> Moves<'py> {
    let captures: Vec<_> = moves.filter(|&capture| state(board).is_en_passant(capture)).collect();
    objects(board.py(), captures.into_iter())
}

#[pymethods]
impl Board {
    /// The legal moves, as a view that follows the board.
    #[getter]
    fn legal_moves(slf: &Bound<'_, Self>) -> LegalMoveGenerator {
        LegalMoveGenerator::of(slf)
    }

    /// The legal moves between two masks of squares. Castling goes to its rook's square.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_legal_moves<'py>(
        slf: &Bound<'py, Self>,
        from_mask: Mask,
        to_mask: Mask,
    ) -> PyResult<Bound<'py, PyAny>> {
        if slf.try_borrow()?.has_own_rules {
            return slf
                .call_method1("_generate_by_own_rules", (from_mask.0.bits(), to_mask.0.bits()));
        }
        Ok(Self::_generate_legal_moves(slf.try_borrow()?, from_mask, to_mask)?.into_any())
    }

    fn _generate_legal_moves(slf: Ref<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        objects(slf.py(), state(&slf).legal_moves(from_mask.0, to_mask.0))
    }

    /// The legal captures en passant.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_legal_ep(slf: Ref<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        let capturers = state(&slf).en_passant_capturers() & from_mask.0;
        if capturers.is_empty() {
            return objects(slf.py(), std::iter::empty());
        }
        only_en_passant(&slf, state(&slf).legal_moves(capturers, to_mask.0))
    }

    /// The moves that would be legal if check did not matter.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_pseudo_legal_moves(slf: Ref<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        objects(slf.py(), state(&slf).pseudo_legal_moves(from_mask.0, to_mask.0))
    }

    /// The pseudo-legal captures en passant.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_pseudo_legal_ep(slf: Ref<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        let capturers = state(&slf).en_passant_capturers() & from_mask.0;
        only_en_passant(&slf, state(&slf).pseudo_legal_moves(capturers, to_mask.0))
    }

    /// The ways to castle. `to_mask` selects the rooks.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_castling_moves(slf: Ref<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        objects(slf.py(), state(&slf).castling_moves(from_mask.0, to_mask.0))
    }

    fn _generate_drops(slf: Ref<'_>, to_mask: Mask) -> Moves<'_> {
        objects(slf.py(), state(&slf).drops(to_mask.0))
    }

    fn _legal_drop_squares(slf: Ref<'_>) -> u64 {
        state(&slf).legal_drop_squares().bits()
    }

    /// Whether a move would be legal if check did not matter.
    fn is_pseudo_legal(slf: Ref<'_>, r#move: Option<&Move>) -> bool {
        r#move.is_some_and(|candidate| state(&slf).is_pseudo_legal(candidate.ply()))
    }

    /// Whether a move is legal.
    fn is_legal(slf: &Bound<'_, Self>, r#move: Option<&Bound<'_, Move>>) -> PyResult<bool> {
        let Some(candidate) = r#move else { return Ok(false) };
        if slf.try_borrow()?.has_own_rules {
            return slf.call_method1("_is_legal_by_own_rules", (candidate,))?.is_truthy();
        }
        Ok(Self::_is_legal(slf.try_borrow()?, candidate.get()))
    }

    fn _is_legal(slf: Ref<'_>, candidate: &Move) -> bool {
        state(&slf).is_legal(candidate.ply())
    }
}

/// The legal moves of a board, whatever its position is when they are looked at.
#[pyclass(frozen, subclass, module = "rankfile.chess")]
pub(crate) struct LegalMoveGenerator {
    /// The board.
    #[pyo3(get)]
    board: Py<PyAny>,
    /// The same, unless it is some other object that stands in for one.
    native: Option<Py<Board>>,
}

impl LegalMoveGenerator {
    /// The board, if no code in Python has a say in its moves.
    #[inline]
    fn plain<'py>(&'py self, py: Python<'py>) -> PyResult<Option<Ref<'py>>> {
        let board = self.native.as_ref().map(|board| board.try_borrow(py)).transpose()?;
        Ok(board.filter(|board| !board.has_own_rules))
    }

    #[inline]
    fn of(board: &Bound<'_, Board>) -> Self {
        Self { board: board.clone().into_any().unbind(), native: Some(board.clone().unbind()) }
    }
}

#[pymethods]
impl LegalMoveGenerator {
    #[new]
    fn new(board: &Bound<'_, PyAny>) -> Self {
        board.cast().map_or_else(|_| Self { board: board.clone().unbind(), native: None }, Self::of)
    }

    /// The number of legal moves.
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        match self.plain(py)? {
            Some(board) => Ok(state(&board).legal_move_count()),
            None => py.get_type::<PyList>().call1((self.__iter__(py)?,))?.len(),
        }
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        match self.plain(py)? {
            Some(board) => Ok(state(&board).legal_move_count() > 0),
            None => Ok(self.__iter__(py)?.try_iter()?.next().transpose()?.is_some()),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if let Some(board) = self.plain(py)? {
            let moves = state(&board).legal_moves(Bitboard::FULL, Bitboard::FULL);
            return Ok(objects(py, moves)?.into_any());
        }
        let moves = self.board.bind(py).call_method0(intern!(py, "generate_legal_moves"))?;
        Ok(moves.try_iter()?.into_any())
    }

    fn __contains__(&self, py: Python<'_>, r#move: Option<&Bound<'_, Move>>) -> PyResult<bool> {
        let is_plain = self.plain(py)?.is_some();
        match &self.native {
            Some(board) if is_plain => Board::is_legal(board.bind(py), r#move),
            _ => self.board.bind(py).call_method1(intern!(py, "is_legal"), (r#move,))?.is_truthy(),
        }
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let board = slf.get().board.bind(slf.py());
        let names = slf.try_iter()?.map(|legal| board.call_method1("san", (legal?,))?.extract());
        let names = names.collect::<PyResult<Vec<String>>>()?.join(", ");
        Ok(format!("<LegalMoveGenerator at {:p} ({names})>", slf.as_ptr()))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> (Bound<'py, PyAny>, (Bound<'py, PyAny>,)) {
        (slf.get_type().into_any(), (slf.get().board.bind(slf.py()).clone(),))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.board)?;
        visit.call(&self.native)
    }
}
