//! Pieces from Betza notation and games from definitions, each a thin wrapper of its Rust type.

mod board;
mod game;
mod piece;
mod position;

use pyo3::prelude::*;
use rankfile::fairy::{FairyMoveError, FairyMoveErrorKind};

pub(crate) use self::position::{FairyMove, FairyPosition};

pyo3::import_exception!(rankfile.chess, AmbiguousMoveError);
pyo3::import_exception!(rankfile.chess, IllegalMoveError);
pyo3::import_exception!(rankfile.chess, InvalidMoveError);

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<piece::Movement>()?;
    module.add_class::<piece::FairyPiece>()?;
    module.add_class::<board::FairyBoard>()?;
    module.add_class::<board::StandingPiece>()?;
    module.add_class::<game::Definitions>()?;
    module.add_class::<game::FairyGame>()?;
    module.add_class::<FairyPosition>()?;
    module.add_class::<FairyMove>()
}

fn refusal(py: Python<'_>, error: &FairyMoveError) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        FairyMoveErrorKind::Unreadable => InvalidMoveError::new_err(message),
        FairyMoveErrorKind::Ambiguous => AmbiguousMoveError::new_err(message),
        _ => {
            let reason = message.split_once(": ").map_or("", |(_, reason)| reason).to_owned();
            let raised = IllegalMoveError::new_err(message);
            raised.value(py).setattr("reason", reason).err().unwrap_or(raised)
        }
    }
}
