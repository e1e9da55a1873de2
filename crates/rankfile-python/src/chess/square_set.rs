use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use rankfile::chess::{Bitboard, Square};

use super::arguments::{Mask, SquareArg};
use super::bitboards::{SquareIterator, Subsets, between, ray, scan_forward, scan_reversed};
use super::pickling;

/// A set of squares, held in the 64 bits of `mask`. It is made from such a number, or from squares.
#[pyclass(frozen, subclass, module = "rankfile.chess")]
pub(crate) struct SquareSet(AtomicU64);

impl SquareSet {
    pub(super) fn of(squares: Bitboard) -> Self {
        Self(AtomicU64::new(squares.bits()))
    }

    pub(super) fn squares(&self) -> Bitboard {
        Bitboard::from_bits(self.mask())
    }

    pub(super) fn store(&self, squares: Bitboard) {
        self.0.store(squares.bits(), Relaxed);
    }

    fn shifted(&self, shift: i64, by: fn(u64, u32) -> Option<u64>) -> PyResult<Bitboard> {
        if shift < 0 {
            return Err(PyValueError::new_err("negative shift count"));
        }
        Ok(Bitboard::from_bits(by(self.mask(), shift.min(64) as u32).unwrap_or(0)))
    }
}

#[pymethods]
impl SquareSet {
    /// The arguments are left to `__init__`, which a subclass may give others.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self::of(Bitboard::EMPTY)
    }

    #[pyo3(signature = (squares = Mask::EMPTY))]
    fn __init__(&self, squares: Mask) {
        self.store(squares.0);
    }

    /// The squares as the bits of a number, with a1 the lowest.
    #[getter]
    fn mask(&self) -> u64 {
        self.0.load(Relaxed)
    }

    #[setter]
    fn set_mask(&self, mask: Mask) {
        self.store(mask.0);
    }

    /// The whole rank, file or diagonal through two squares.
    #[classmethod]
    fn ray<'py>(
        class: &Bound<'py, PyType>,
        a: SquareArg,
        b: SquareArg,
    ) -> PyResult<Bound<'py, PyAny>> {
        class.call1((ray(a, b),))
    }

    /// The squares strictly between two on one line.
    #[classmethod]
    fn between<'py>(
        class: &Bound<'py, PyType>,
        a: SquareArg,
        b: SquareArg,
    ) -> PyResult<Bound<'py, PyAny>> {
        class.call1((between(a, b),))
    }

    /// The set of one square.
    #[classmethod]
    fn from_square<'py>(
        class: &Bound<'py, PyType>,
        square: SquareArg,
    ) -> PyResult<Bound<'py, PyAny>> {
        class.call1((Bitboard::from(square.0).bits(),))
    }

    fn add(&self, square: SquareArg) {
        self.store(self.squares() | square.0);
    }

    fn discard(&self, square: SquareArg) {
        self.store(self.squares() & !Bitboard::from(square.0));
    }

    /// As `discard`, but raises `KeyError` if the square is not there.
    fn remove(&self, square: SquareArg) -> PyResult<()> {
        if !self.__contains__(square) {
            return Err(PyKeyError::new_err(square.0.index()));
        }
        self.discard(square);
        Ok(())
    }

    /// Removes the lowest square and returns it.
    fn pop(&self) -> PyResult<usize> {
        let lowest = self.squares().first();
        let lowest = lowest.ok_or_else(|| PyKeyError::new_err("pop from empty SquareSet"))?;
        self.discard(SquareArg(lowest));
        Ok(lowest.index())
    }

    fn clear(&self) {
        self.store(Bitboard::EMPTY);
    }

    fn copy(&self) -> Self {
        Self::of(self.squares())
    }

    /// The set with the ranks in reverse.
    fn mirror(&self) -> Self {
        Self::of(Bitboard::from_bits(self.mask().swap_bytes()))
    }

    /// For each of the 64 squares, whether it is in the set.
    fn tolist(&self) -> Vec<bool> {
        Square::all().map(|square| self.squares().contains(square)).collect()
    }

    /// The mask of every subset, from the empty one up.
    fn carry_rippler(&self) -> Subsets {
        Subsets::of(self.mask())
    }

    fn isdisjoint(&self, other: Mask) -> bool {
        !self.squares().intersects(other.0)
    }

    fn issubset(&self, other: Mask) -> bool {
        !self.squares().intersects(!other.0)
    }

    fn issuperset(&self, other: Mask) -> bool {
        !other.0.intersects(!self.squares())
    }

    #[pyo3(signature = (*others))]
    fn update(&self, others: Vec<Mask>) {
        others.into_iter().for_each(|other| self.__ior__(other));
    }

    #[pyo3(signature = (*others))]
    fn intersection_update(&self, others: Vec<Mask>) {
        others.into_iter().for_each(|other| self.__iand__(other));
    }

    fn union(&self, other: Mask) -> Self {
        Self::of(self.squares() | other.0)
    }

    fn __or__(&self, other: Mask) -> Self {
        self.union(other)
    }

    fn __ior__(&self, other: Mask) {
        self.store(self.squares() | other.0);
    }

    fn intersection(&self, other: Mask) -> Self {
        Self::of(self.squares() & other.0)
    }

    fn __and__(&self, other: Mask) -> Self {
        self.intersection(other)
    }

    fn __iand__(&self, other: Mask) {
        self.store(self.squares() & other.0);
    }

    fn difference(&self, other: Mask) -> Self {
        Self::of(self.squares() & !other.0)
    }

    fn __sub__(&self, other: Mask) -> Self {
        self.difference(other)
    }

    fn __isub__(&self, other: Mask) {
        self.store(self.squares() & !other.0);
    }

    fn difference_update(&self, other: Mask) {
        self.__isub__(other);
    }

    fn symmetric_difference(&self, other: Mask) -> Self {
        Self::of(self.squares() ^ other.0)
    }

    fn __xor__(&self, other: Mask) -> Self {
        self.symmetric_difference(other)
    }

    fn __ixor__(&self, other: Mask) {
        self.store(self.squares() ^ other.0);
    }

    fn symmetric_difference_update(&self, other: Mask) {
        self.__ixor__(other);
    }

    fn __contains__(&self, square: SquareArg) -> bool {
        self.squares().contains(square.0)
    }

    fn __iter__(&self) -> SquareIterator {
        scan_forward(Mask(self.squares()))
    }

    fn __reversed__(&self) -> SquareIterator {
        scan_reversed(Mask(self.squares()))
    }

    fn __len__(&self) -> usize {
        self.squares().len()
    }

    fn __bool__(&self) -> bool {
        self.mask() != 0
    }

    fn __eq__(&self, other: Mask) -> bool {
        self.squares() == other.0
    }

    fn __invert__(&self) -> Self {
        Self::of(!self.squares())
    }

    fn __lshift__(&self, shift: i64) -> PyResult<Self> {
        self.shifted(shift, u64::checked_shl).map(Self::of)
    }

    fn __rshift__(&self, shift: i64) -> PyResult<Self> {
        self.shifted(shift, u64::checked_shr).map(Self::of)
    }

    fn __ilshift__(&self, shift: i64) -> PyResult<()> {
        self.shifted(shift, u64::checked_shl).map(|squares| self.store(squares))
    }

    fn __irshift__(&self, shift: i64) -> PyResult<()> {
        self.shifted(shift, u64::checked_shr).map(|squares| self.store(squares))
    }

    fn __int__(&self) -> u64 {
        self.mask()
    }

    fn __index__(&self) -> u64 {
        self.mask()
    }

    fn __repr__(&self) -> String {
        let [a, b, c, d] = [48, 32, 16, 0].map(|shift| self.mask() >> shift & 0xffff);
        format!("SquareSet(0x{a:04X}_{b:04X}_{c:04X}_{d:04X})")
    }

    fn __str__(&self) -> String {
        let cells = |rank: u8| {
            std::array::from_fn::<_, 8, _>(|file| if rank >> file & 1 == 1 { "1" } else { "." })
        };
        self.mask().to_be_bytes().map(|rank| cells(rank).join(" ")).join("\n")
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("rankfile.chess.svg")?.call_method1("_square_set", (slf,))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        pickling::by_attributes(slf, &["mask"])
    }
}
