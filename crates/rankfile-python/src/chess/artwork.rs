use pyo3::prelude::*;
use rankfile::chess::Piece;

use super::arguments::{ColorArg, RoleArg};

/// A piece as an SVG group that fills a square of 100.
#[pyfunction]
pub(super) fn piece_artwork(piece_type: RoleArg, color: ColorArg) -> String {
    rankfile_draw::artwork::piece(Piece::new(color.0, piece_type.0))
}

/// The strokes of a digit or a small letter, as SVG path data.
#[pyfunction]
pub(super) fn letter_artwork(letter: char) -> Option<&'static str> {
    rankfile_draw::artwork::letter(letter)
}
