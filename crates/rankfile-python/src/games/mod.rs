//! The grid types, `ChessBoard`, minichess, Reversi and the m,n,k games, each a thin wrapper of its Rust type.

mod chess_board;
mod chess_piece;
mod chess_square;
pub(crate) mod grid;
mod minichess;
mod mnk;
mod reversi;
mod search;
mod stones;
mod winnable;
mod wthor;

use pyo3::prelude::*;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<grid::BoardPosition>()?;
    module.add_class::<grid::BoardDirection>()?;
    module.add_class::<chess_board::ChessBoard>()?;
    module.add_class::<chess_piece::ChessPiece>()?;
    module.add_class::<chess_piece::ChessMove>()?;
    module.add_class::<chess_square::ChessSquare>()?;
    module.add_class::<minichess::Minichess>()?;
    module.add_class::<minichess::MinichessRules>()?;
    module.add_class::<reversi::Reversi>()?;
    // Its own name is that of the move of chess.
    module.add("ReversiMove", module.py().get_type::<reversi::ReversiMove>())?;
    module.add_class::<mnk::Mnk>()?;
    module.add_class::<search::Search>()?;
    module.add_function(wrap_pyfunction!(search::perft, module)?)?;
    module.add_function(wrap_pyfunction!(winnable::winnability, module)?)?;
    module.add_function(wrap_pyfunction!(wthor::records, module)?)?;
    module.add_function(wrap_pyfunction!(wthor::replay, module)?)?;
    module.add_function(wrap_pyfunction!(wthor::names, module)?)?;
    module.add_function(wrap_pyfunction!(stones::cell_name, module)?)?;
    module.add_function(wrap_pyfunction!(stones::parse_cell, module)?)
}
