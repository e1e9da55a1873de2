//! Functions on masks of squares.

use pyo3::prelude::*;
use rankfile::chess::{Bitboard, Piece};

use super::arguments::{ColorArg, Mask, RoleArg, SquareArg};
use super::square_set::SquareSet;

#[pyclass(frozen, module = "rankfile._native")]
pub(super) struct SquareIterator {
    left: SquareSet,
    is_reversed: bool,
}

#[pymethods]
impl SquareIterator {
    fn __iter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __next__(&self) -> Option<usize> {
        let left = self.left.squares();
        let square = if self.is_reversed { left.last() } else { left.first() }?;
        self.left.store(left ^ square);
        Some(square.index())
    }
}

#[pyclass(module = "rankfile._native")]
pub(super) struct Subsets {
    mask: u64,
    next: Option<u64>,
}

impl Subsets {
    pub(super) fn of(mask: u64) -> Self {
        Self { mask, next: Some(0) }
    }
}

#[pymethods]
impl Subsets {
    fn __iter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __next__(&mut self) -> Option<u64> {
        let subset = self.next?;
        self.next = Some(subset.wrapping_sub(self.mask) & self.mask).filter(|&next| next != 0);
        Some(subset)
    }
}

/// The squares of a mask, from a1 up.
#[pyfunction]
pub(super) fn scan_forward(bb: Mask) -> SquareIterator {
    SquareIterator { left: SquareSet::of(bb.0), is_reversed: false }
}

/// The squares of a mask, from h8 down.
#[pyfunction]
pub(super) fn scan_reversed(bb: Mask) -> SquareIterator {
    SquareIterator { left: SquareSet::of(bb.0), is_reversed: true }
}

/// The mask of the whole rank, file or diagonal through two squares, or 0.
#[pyfunction]
pub(super) fn ray(a: SquareArg, b: SquareArg) -> u64 {
    Bitboard::line(a.0, b.0).bits()
}

/// The mask of the squares strictly between two on one line, or 0.
#[pyfunction]
pub(super) fn between(a: SquareArg, b: SquareArg) -> u64 {
    Bitboard::between(a.0, b.0).bits()
}

/// The mask of the squares that a piece attacks.
#[pyfunction]
pub(super) fn piece_attacks(
    piece_type: RoleArg,
    color: ColorArg,
    square: SquareArg,
    occupied: Mask,
) -> u64 {
    Piece::new(color.0, piece_type.0).attacks(square.0, occupied.0).bits()
}
