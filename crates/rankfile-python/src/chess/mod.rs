//! The native half of `rankfile.chess`: what a program calls once for each move or square.
//! The classes in `python/rankfile/chess` build the rest on it.

mod arguments;
mod artwork;
mod base_board;
mod bitboards;
mod board;
mod by_color;
mod move_pool;
mod moves;
mod pgn;
mod pickling;
mod square_set;
mod variant_names;

use pyo3::prelude::*;

pub(crate) use arguments::{ColorArg, RoleArg, color_of, piece_type};
pub(crate) use base_board::{BaseBoard, piece_object};

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<moves::Move>()?;
    module.add_class::<square_set::SquareSet>()?;
    module.add_class::<base_board::BaseBoard>()?;
    module.add_class::<by_color::ByColorView>()?;
    module.add_class::<board::Board>()?;
    module.add_class::<board::LegalMoveGenerator>()?;
    module.add_class::<pgn::GameText>()?;
    module.add_class::<pgn::GameRecord>()?;
    module.add_function(wrap_pyfunction!(bitboards::scan_forward, module)?)?;
    module.add_function(wrap_pyfunction!(bitboards::scan_reversed, module)?)?;
    module.add_function(wrap_pyfunction!(bitboards::ray, module)?)?;
    module.add_function(wrap_pyfunction!(bitboards::between, module)?)?;
    module.add_function(wrap_pyfunction!(bitboards::piece_attacks, module)?)?;
    module.add_function(wrap_pyfunction!(pgn::commands::comment_clock, module)?)?;
    module.add_function(wrap_pyfunction!(pgn::commands::comment_elapsed, module)?)?;
    module.add_function(wrap_pyfunction!(pgn::commands::comment_eval, module)?)?;
    module.add_function(wrap_pyfunction!(pgn::pgn_start, module)?)?;
    module.add_function(wrap_pyfunction!(artwork::piece_artwork, module)?)?;
    module.add_function(wrap_pyfunction!(artwork::letter_artwork, module)?)
}
