use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple, PyType};
use rankfile::chess::{LenientMove, Square};

use super::arguments::{MaybeRole, SquareArg, piece_type, role_of};
use super::pickling;

pyo3::import_exception!(rankfile.chess, InvalidMoveError);

/// A move from one square to another, perhaps with a promotion, or a drop of a piece.
// Programs assign to `promotion`. An atomic allows that without a borrow check on every use.
#[pyclass(frozen, subclass, module = "rankfile.chess")]
pub(crate) struct Move(AtomicU32);

/// In a packed move, this bit marks a drop or the null move.
const PACKED_SPECIAL: usize = 1 << 15;

impl Move {
    #[inline]
    pub(super) fn of(ply: LenientMove) -> Self {
        Self(AtomicU32::new(ply.bits()))
    }

    #[inline]
    pub(super) fn ply(&self) -> LenientMove {
        LenientMove::from_bits(self.0.load(Relaxed))
    }

    #[inline]
    pub(super) fn set_ply(&self, ply: LenientMove) {
        self.0.store(ply.bits(), Relaxed);
    }

    fn instance<'py>(class: &Bound<'py, PyType>, ply: LenientMove) -> PyResult<Bound<'py, PyAny>> {
        let made = Bound::new(class.py(), Self::of(ply))?;
        if made.get_type().is(class) {
            Ok(made.into_any())
        } else {
            class.call1(made.get().fields())
        }
    }

    fn fields(&self) -> (usize, usize, Option<usize>, Option<usize>) {
        (self.get_from_square(), self.to_square(), self.promotion(), self.drop())
    }
}

#[pymethods]
impl Move {
    /// The arguments are left to `__init__`, which a subclass may give others.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self::of(LenientMove::NULL)
    }

    #[pyo3(signature = (from_square, to_square, promotion = MaybeRole(None), drop = MaybeRole(None)))]
    fn __init__(
        &self,
        from_square: SquareArg,
        to_square: SquareArg,
        promotion: MaybeRole,
        drop: MaybeRole,
    ) {
        self.set_ply(LenientMove::new(from_square.0, to_square.0, promotion.0, drop.0));
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str, &'static str, &'static str) {
        ("from_square", "to_square", "promotion", "drop")
    }

    /// The square that the piece leaves.
    #[getter]
    fn get_from_square(&self) -> usize {
        self.ply().from().index()
    }

    #[setter]
    fn set_from_square(&self, square: SquareArg) {
        let old = self.ply();
        self.set_ply(LenientMove::new(square.0, old.to(), old.promotion(), old.drop()));
    }

    /// The square that the piece goes to.
    #[getter]
    fn to_square(&self) -> usize {
        self.ply().to().index()
    }

    #[setter]
    fn set_to_square(&self, square: SquareArg) {
        let old = self.ply();
        self.set_ply(LenientMove::new(old.from(), square.0, old.promotion(), old.drop()));
    }

    /// The piece type that a pawn becomes, or `None`.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.ply().promotion().map(piece_type)
    }

    #[setter]
    fn set_promotion(&self, role: MaybeRole) {
        let old = self.ply();
        self.set_ply(LenientMove::new(old.from(), old.to(), role.0, old.drop()));
    }

    /// The piece type that is dropped, or `None`.
    #[getter]
    fn drop(&self) -> Option<usize> {
        self.ply().drop().map(piece_type)
    }

    #[setter]
    fn set_drop(&self, role: MaybeRole) {
        let old = self.ply();
        self.set_ply(LenientMove::new(old.from(), old.to(), old.promotion(), role.0));
    }

    /// The move in UCI: `e2e4`, `e7e8q`, `N@f3`, or `0000` for the null move.
    fn uci(&self) -> String {
        self.ply().to_string()
    }

    /// The move in UCI, but `@@@@` for the null move.
    fn xboard(&self) -> String {
        if self.__bool__() { self.uci() } else { "@@@@".into() }
    }

    /// The move in two bytes, which `from_packed` reads.
    fn pack<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        let (from, to, promotion, drop) = self.fields();
        let special = if drop.is_some() || !self.__bool__() { PACKED_SPECIAL } else { 0 };
        let bits = from | to << 6 | drop.or(promotion).unwrap_or(0) << 12 | special;
        PyBytes::new(py, &(bits as u16).to_le_bytes())
    }

    /// The move that `pack` wrote.
    #[classmethod]
    fn from_packed<'py>(
        class: &Bound<'py, PyType>,
        packed: Vec<u8>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let invalid = || PyValueError::new_err(format!("invalid packed move: {packed:02x?}"));
        let bits = usize::from(u16::from_le_bytes(packed[..].try_into().map_err(|_| invalid())?));
        let square = |bits: usize| Square::from_index(bits & 63).ok_or_else(invalid);
        let (from, to, number) = (square(bits)?, square(bits >> 6)?, bits >> 12 & 7);
        let ply = match (bits & PACKED_SPECIAL != 0, role_of(number)) {
            (true, None) if bits == PACKED_SPECIAL => LenientMove::NULL,
            (true, Some(role)) if from == to => LenientMove::new(to, to, None, Some(role)),
            (false, promotion) if number < 7 => LenientMove::new(from, to, promotion, None),
            _ => return Err(invalid()),
        };
        Self::instance(class, ply)
    }

    /// The move that a UCI string names. No board is asked whether it is legal.
    #[classmethod]
    fn from_uci<'py>(
        class: &Bound<'py, PyType>,
        uci: &Bound<'py, PyString>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let text = uci.to_string_lossy();
        let Some(ply) = LenientMove::from_uci(&text) else {
            let fault = match text.chars().count() {
                4 | 5 => "invalid uci",
                _ => "expected uci string to be of length 4 or 5",
            };
            return Err(InvalidMoveError::new_err(format!("{fault}: {}", uci.repr()?)));
        };
        Self::instance(class, ply)
    }

    /// The move that only passes the turn. It is false.
    #[classmethod]
    fn null<'py>(class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        Self::instance(class, LenientMove::NULL)
    }

    fn __bool__(&self) -> bool {
        self.ply() != LenientMove::NULL
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.ply() == other.ply()
    }

    /// That of the fields, so that sets of moves come in python-chess's order.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.fields().into_pyobject(py)?.hash()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.ply())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        pickling::by_attributes(slf, &["from_square", "to_square", "promotion", "drop"])
    }
}
