//! Squares, colours, piece types and sets of squares, which Python has as plain numbers.

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use rankfile::chess::{Bitboard, Color, Role, Square};

use super::square_set::SquareSet;

/// 0 to 63. As in a list of squares, -1 is the last.
#[derive(Clone, Copy)]
pub(super) struct SquareArg(pub(super) Square);

impl FromPyObject<'_, '_> for SquareArg {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let number: i64 = object.extract()?;
        let index = if number < 0 { number + 64 } else { number };
        Square::from_index(index as usize).map(Self).ok_or_else(|| {
            PyIndexError::new_err(format!("there is no square {number}: they run from 0 to 63"))
        })
    }
}

/// Anything true is White.
#[derive(Clone, Copy)]
pub(crate) struct ColorArg(pub(crate) Color);

impl FromPyObject<'_, '_> for ColorArg {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(color_of(object.is_truthy()?)))
    }
}

/// Any value, as `if` takes it.
#[derive(Clone, Copy)]
pub(super) struct Flag(pub(super) bool);

impl FromPyObject<'_, '_> for Flag {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.is_truthy().map(Self)
    }
}

/// 1 for a pawn, up to 6 for a king.
#[derive(Clone, Copy)]
pub(crate) struct RoleArg(pub(crate) Role);

impl FromPyObject<'_, '_> for RoleArg {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let number: i64 = object.extract()?;
        role_of(number as usize).map(Self).ok_or_else(|| {
            PyValueError::new_err(format!("there is no piece type {number}: they run from 1 to 6"))
        })
    }
}

/// A piece type, or `None` or 0 for no piece.
#[derive(Clone, Copy)]
pub(super) struct MaybeRole(pub(super) Option<Role>);

impl FromPyObject<'_, '_> for MaybeRole {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(if object.is_truthy()? { Some(object.extract::<RoleArg>()?.0) } else { None }))
    }
}

/// A number, of which the low 64 bits count, or any collection of squares.
#[derive(Clone, Copy)]
pub(super) struct Mask(pub(super) Bitboard);

impl Mask {
    pub(super) const ALL: Self = Self(Bitboard::FULL);
    pub(super) const EMPTY: Self = Self(Bitboard::EMPTY);
}

impl FromPyObject<'_, '_> for Mask {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyInt>() {
            let bits = object.extract().or_else(|_| object.bitand(u64::MAX)?.extract())?;
            return Ok(Self(Bitboard::from_bits(bits)));
        }
        if let Ok(set) = object.cast::<SquareSet>() {
            return Ok(Self(set.get().squares()));
        }
        match object.try_iter() {
            Ok(squares) => {
                let squares = squares.map(|square| Ok(square?.extract::<SquareArg>()?.0));
                squares.collect::<PyResult<_>>().map(Self)
            }
            Err(_) if object.hasattr("__int__")? => {
                object.py().get_type::<PyInt>().call1((&*object,))?.extract()
            }
            Err(error) => Err(error),
        }
    }
}

pub(crate) fn color_of(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub(super) fn role_of(piece_type: usize) -> Option<Role> {
    Role::ALL.get(piece_type.wrapping_sub(1)).copied()
}

pub(crate) fn piece_type(role: Role) -> usize {
    role.index() + 1
}
