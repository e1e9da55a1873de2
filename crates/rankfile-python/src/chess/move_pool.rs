//! Hands out `Move` objects, reusing those that the program has let go of.
//!
//! Making and freeing an object costs more than generating its move. One object cannot simply
//! be shared, since programs assign to `promotion`; so it is reused only when no one else holds it.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};
use rankfile::chess::LenientMove;

use super::moves::Move;

/// One for each pair of squares.
const SLOTS: usize = 64 * 64;

static POOL: Mutex<[Option<Py<Move>>; SLOTS]> = Mutex::new([const { None }; SLOTS]);

#[inline]
fn fetch<'py>(
    py: Python<'py>,
    slot: &mut Option<Py<Move>>,
    ply: LenientMove,
) -> PyResult<Bound<'py, Move>> {
    #[expect(deprecated, reason = "its replacement is unsafe")]
    if let Some(idle) = slot.as_ref().filter(|kept| kept.get_refcnt(py) == 1) {
        idle.get().set_ply(ply);
        return Ok(idle.bind(py).clone());
    }
    let made = Bound::new(py, Move::of(ply))?;
    if let Some(held_elsewhere) = slot.replace(made.clone().unbind()) {
        held_elsewhere.drop_ref(py);
    }
    Ok(made)
}

/// An iterator over objects for these moves.
pub(super) fn objects<'py>(
    py: Python<'py>,
    plies: impl ExactSizeIterator<Item = LenientMove>,
) -> PyResult<Bound<'py, PyIterator>> {
    /// Converts only when the tuple asks, which saves a list in between.
    struct Pending<'a>(&'a std::cell::RefCell<&'a mut [Option<Py<Move>>; SLOTS]>, LenientMove);

    impl<'py> IntoPyObject<'py> for Pending<'_> {
        type Target = Move;
        type Output = Bound<'py, Move>;
        type Error = PyErr;

        #[inline]
        fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
            fetch(py, &mut self.0.borrow_mut()[self.1.bits() as usize % SLOTS], self.1)
        }
    }

    // The pool is busy only if making the tuple ran a finalizer that lists moves itself.
    let tuple = match POOL.try_lock() {
        Ok(mut pool) => {
            let pool = std::cell::RefCell::new(&mut *pool);
            PyTuple::new(py, plies.map(|ply| Pending(&pool, ply)))
        }
        Err(_) => PyTuple::new(py, plies.map(Move::of)),
    };
    tuple?.try_iter()
}
